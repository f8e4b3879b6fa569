// The metadata inside published packages, where that is not the project's own manifest.
import { parse as parseIni } from 'ini';
import { parseXml } from '../../../text/formats.ts';
import { at, keysAt, textAt } from '../../../text/loose-data.ts';
import { requirementNames } from '../../ecosystems/python/requirements.ts';
import { type Declared, labelledLinks, type ManifestSource } from '../../manifest.ts';
import type { Pack } from '../../schema.ts';
import { fileAt, folderAt, hasFile } from '../../tree.ts';

/** Both Debian and Python write fields as mail does. Only a field's first line is read. */
function fieldsIn(text: string): (name: string) => string[] {
  const lines = (text.split('\n\n', 1)[0] ?? '').split('\n');
  return (name) =>
    lines.flatMap((line) => (line.toLowerCase().startsWith(`${name}:`) ? line.slice(name.length + 1).trim() : []));
}

function readPythonMetadata({ text, head, folder }: ManifestSource): Declared | undefined {
  const field = fieldsIn(text);
  if (field('metadata-version').length === 0) return undefined;
  const entryPoints = parseIni(head(fileAt(folder, 'entry_points.txt')));
  const programs = [...keysAt(entryPoints, 'console_scripts'), ...keysAt(entryPoints, 'gui_scripts')];
  const urls = field('project-url').map((line) => [line.split(',')[0] ?? '', line.replace(/^[^,]*,\s*/, '')] as const);
  const [python] = field('requires-python');
  return {
    name: field('name')[0],
    version: field('version')[0],
    description: field('summary')[0],
    licence: [...field('license-expression'), ...field('license')].find((it) => it !== 'UNKNOWN' && it.length < 40),
    links: labelledLinks([...urls, ['home', field('home-page')[0]]]),
    runtime: requirementNames(field('requires-dist').filter((line) => !/\bextra\b/.test(line))),
    runtimes: python ? [{ name: 'python', version: python }] : [],
    programs,
    isProgram: programs.length > 0,
    isForReuse: true,
  };
}

function readControl({ text, folder, head }: ManifestSource): Declared {
  const field = fieldsIn(text);
  const programs = ['usr/bin', 'usr/sbin', 'usr/games', 'bin', 'sbin'].flatMap(
    (path) => folderAt(folder.parent, path)?.files.map(({ name }) => name) ?? [],
  );
  const copyright = head(fileAt(folder.parent, `usr/share/doc/${field('package')[0]}/copyright`));
  return {
    name: field('package')[0],
    version: field('version')[0],
    description: field('description')[0],
    licence: /^Files: \*\n(?:.+\n)*?License: (.+)/m.exec(copyright)?.[1],
    links: { homepage: field('homepage')[0] },
    programs,
    isProgram: programs.length > 0,
    isForReuse: programs.length === 0 && /^lib/.test(field('section')[0] ?? ''),
  };
}

function readNuspec({ text, folder }: ManifestSource): Declared | undefined {
  // In a checkout it is only a template for the package.
  if (!fileAt(folder, '[Content_Types].xml')) return undefined;
  const metadata = at(parseXml(text), 'package', 'metadata');
  const isProgram = /<packageType name="DotnetTool"/.test(text);
  return {
    name: textAt(metadata, 'id'),
    version: textAt(metadata, 'version'),
    description: textAt(metadata, 'description'),
    licence: /<license type="expression">([^<]+)/.exec(text)?.[1],
    links: { repository: textAt(metadata, 'repository', '@url'), homepage: textAt(metadata, 'projectUrl') },
    isProgram,
    isForReuse: !isProgram,
  };
}

const PYTHON = { label: 'Python package', language: 'Python', registry: 'pypi' } as const;
const isJustBelowTop = ({ folder }: ManifestSource): boolean => folder.parent !== undefined && !folder.parent.parent;

export const packaging: Pack = {
  manifests: [
    {
      ...PYTHON,
      files: ['METADATA'],
      read: (source) =>
        isJustBelowTop(source) && source.folder.name.endsWith('.dist-info') ? readPythonMetadata(source) : undefined,
    },
    {
      ...PYTHON,
      files: ['PKG-INFO'],
      isForRootOnly: true,
      // The project's own manifest says more about its kind.
      read: (source) => {
        const declared = readPythonMetadata(source);
        return declared && { ...declared, isForReuse: !hasFile(source.folder, /^(pyproject\.toml|setup\.py)$/) };
      },
    },
    {
      label: 'Debian package',
      files: ['control'],
      inFolder: 'DEBIAN',
      read: (source) => (isJustBelowTop(source) ? readControl(source) : undefined),
    },
    { label: 'NuGet package', registry: 'nuget', files: ['*.nuspec'], isForRootOnly: true, read: readNuspec },
  ],
};

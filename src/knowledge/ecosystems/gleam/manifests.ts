import { parseToml } from '../../../text/formats.ts';
import { entriesAt, keysAt, textAt, textsAt } from '../../../text/loose-data.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt, folderAt } from '../../tree.ts';

function readGleam({ text, folder, head }: ManifestSource): Declared {
  const data = parseToml(text);
  const [name, version] = [textAt(data, 'name'), textAt(data, 'gleam')];
  const isProgram = /^pub fn main\(/m.test(head(fileAt(folder, `src/${name}.gleam`)));
  return {
    name,
    version: textAt(data, 'version'),
    description: textAt(data, 'description'),
    licence: textsAt(data, 'licences')[0],
    // Hex takes no package without a licence.
    isPrivate: textsAt(data, 'licences').length === 0,
    isProgram,
    isForReuse: !isProgram,
    runtime: keysAt(data, 'dependencies'),
    development: [...keysAt(data, 'dev-dependencies'), ...keysAt(data, 'dev_dependencies')],
    tools: ['gleam'],
    runtimes: version ? [{ name: 'gleam', version }] : [],
    uses: entriesAt(data, 'dependencies').flatMap(([, one]) => textAt(one, 'path') ?? []),
    commands: {
      install: 'gleam deps download',
      build: 'gleam build',
      test: folderAt(folder, 'test') && 'gleam test',
      run: isProgram ? 'gleam run' : undefined,
      format: 'gleam format',
      typecheck: 'gleam check',
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Gleam', language: 'Gleam', registry: 'hex', files: ['gleam.toml'], marksPackage: true, read: readGleam },
];

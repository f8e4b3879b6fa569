import { captures } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import { isForge, repositoryId } from '../../../text/urls.ts';
import { withoutComments } from '../../comments.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { type FolderView, fileAt, folderAt } from '../../tree.ts';

function isMainPackage(folder: FolderView, { head }: ManifestSource): boolean {
  const sources = folder.files.filter(({ name }) => /(?<!_test)\.go$/.test(name));
  // A generator that the build ignores may be `package main` inside a library.
  const code = [fileAt(folder, 'main.go'), ...sources.slice(0, 3)]
    .map(head)
    .find((text) => /^package /m.test(text) && !/^\/\/ ?(go:|\+)build (ignore|tools|mage)/m.test(text));
  return /^package main\b/m.test(code ?? '');
}

function readModule(source: ManifestSource): Declared {
  const { folder } = source;
  const code = withoutComments(source.text.replace(/^.*\/\/ indirect\b.*$/gm, ''), 'slashes');
  const name = /^[ \t]*module[\s(]+"?([^\s")]+)/m.exec(code)?.[1];
  if (!name) throw new Error('has no module line');
  const required = captures(code, /^require\s*(\([^)]*\)|.*)/gm).join('\n');
  const commands = folderAt(folder, 'cmd');
  const places = [folder, ...(commands ? [commands, ...commands.folders] : [])];
  const programs = places.filter((place) => isMainPackage(place, source));
  const unversioned = name.replace(/\/v\d+$/, '');
  const namesake = programs.find((place) => place === folder || unversioned.endsWith(`/${place.name}`));
  // Beside a package of some size at the root, commands with other names are its utilities.
  const isLibrary = folder.files.filter((file) => /(?<!_test)\.go$/.test(file.name)).length > 3;
  const program = namesake ?? programs.find((place) => !isLibrary || /(server|api|web)$/.test(place.name));
  const repository = repositoryId(`https://${name}`);
  return {
    name,
    isPrivate: !/^[^/]+\.[^/]/.test(name),
    isProgram: program !== undefined,
    isForReuse: !program,
    runtime: captures(required, /(?:^|[\s(])"?([^\s"(]+)"?[ \t]+v\d/g),
    links: { repository: isForge(repository) ? `https://${repository}` : undefined },
    commands: {
      build: 'go build ./...',
      test: 'go test ./...',
      run: program && `go run ${shellWord(`./${program.path.slice(folder.path.length)}`.slice(0, -1))}`,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Go', language: 'Go', registry: 'go', files: ['go.mod'], marksPackage: true, read: readModule },
];

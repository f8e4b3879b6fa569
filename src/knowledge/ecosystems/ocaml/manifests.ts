import { captures } from '../../../text/loose-data.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { fileAt, hasFile } from '../../tree.ts';

function readDuneProject({ text, folder, head }: ManifestSource): Declared {
  const rules = (...places: string[]): string =>
    places.map((place) => head(fileAt(folder, `${place}/dune`))).join('\n');
  const isProgram = /\(executables?\s/.test(rules('bin', 'src'));
  return {
    name: /\(name\s+([\w-]+)/.exec(text)?.[1],
    description: quotedAfter(text, /\(synopsis/),
    isProgram,
    isForReuse: !isProgram && /\(public_name\s/.test(rules('lib', 'src')),
    runtime: captures(rules('bin', 'lib', 'src'), /\(libraries\s([^()]*)/g).flatMap(
      (names) => names.match(/\S+/g) ?? [],
    ),
    commands: {
      install: hasFile(folder, /\.opam$/) ? 'opam install . --deps-only --with-test' : undefined,
      build: 'dune build',
      test: rules('test', 'tests').trim() ? 'dune runtest' : undefined,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'OCaml', language: 'OCaml', files: ['dune-project'], read: readDuneProject },
];

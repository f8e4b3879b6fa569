import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { folderAt, hasFile } from '../../tree.ts';

function readNimble({ file, text, folder }: ManifestSource): Declared {
  const code = withoutComments(text, 'hash');
  const field = (key: string): string | undefined => quotedAfter(code, new RegExp(`^${key}\\s*=`));
  const isProgram = /^(bin|namedBin)\b/m.test(code);
  const version = /"nim +([^"]+)"/.exec(code)?.[1];
  return {
    name: file.name.replace(/\.nimble$/, ''),
    version: field('version'),
    description: field('description'),
    licence: field('license'),
    isProgram,
    isForReuse: !isProgram,
    runtime: captures(code, /^requires\b(.*)/gm).flatMap((line) => captures(line, /"([\w-]+)[^"]*"/g)),
    runtimes: version ? [{ name: 'nim', version }] : [],
    tools: ['nimble'],
    commands: {
      install: 'nimble install --depsOnly',
      build: isProgram ? 'nimble build' : undefined,
      test: /^task test\b/m.test(code) || hasFile(folderAt(folder, 'tests'), /^t.*\.nim$/) ? 'nimble test' : undefined,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Nim', language: 'Nim', files: ['*.nimble'], read: readNimble },
];

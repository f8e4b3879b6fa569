import { captures } from '../../../text/loose-data.ts';
import { scanCalls } from '../../build-code/scan.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { folderAt, hasFile } from '../../tree.ts';

function readNimble({ file, text, folder }: ManifestSource): Declared {
  const code = scanCalls(text, 'nim');
  const isProgram = code.body.some(({ path }) => path === 'bin' || path === 'namedBin');
  const required = code
    .all('requires')
    .flatMap(({ strings }) => strings)
    .join('\n');
  const version = /^nim +(.+)/m.exec(required)?.[1];
  const hasTask = code.all('task').some(({ args }) => args[0]?.path === 'test');
  return {
    name: file.name.replace(/\.nimble$/, ''),
    version: code.setting('version'),
    description: code.setting('description'),
    licence: code.setting('license'),
    isProgram,
    isForReuse: !isProgram,
    runtime: captures(required, /^([\w-]+)/gm),
    runtimes: version ? [{ name: 'nim', version }] : [],
    tools: ['nimble'],
    commands: {
      install: 'nimble install --depsOnly',
      build: isProgram ? 'nimble build' : undefined,
      test: hasTask || hasFile(folderAt(folder, 'tests'), /^t.*\.nim$/) ? 'nimble test' : undefined,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Nim', language: 'Nim', files: ['*.nimble'], read: readNimble },
];

import { captures, textAt } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { fileAt } from '../../tree.ts';

function readPackage({ file, text, folder, parsed }: ManifestSource): Declared | undefined {
  const isScript = file.name === 'build.zig';
  if (isScript && fileAt(folder, 'build.zig.zon')) return undefined;
  const code = isScript ? '' : withoutComments(text, 'slashes');
  const script = withoutComments(textAt(parsed(fileAt(folder, 'build.zig'), String)) ?? '', 'slashes');
  const steps = captures(script, /\.step\(\s*"(\w+)"/g);
  const isForReuse = /\.add(Module|(Static|Shared)?Library)\(/.test(script);
  // A library's executables are its examples and benchmarks.
  const isProgram = isForReuse
    ? steps.includes('run') && script.includes('src/main.zig')
    : steps.includes('run') || script.includes('.addExecutable(');
  const version = quotedAfter(code, /\.minimum_zig_version\s*=/);
  const step = (name: string): string | undefined => (steps.includes(name) ? `zig build ${name}` : undefined);
  return {
    name: /\.name\s*=\s*(?:\.@"|[."])([\w-]+)/.exec(code)?.[1],
    version: quotedAfter(code, /\.version\s*=/),
    kind: isProgram ? 'cli' : isForReuse ? 'library' : 'unknown',
    runtimes: version ? [{ name: 'zig', version }] : [],
    uses: captures(code, /\.path\s*=\s*"([^"]+)"/g),
    runtime: captures(code, /\.(?:@")?([\w-]+)"?\s*=\s*\.\{\s*\.(?:url|path|hash|lazy)\s*=/g),
    commands: { build: 'zig build', test: step('test'), run: step('run'), lint: step('lint'), format: 'zig fmt .' },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Zig', language: 'Zig', files: ['build.zig.zon'], read: readPackage },
  { label: 'Zig', language: 'Zig', files: ['build.zig'], isBuildFile: true, read: readPackage },
];

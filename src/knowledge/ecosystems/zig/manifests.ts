import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { fileAt } from '../../tree.ts';

function readZon({ text, folder, head }: ManifestSource): Declared {
  const code = withoutComments(text, 'slashes');
  const steps = captures(withoutComments(head(fileAt(folder, 'build.zig')), 'slashes'), /\.step\(\s*"(\w+)"/g);
  const step = (name: string): string | undefined => (steps.includes(name) ? `zig build ${name}` : undefined);
  return {
    name: /\.name\s*=\s*(?:\.@"|[."])([\w-]+)/.exec(code)?.[1],
    version: quotedAfter(code, /\.version\s*=/),
    isProgram: steps.includes('run'),
    runtime: captures(code, /\.(?:@")?([\w-]+)"?\s*=\s*\.\{\s*\.(?:url|path|hash|lazy)\s*=/g),
    commands: { build: 'zig build', test: step('test'), run: step('run') },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Zig', language: 'Zig', files: ['build.zig.zon'], read: readZon },
];

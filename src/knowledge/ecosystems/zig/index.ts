import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const zig: Pack = {
  manifests: MANIFESTS,
  versionFiles: [{ runtime: 'zig', files: ['.zigversion', '.zig-version'] }],
  folders: [
    { means: 'cache', names: ['{,.}zig-cache'] },
    { means: 'generated', names: ['zig-out'] },
  ],
  outputFolders: ['zig-out'],
  buildScripts: ['build.zig'],
  tests: [
    {
      extensions: ['zig'],
      declares: /^[ \t]*test\s+("|\w+\s*\{|\{)/m,
      isInline: true,
      frameworks: [{ name: 'zig test' }],
      usual: 'zig test',
    },
  ],
  shell: [
    {
      commands: { build: 'zig build' },
    },
  ],
};

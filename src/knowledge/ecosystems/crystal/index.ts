import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const crystal: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'shards', category: 'package-manager', label: 'Lock file', files: ['shard.lock'] },
    { name: 'ameba', category: 'lint', label: 'Linter', files: ['.ameba.yml'] },
  ],

  versionFiles: [{ runtime: 'crystal', files: ['.crystal-version'] }],
  frameworks: [{ kind: 'server', names: ['kemal', 'lucky', 'amber', 'marten'] }],
  folders: [{ means: 'dependencies', names: ['lib'], beside: ['shard.yml'] }],
  tests: [
    {
      extensions: ['cr'],
      names: /_spec\.cr$/,
      declares: /^[ \t]*(describe|it)\b/m,
      frameworks: [{ name: 'crystal spec' }],
      usual: 'crystal spec',
    },
  ],
};

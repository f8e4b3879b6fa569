import type { Pack } from '../../schema.ts';

export const crystal: Pack = {
  tools: [{ name: 'shards', category: 'package-manager', label: 'Crystal manifest', files: ['shard.yml'] }],
};

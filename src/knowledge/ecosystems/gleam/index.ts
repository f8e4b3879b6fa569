import type { Pack } from '../../schema.ts';

export const gleam: Pack = {
  tools: [{ name: 'gleam', category: 'package-manager', label: 'Gleam manifest', files: ['gleam.toml'] }],
};

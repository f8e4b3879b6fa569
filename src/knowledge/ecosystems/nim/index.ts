import type { Pack } from '../../schema.ts';

export const nim: Pack = {
  tools: [
    {
      name: 'nimble',
      category: 'package-manager',
      label: 'Nim manifest',
      files: ['*.nimble'],
      ignoreCase: true,
      sample: 'kiln.nimble',
    },
  ],
  buildScripts: ['*.nimble'],
};

import type { Pack } from '../../schema.ts';

export const haskell: Pack = {
  tools: [
    {
      name: 'cabal',
      category: 'package-manager',
      label: 'Haskell manifest',
      files: ['*.cabal'],
      ignoreCase: true,
      sample: 'kiln.cabal',
    },
  ],
};

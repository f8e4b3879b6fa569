import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const julia: Pack = {
  manifests: MANIFESTS,
  tools: [{ name: 'juliaformatter', category: 'format', label: 'Formatter', files: ['.JuliaFormatter.toml'] }],

  languages: [{ name: 'Julia', extensions: ['jl'] }],
  tests: [
    {
      extensions: ['jl'],
      declares: /^[ \t]*@test/m,
      frameworks: [{ name: 'test.jl', label: 'Test.jl' }],
      usual: 'test.jl',
    },
  ],
};

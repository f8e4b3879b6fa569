import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const lua: Pack = {
  manifests: MANIFESTS,
  tools: [{ name: 'luacheck', category: 'lint', label: 'Linter', files: ['.luacheckrc{,[._-]*}'] }],
  folders: [{ means: 'test', names: ['spec{,s}'], beside: ['*.rockspec'] }],
  languages: [{ name: 'Lua', interpreters: ['lua'] }],
  testFiles: ['test_*.lua'],
  buildScripts: ['*.rockspec'],
  tests: [
    {
      extensions: ['lua'],
      names: /_(spec|test)\.lua$/,
      declares: /^[ \t]*(describe|it)\s*\(|\bluaunit\b/m,
      frameworks: [
        { name: 'luaunit', label: 'LuaUnit', sign: /\bluaunit\b/ },
        { name: 'busted', label: 'Busted' },
      ],
      usual: 'busted',
    },
  ],
};

import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const lua: Pack = {
  manifests: MANIFESTS,
  tools: [
    {
      name: 'luacheck',
      category: 'lint',
      label: 'Linter',
      files: ['.luacheckrc{,[._-]*}'],
      commands: { lint: 'luacheck .' },
    },
    { name: 'selene', category: 'lint', label: 'Linter', files: ['selene.toml'], commands: { lint: 'selene .' } },
    {
      name: 'stylua',
      category: 'format',
      label: 'Formatter',
      files: ['{,.}stylua.toml'],
      commands: { format: 'stylua .' },
    },
  ],
  versionFiles: [{ runtime: 'lua', files: ['.lua-version'] }],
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

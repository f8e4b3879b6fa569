import type { Pack } from '../../schema.ts';

export const shell: Pack = {
  tools: [
    { name: 'shellcheck', category: 'lint', label: 'Linter', files: ['.shellcheckrc{,[._-]*}'] },
    { name: 'psscriptanalyzer', category: 'lint', label: 'Linter', files: ['PSScriptAnalyzerSettings.psd1'] },
  ],
  folders: [{ means: 'test', names: ['t'], holding: [/^t\d+-.*\.sh$/] }],
  languages: [
    { name: 'Shell', isScript: true },
    { name: 'Batchfile', isScript: true },
    { name: 'PowerShell', isScript: true },
    { name: 'Nushell', extensions: ['nu'] },
  ],
  testFiles: ['test_*.sh', '*.bats'],
  buildScripts: ['[Bb]uild.{ps1,sh,cmd}'],
  tests: [
    {
      extensions: ['ps1'],
      names: /\.Tests\.ps1$/i,
      declares: /^[ \t]*Describe\s/m,
      frameworks: [{ name: 'pester', label: 'Pester' }],
      usual: 'pester',
    },
    {
      extensions: ['bats'],
      names: /\.bats$/,
      declares: /^[ \t]*@test\b/m,
      frameworks: [{ name: 'bats', label: 'Bats' }],
      usual: 'bats',
    },
    {
      extensions: ['sh'],
      names: /^test[_-]|[._-]test\.sh$|^t\d+-/,
      declares: /^[ \t]*(function )?test_?\w+\s*\(\)|^test_expect_/m,
      frameworks: [{ name: 'shunit2', label: 'shUnit2', sign: /\bshunit2\b/ }],
    },
  ],
  shell: [
    {
      commands: { lint: 'shellcheck', format: 'shfmt' },
    },
  ],
};

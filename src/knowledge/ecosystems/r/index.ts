import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const r: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'renv', category: 'package-manager', label: 'Lock file', files: ['renv.lock'] },
    { name: 'lintr', category: 'lint', label: 'Linter', files: ['.lintr'] },
  ],

  folders: [{ means: 'dependencies', names: ['renv'], beside: ['renv.lock'] }],
  languages: [
    { name: 'R', extensions: ['r'] },
    { name: 'RMarkdown', extensions: ['rmd'], role: 'views' },
  ],
  tests: [
    {
      extensions: ['r'],
      declares: /\b(test_that|expect_\w+)\(/,
      helpers: /^(helper|setup)/,
      frameworks: [{ name: 'testthat', sign: /\btest_that\(/ }],
    },
  ],
};

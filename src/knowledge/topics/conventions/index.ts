// Names that mean the same in every language.

import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { TOOLS } from './tools.ts';

const TEST_FILES = [
  /[._-](test|spec)s?\.(?!ya?ml|json|md)\w+$|Spec\.\w+$/,
  'test_*',
  '{spec,rails}_helper*',
  'conftest.py',
];

export const conventions: Pack = {
  tools: TOOLS,
  folders: [
    { means: 'cache', names: ['.cache'] },
    {
      means: 'fixture',
      names: [/^_*(test[-_]?)?fixtures?_*$/, 'test{,-,_, }{data,files,assets,resources,proto,protos,pb}'],
      ignoreCase: true,
    },
    { means: 'test', names: ['test{,s}', 'e2e', 'testsuite', 'selftests'], ignoreCase: true },
    {
      means: 'test',
      names: ['{unit,integration,e2e,functional,acceptance,smoke}{,-,_}test{,s}', 'test{,s}[-_]{e2e,integration,unit}'],
      ignoreCase: true,
    },
    // Only the plural: a package called `clock_test` helps others to test, and is shipped.
    { means: 'test', names: ['*[a-z.]Tests', '*[-_]tests'] },
    { means: 'test', names: ['fuzz{,er,ers,ing}', 'integration'], atTop: true },
    { means: 'test', names: ['spec{,s}', 'integration'], holding: TEST_FILES },
    {
      means: 'example',
      names: ['{,_}example{,s}', 'sample{,s}', 'demo{,s}', 'bench{,es,mark,marks}'],
      ignoreCase: true,
    },
    { means: 'example', names: ['*[-_]example{,s}'] },
    { means: 'example', names: ['{example,sample}{,s}[-_]*'], holding: 'package' },
    { means: 'example', names: ['playground{,s}', 'sandbox'], atTop: true },
    { means: 'docs', names: ['doc{,s}', 'documentation', 'website'], ignoreCase: true, atTop: true },
    { means: 'docs', names: ['doc{,s}', 'documentation'], ignoreCase: true, beside: 'package' },
    { means: 'upkeep', names: ['.*'] },
  ],
  outputFolders: words('dist build out output target bin lib libs release public static www site pkg _build _site'),
  generatedFiles: [/[._]generated\.\w+$/],
  testFiles: [/[._-](test|spec|unittest)\.\w+$/, /_tests\.\w+$/],
  buildScripts: ['.*'],
  topMarks: ['README*'],
};

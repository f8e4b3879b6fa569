import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filesOfRow } from '../../../src/hand-over/packets/row-files.ts';
import { Scene } from '../../support/scene.ts';
import { sessionIn } from '../../support/session.ts';

async function sourceOf(files) {
  const session = sessionIn(new Scene(files).uninstall('git'));
  await session.runUnattended();
  const { assessment } = session.assessed;
  return filesOfRow('source-structured', assessment, assessment.materials).sort();
}

const NAMES = 'integration docs examples test tests fixtures build tools license spec demo e2e benchmarks'.split(' ');

/** In each project, the first file imports the second, which lies in the folder. */
const PROJECTS = {
  Go: (at) => ({
    'main.go': `package main\nimport (\n\t"x.test/shop/${at}"\n)\n`,
    [`${at}/mail.go`]: 'package mail\n',
    'go.mod': 'module x.test/shop\n',
  }),
  TypeScript: (at) => ({ 'main.ts': `import { send } from './${at}/mail.js';\n`, [`${at}/mail.ts`]: 'export {};\n' }),
  Python: (at) => ({ 'main.py': `from ${at.replaceAll('/', '.')} import mail\n`, [`${at}/mail.py`]: 'x = 1\n' }),
  Ruby: (at) => ({ 'main.rb': `require_relative '${at}/mail'\n`, [`${at}/mail.rb`]: 'X = 1\n' }),
  PHP: (at) => ({ 'main.php': `<?php\nuse Shop\\${at.replaceAll('/', '\\')}\\Mail;\n`, [`${at}/Mail.php`]: '<?php\n' }),
  Java: (at) => ({ 'Main.java': `import ${at.replaceAll('/', '.')}.Mail;\n`, [`${at}/Mail.java`]: 'class Mail {}\n' }),
  'C#': (at) => ({
    'Main.cs': `using Shop.${at.replaceAll('/', '.')};\n`,
    [`${at}/Mail.cs`]: 'class Mail {}\n',
    'Shop.csproj': '<Project/>',
  }),
  Rust: (at) => ({ 'main.rs': `#[path = "${at}/mail.rs"]\nmod mail;\n`, [`${at}/mail.rs`]: 'fn send() {}\n' }),
  C: (at) => ({ 'main.c': `#include "${at}/mail.h"\n`, [`${at}/mail.h`]: 'void send();\n' }),
};

test.each(Object.keys(PROJECTS))('%s that shipped code imports is read, wherever it lies', async (language) => {
  const folders = fc.array(fc.constantFrom('core', 'lib', ...NAMES), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(folders, async (parts) => {
      const files = PROJECTS[language](parts.join('/'));
      expect(await sourceOf(files)).toEqual(Object.keys(files).slice(0, 2).sort());
    }),
    { seed: 1, numRuns: 15 },
  );
});

test('imports are followed onwards, and take no neighbour, test, copy or namesake along', async () => {
  const source = {
    'src/index.js':
      "import '@/examples/a';\nimport '../vendor/test.js';\nimport 'test';\n// import '../test/helper';\n",
    'src/examples/a.js': "require('./b');\n",
    'src/examples/b/index.js': '1;\n',
    'src/lib.rs': '#[cfg(test)]\nmod tests;\n',
  };
  const others = {
    'src/examples/c.js': '1;\n',
    'vendor/test.js': '1;\n',
    'test/helper.js': '1;\n',
    'src/tests/mod.rs': '\n',
  };
  expect(await sourceOf({ ...source, ...others })).toEqual(Object.keys(source).sort());
});

test('a name alone makes no test and no copy', async () => {
  const source = {
    'lib/tasks/database_test.rake': 'task :ping do\nend\n',
    'lib/mailer/test_case.rb': 'def assert_sent\n  assert_equal 1, sent\nend\n',
    'lib/generators/benchmark/generator.rb': 'class Generator; end\n',
    'lib/ab_test.py': 'def variant(): pass\n',
    'lib/billing/license/check.ts': 'export {};\n',
    'lib/plans/license-check.ts': 'export {};\n',
    'lib/shop/examples/seed.ex': 'defmodule Seed do\nend\n',
    'app/api/test/route.ts': 'export {};\n',
    'app/controllers/samples/lab_controller.rb': 'class LabController; end\n',
  };
  const tests = {
    'setup-jest.ts': 'export {};\n',
    'lib/price_test.py': 'def test_price(): pass\n',
    'lib/cart.test.ts': "test('adds', () => {});\n",
  };
  expect(await sourceOf({ ...source, ...tests })).toEqual(Object.keys(source).sort());
});

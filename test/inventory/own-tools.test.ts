import { expect, test } from 'vitest';
import { surveyed } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

test("contributions, packaging and a workflow's own script give the product no runtime or tool", async () => {
  const { toolchain, runtimes } = await surveyed(
    new Scene({
      'go.mod': 'module example.test/kiln\n\ngo 1.22\n',
      'a.go': 'package kiln',
      'contrib/bot/package.json': { name: 'bot', engines: { node: '20' }, devDependencies: { eslint: '9' } },
      'packaging/Makefile': 'all:\n\techo\n',
      '.github/workflows/a.yml':
        'jobs:\n  a:\n    steps:\n      - uses: actions/setup-python@v5\n        with:\n          python-version: 3.13\n      - uses: github/codeql-action/upload-sarif@v3\n',
    }),
  );
  expect(runtimes.map(({ name }) => name)).toEqual(['go']);
  expect(toolchain.map(({ name }) => name)).toEqual(['go']);
});

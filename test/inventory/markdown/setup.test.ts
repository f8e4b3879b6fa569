import { expect, test } from 'vitest';
import { setupSteps } from '../../../src/inventory/markdown/setup.ts';

test('steps are numbered, each with its basis and evidence', () => {
  const setup = [
    { command: 'npm ci', basis: 'ci', path: '.gitlab-ci.yml' },
    { command: 'npm test', basis: 'task', path: 'package.json' },
  ] as const;
  expect(setupSteps({ setup: [...setup], unknown: [] })).toContain(
    'untried.\n\n1. `npm ci` (CI, `.gitlab-ci.yml`)\n2. `npm test` (task, `package.json`)',
  );
  expect(setupSteps({ setup: [setup[1]], unknown: [] })).toContain('from no pipeline');
  expect(setupSteps({ setup: [], unknown: [] })).toBe('');
});

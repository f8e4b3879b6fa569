import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KEYS } from '../../src/wizard/keys.ts';
import { REPOSITORY } from '../support/scene.ts';

test('the manual lists every key as the table has it', () => {
  const rows = Object.values(KEYS).map(
    ({ keys, meaning }) => `| ${keys.map((key) => `\`${key}\``).join(' ')} | ${meaning} |`,
  );
  expect(readFileSync(join(REPOSITORY, 'docs/wizard.md'), 'utf8')).toContain(rows.join('\n'));
});

test('no key has two meanings', () => {
  const keys = Object.values(KEYS).flatMap((binding) => binding.keys);
  expect(new Set(keys).size).toBe(keys.length);
});

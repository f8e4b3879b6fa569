import { expect, test } from 'vitest';
import { surveyed } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';

const targetOf = async (readme) => (await surveyed(new Scene({ 'README.md': readme, 'a.py': 'x = 1' }))).target;

test.each([
  ['# Kiln\n\nSee [firing](https://wiki.kilnworks.test/firing).', { documentation: 'https://wiki.kilnworks.test' }],
  ['# [Kiln](https://kiln.test)', { homepage: 'https://kiln.test' }],
  ['# Kiln\n\n* Website: <https://kiln.test>', { homepage: 'https://kiln.test' }],
  ['# Kiln\n\nSee https://wiki.debian.test/Kiln_setup and https://en.wikipedia.test/wiki/Kiln.', {}],
])('the README %j links to %j', async (readme, links) => {
  expect((await targetOf(readme)).links).toEqual(links);
});

test('an opening line describes the product without naming it, and a later one does not', async () => {
  const line = 'A planner for firing pots in batches.';
  expect((await targetOf(`# Kiln\n\n${line}`)).description).toBe(line);
  expect((await targetOf(`# Kiln\n\nYou need:\n\n${line}`)).description).toBeUndefined();
});

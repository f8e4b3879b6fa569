import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KEY } from '../support/keys.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';
import { wizardAt } from '../support/wizard.tsx';
import { KILN } from '../support/wizard-steps.ts';

test('a mark is inherited below and partial above', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press(KEY.space, KEY.right, KEY.down, KEY.space);
  await wizard.sees(/\[x\] ▾ attic\/.*· +wheel\.py.*Lift that instead/s);
  await wizard.press(KEY.down, KEY.right, KEY.down, KEY.space);
  await wizard.sees(/\[~\] ▾ src\/.*\[x\] +cool\.ts/s);
});

test('the effect shows at once, and undo takes it back', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press(KEY.space);
  await wizard.sees(/Source files +3 → 2/);
  await wizard.press('z');
  await wizard.sees(/Source files +3 .*Excluded \(0\)/s);
});

test('a filter lands on the first match, which takes a reason', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press('/', 'whe');
  await wizard.lacks('README');
  await wizard.press(KEY.enter, 'e', 'Not ours', KEY.enter, KEY.esc);
  await wizard.sees('README');
  expect(wizard.decisions().exclusions).toEqual([{ kind: 'path', item: 'attic/wheel.py', reason: 'Not ours' }]);
});

test('a glob covers its matches, and says when it has none', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press('a', '**/*.ts', KEY.enter, 'a', '*.zig', KEY.enter);
  await wizard.sees(/Source files +3 → 1/);
  await wizard.sees(/\*\.zig +matches nothing/);
});

test('a whole source type can be marked', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press('/', 'git-history', KEY.enter, KEY.space);
  expect(wizard.decisions().exclusions).toMatchObject([{ kind: 'type', item: 'git-history' }]);
});

test('suggestions are only labelled, until a key accepts the secrets alone, or all', async () => {
  const wizard = await wizardAt('Exclude', new Scene({ ...KILN, 'third_party/clay/clay.c': 'int clay;\n' }));
  await wizard.sees(/\[ \] +\.env +secret\?/);
  await wizard.press('A', KEY.enter);
  expect(wizard.decisions().exclusions).toMatchObject([{ item: '.env' }]);
  await wizard.press('z', 'A', KEY.down, KEY.down, KEY.enter);
  await wizard.sees('Excluded (2)');
});

test('marking a link marks what it leads to', async () => {
  needs('links');
  const scene = new Scene({ 'settings.txt': 'GLAZE=blue\n' });
  symlinkSync('settings.txt', join(scene.project, '.env'));
  const wizard = await wizardAt('Exclude', scene);
  await wizard.press('a', '.env', KEY.enter);
  expect(wizard.decisions().exclusions.map(({ item }) => item)).toEqual(['.env', 'settings.txt']);
});

const COMPOSE = 'services:\n  orders:\n    image: postgres:17\n    ports: ["5433:5432"]\n';

test('the tree sorts by tokens, and the cursor keeps its row', async () => {
  const wizard = await wizardAt('Exclude', new Scene({ ...KILN, 'src/big.ts': 'let a = 1;\n'.repeat(800) }));
  await wizard.sees(/attic\/.*src\/ +3 +2\.2k/s);
  await wizard.press('t');
  await wizard.sees(/↓tokens.*src\/.*❯ \[ \] ▸ attic\//s);
});

test('a service stands for its port, and is found by its software', async () => {
  const wizard = await wizardAt(
    'Exclude',
    new Scene({ ...KILN, 'compose.yaml': COMPOSE, 'postgresql.md': '# Notes\n' }),
  );
  await wizard.sees(/orders +postgres :5433/);
  await wizard.lacks('localhost:5433');
  await wizard.press('/', 'PostgreSQL', KEY.enter, KEY.space);
  await wizard.sees(/\[x\] +orders/);
  expect(wizard.decisions().exclusions).toMatchObject([{ kind: 'service', item: 'service:orders' }]);
});

test('a component is marked by its name', async () => {
  const wizard = await wizardAt('Exclude', new Scene({ ...KILN, 'attic/package.json': { name: 'old-wheel' } }));
  await wizard.press('/', 'old-wheel', KEY.enter, KEY.space);
  await wizard.sees(/\[x\] +old-wheel/);
  expect(wizard.decisions().exclusions).toMatchObject([{ kind: 'path', item: 'attic/' }]);
});

test.each([
  ['src/fire.t', 's'],
  ['**/*.p', 'y'],
  ['service:order', 's'],
])('%s is flagged as it is typed, until it matches', async (start, end) => {
  const wizard = await wizardAt('Exclude', new Scene({ ...KILN, 'compose.yaml': COMPOSE }));
  await wizard.press('a', start);
  await wizard.sees('matches nothing');
  await wizard.press(end);
  await wizard.lacks('matches nothing');
});

test('a gap that an exclusion closes is called closed', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press('A');
  await wizard.sees('Gap closed: 1 likely secret');
});

test('a paste leaves the cursor on its row, and is undone as one', async () => {
  const wizard = await wizardAt('Exclude');
  const paths = Array.from({ length: 3000 }, (_, number) => `src/part${number}.ts\n`);
  await wizard.press('G', 'a', `attic/\n${paths.join('')}`, KEY.enter);
  await wizard.sees('3,001 items are off-limits, but 3,000 match nothing.');
  await wizard.sees(/❯ \[ \] .* contracts/);
  await wizard.press('z');
  await wizard.sees('Excluded (0)');
});

test('a bad line in a paste stays in the field, and those before it are kept', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press('a', 'attic/\nport:none\nsrc/', KEY.enter);
  await wizard.sees(/Excluded \(1\).*is not a port/s);
});

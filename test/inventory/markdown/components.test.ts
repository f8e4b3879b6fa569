import { expect, test } from 'vitest';
import { surveyed } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';

function packageAt(folder, name, dependencies = {}) {
  return { [`${folder}/package.json`]: { name, main: 'a.js', dependencies }, [`${folder}/a.js`]: '1234567\n' };
}

test('components have a size and their uses, and a few of them a diagram in which names stay text', async () => {
  const scene = new Scene({
    ...packageAt('api', 'api', { money: '*', express: '5' }),
    ...packageAt('money', 'money'),
    ...packageAt('odd', '"]; click x', { api: '*', money: '*' }),
    ...packageAt('alone', 'alone'),
  });
  const { components } = await surveyed(scene);
  expect(components[1]).toMatchObject({ path: 'api/', files: 1, tokens: 2, dependsOn: ['money/'] });
  expect(scene.read('inventory.md')).toContain(
    'flowchart LR\n  c1["api"] --> c2\n  c2["money"]\n  c3["#34;#93;#59; click x"] --> c1 & c2\n```',
  );
});

test('a folder with two ecosystems keeps the commands of both', async () => {
  const { components } = await surveyed(
    new Scene({
      'go.mod': 'module example.test/kiln\n',
      'a.go': 'package kiln',
      'package.json': { private: true, scripts: { build: 'vite build', lint: 'eslint', start: 'vite' } },
    }),
  );
  expect(components).toMatchObject([
    { manifest: 'go.mod', commands: { build: 'go build ./...' }, also: [{ commands: { build: 'npm run build' } }] },
  ]);
  expect(components[0].commands.run).toBeUndefined();
});

test('what nobody looked for is not shown as absent, and a row that I switched off is shown as such', async () => {
  const scene = new Scene({ 'a.py': 'x = 1', 'README.md': '# Kiln' });
  const decisions = { formatVersion: 1, target: '../project', dispatch: { docs: { enabled: false } } };
  const { availability, switchedOff } = await surveyed(scene.write({ 'decisions.json': decisions }, scene.workspace));
  expect([availability.community, availability.contracts.checked, switchedOff]).toEqual([
    { status: 'unavailable', why: 'not checked', checked: false },
    true,
    [{ id: 'docs', label: 'Official documentation' }],
  ]);
  expect(scene.read('inventory.md')).toMatch(/\| community \| not checked \|.*Switched off.*Official documentation/s);
});

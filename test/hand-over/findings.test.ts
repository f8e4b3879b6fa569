import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isRealFinding } from '../../src/hand-over/findings/finding.ts';
import { discover, surveyed } from '../support/command.ts';
import { REPOSITORY, Scene } from '../support/scene.ts';

const run = (scene, ...args) => discover(scene, ...args, '--workspace', scene.workspace, '--json');
const packet = async (scene) => JSON.parse((await run(scene, 'make', 'packets')).stdout).packets[0];
const FILES = { 'src/a.py': 'x = 1\n', 'src/b.py': 'y = 2\n' };

async function studied(text, before = async (_) => {}) {
  const scene = new Scene(FILES);
  await surveyed(scene);
  const { id, output, brief } = await packet(scene);
  await before(scene);
  scene.write({ [output]: text }, scene.workspace);
  await packet(scene);
  return { scene, id, output, brief };
}

test('a clone with other line endings and no record knows what is stale, and asks for an update', async () => {
  const { scene, output, brief } = await studied('# Limits\n\nTwo constants.\n');
  rmSync(join(scene.workspace, 'packets'), { recursive: true });
  scene.write({ 'src/a.py': 'x = 1\r\n' });
  scene.write({ [output]: scene.read(output).replaceAll('\n', '\r\n') }, scene.workspace);
  expect(JSON.parse((await run(scene, 'status', '--check')).stdout).packets).toMatchObject([{ state: 'done' }]);
  scene.write({ 'src/b.py': 'y = 3\n' });
  expect((await run(scene, 'status', '--check')).status).toBe(1);
  expect(await packet(scene)).toMatchObject({ state: 'stale', changed: ['src/b.py'] });
  expect(scene.read(brief)).toMatch(/This is an update[^#]*src\/b\.py/);
  scene.write({ [output]: `${scene.read(output)}One is 3 now.\n` }, scene.workspace);
  expect((await packet(scene)).state).toBe('done');
});

test('a finding about a copy that is older than the original is stale', async () => {
  const { scene } = await studied('x is 1.', async (scene) => {
    await run(scene, 'make', 'copy');
    scene.write({ 'src/a.py': 'x = 999\n' });
    await packet(scene);
  });
  expect(await packet(scene)).toMatchObject({ state: 'stale', changed: ['src/a.py'] });
});

test('a stored finding under an old id is found by its files', async () => {
  const scene = new Scene(FILES);
  await surveyed(scene);
  const stored = readFileSync(join(REPOSITORY, 'fixtures/formats/1/packets/finding-with-front-matter.md'), 'utf8');
  scene.write({ 'findings/source-7.md': stored }, scene.workspace);
  const { state, output } = await packet(scene);
  expect([state, scene.read(output)]).toEqual(['done', stored]);
  expect(output).toBe('findings/source-7.md');
});

test('the index is plain text, and flags only what is cited and missing', async () => {
  const { scene, id } = await studied(
    '# <b>Limits</b>\n\nSee ![it](https://example.com/x.png), `a.py:1`, Node.js, and/or `src/gone.py:4`. There is no `src/c.py`.\n',
  );
  const index = scene.read('findings/README.md');
  expect(index).toContain(`[\\<b>Limits\\</b>](${id}.md) (done): See it, a.py:1`);
  expect(index).toMatch(/does not exist:\*\* `src\/gone.py`\n/);
});

test.each(['', ' \n', '# Findings\n', '# A\n\nTODO: write this', '_Analysis in progress..._', '---\na: b\n---\n'])(
  '%j is no finding',
  (text) => expect(isRealFinding(text)).toBe(false),
);

test('a change in a large file makes only the packet with those lines stale', async () => {
  const text = 'x = 1234567\n'.repeat(6000);
  const scene = new Scene({ 'rates.py': text });
  await surveyed(scene);
  const parts = async () => JSON.parse((await run(scene, 'make', 'packets', '--budget', '10000')).stdout).packets;
  for (const { output, brief, lines } of await parts()) {
    expect(scene.read(brief)).toContain(`lines ${lines[0]} to ${lines[1]}`);
    scene.write({ [output]: 'Rates.' }, scene.workspace);
  }
  await parts();
  scene.write({ 'rates.py': text.replace('x', 'y') });
  expect((await parts()).map(({ state }) => state)).toEqual(['stale', 'done']);
});

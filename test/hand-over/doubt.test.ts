import { cpSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packetsForAgent, surveyForAgent } from '../../src/hand-over/for-agents.ts';
import { survey } from '../../src/hand-over/write.ts';
import { discover, surveyed, unattended } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const FILES = { 'src/a.py': 'x = 1\n', 'private/plans.py': 'plans = 1\n' };
const make = (scene, ...args) => discover(scene, 'make', ...args, '--workspace', scene.workspace);
const callerIn = (scene, cwd = scene.project) => ({ system: scene.system, cwd, notify: () => {} });
const move = (scene, from, to) => renameSync(join(scene.project, from), join(scene.project, to));
const inCopy = async (scene) =>
  readdirSync(JSON.parse((await make(scene, 'copy', '--json')).stdout).path, { recursive: true, encoding: 'utf8' })
    .filter((path) => !/^\.(git|discover)\b/.test(path) && path.includes('.'))
    .map((path) => path.replaceAll('\\', '/'))
    .sort();

test.each(['private/', '**/plans.py'])('nothing is handed over once %s has stopped matching', async (item) => {
  const scene = new Scene(FILES);
  scene.program('claude', 'exit 0');
  await surveyed(scene, '--off-limits', item);
  move(scene, 'private/plans.py', 'src/ideas.py');
  rmSync(join(scene.project, 'private'), { recursive: true });
  await surveyed(scene);
  for (const command of ['make copy', 'make packets', 'launch claude --print']) {
    const { status, stderr } = await discover(scene, ...command.split(' '), '--workspace', scene.workspace);
    expect([status, stderr]).toEqual([1, expect.stringContaining('--gone')]);
  }
  await expect(packetsForAgent(callerIn(scene), { workspace: scene.workspace }, undefined)).rejects.toThrow(
    'Nothing was handed over',
  );
  expect(existsSync(join(scene.workspace, 'packets'))).toBe(false);
});

test('a confirmation keeps the exclusion, and holds until it has matched again', async () => {
  const scene = new Scene(FILES);
  const remove = () => rmSync(join(scene.project, 'private'), { recursive: true });
  await surveyed(scene, '--off-limits', 'private/');
  remove();
  expect((await unattended(scene, '--gone', 'privat')).status).toBe(2);
  expect((await surveyed(scene, '--gone', 'private')).exclusions).toEqual([
    { kind: 'path', item: 'private/', reason: '' },
  ]);
  expect(await make(scene, 'packets')).toMatchObject({ status: 0, stderr: '' });
  expect((await make(scene.write(FILES), 'packets')).status).toBe(0);
  remove();
  expect((await make(scene, 'packets')).status).toBe(1);
});

test("a teammate's clone in which it never matched is not stopped, before or after a survey", async () => {
  const scene = new Scene(FILES);
  await discover(scene, '--yes', '--off-limits', 'private/');
  const clone = new Scene({ 'src/a.py': 'x = 1\n' });
  cpSync(join(scene.project, 'workspace'), join(clone.project, 'workspace'), { recursive: true });
  for (const command of ['make packets', '--yes', 'make packets'])
    expect((await discover(clone, ...command.split(' '))).status).toBe(0);
});

test("a survey from elsewhere takes over the target's own exclusions, and leaves its workspace out", async () => {
  const scene = new Scene(FILES);
  await discover(scene, '--yes', '--off-limits', 'private/', '--reason', 'legal');
  const exclusions = [{ kind: 'path', item: 'private/', reason: 'legal' }];
  const [caller, options] = [callerIn(scene, scene.root), { target: scene.project, services: false }];
  expect(await survey(caller, options)).toMatchObject({ exclusions });
  expect((await surveyForAgent(caller, { services: false }, { target: scene.project })).inventory).toMatchObject({
    exclusions,
  });
  expect((await unattended(scene)).stderr).toContain("Took over 1 exclusion from the target's own workspace");
  expect(await inCopy(scene)).toEqual(['src/a.py']);
});

test('what is taken over is followed through a rename, or stops the hand-over', async () => {
  const scene = new Scene({ ...FILES, 'notes/pay.md': 'pay\n' }).commit();
  await discover(scene, '--yes', '--off-limits', 'private/', '--off-limits', 'notes/');
  scene.git('mv', 'private', 'internal');
  move(scene, 'notes', 'memos');
  expect((await surveyed(scene)).exclusions.map(({ item }) => item)).toEqual(['private/', 'notes/', 'internal/']);
  expect((await make(scene, 'copy')).status).toBe(1);
});

test("a broken file in the target's workspace stops a survey, and one that is not ours does not", async () => {
  const scene = new Scene({ ...FILES, 'workspace/decisions.json': '["use tabs"]' });
  expect((await unattended(scene)).status).toBe(0);
  expect((await unattended(scene.write({ 'workspace/decisions.json': '{"exclusions": [' }))).status).toBe(1);
});

async function withFindings(findings) {
  const scene = new Scene({ ...FILES, 'tests/test_a.py': 'def test_a(): pass\n' });
  await surveyed(scene);
  const { packets } = JSON.parse((await make(scene, 'packets', '--json')).stdout);
  const outputFor = (path) => packets.find(({ paths }) => paths.includes(path)).output;
  scene.write(findings(outputFor), scene.workspace);
  const left = () =>
    readdirSync(join(scene.workspace, 'findings')).filter((name) => name.endsWith('.md') && name !== 'README.md');
  return { scene, left, outputFor };
}

test('findings about what becomes off-limits move to the backups, and those written afterwards stay', async () => {
  const { scene, left, outputFor } = await withFindings((outputFor) => ({
    [outputFor('private/plans.py')]: 'They plan a merger.',
    'findings/aside.md': 'See private/plans.py:1.',
    'findings/other.md': 'A private function in src/a.py:1.',
  }));
  const { stderr } = await unattended(scene, '--off-limits', 'private/');
  expect(left()).toEqual(['other.md']);
  const kept = [...stderr.matchAll(/It is kept as (.*)/g)].map(([, path]) => scene.read(path, ''));
  expect(kept.sort()).toEqual(['See private/plans.py:1.', 'They plan a merger.']);
  scene.write({ [outputFor('src/a.py')]: 'I could not read `private/plans.py`.' }, scene.workspace);
  await make(scene, 'packets');
  expect(left()).toHaveLength(2);
});

test('so do those about a file that had left its packet, and those of an excluded source type', async () => {
  const { scene, left } = await withFindings((outputFor) => ({
    [outputFor('private/plans.py')]: 'They plan a merger.',
    [outputFor('tests/test_a.py')]: 'One test.',
  }));
  rmSync(join(scene.project, 'private/plans.py'));
  await make(scene, 'packets');
  await make(scene, 'packets');
  await surveyed(scene, '--off-limits', 'private/');
  expect(left()).toHaveLength(1);
  await surveyed(scene, '--exclude', 'tests');
  expect(left()).toEqual([]);
});

test.each([
  ['NFD', 'NFC', 'données/'],
  ['NFC', 'NFD', 'données/été.py'],
  ['NFD', 'NFC', '**/?té.*'],
  ['NFC', 'NFD', 'donn[é]es/**'],
])('a name in %s is closed by one in %s: %s', async (onDisk, typed, item) => {
  const scene = new Scene({ 'a.py': 'x = 1\n', ['données/été.py'.normalize(onDisk)]: 'y = 2\n' }).commit();
  expect((await unattended(scene, '--off-limits', item.normalize(typed))).stderr).not.toContain('matches nothing');
  expect(await inCopy(scene)).toEqual(['a.py']);
  expect((await surveyed(scene, '--allow', item.normalize(onDisk))).exclusions).toEqual([]);
});

test('what the repository encrypts, and login files, are likely secrets', async () => {
  const secrets = [
    '.clasprc.json',
    '.composer-auth.json',
    'live/db.yaml',
    'ops.agekey',
    'pay.py',
    'third_party/x/site.ini',
  ];
  const open = ['.clasp.json', '.gitattributes', 'live/.gitattributes', 'live/open.yaml', 'logo.txt'];
  const scene = new Scene({
    ...Object.fromEntries([...secrets, ...open].map((path) => [path, '{}\n'])),
    '.gitattributes':
      '[attr]shut filter=crypt\nlive/** filter=git-crypt-ops\npay.py shut\n*.ini filter=sops\n*.txt filter=image\n',
    'live/.gitattributes': 'open.yaml !filter\n',
  });
  expect((await surveyed(scene)).sensitive.toSorted()).toEqual(secrets);
  expect(await inCopy(scene)).toEqual(open);
});

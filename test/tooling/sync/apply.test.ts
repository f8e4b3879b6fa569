import { chmodSync, existsSync, readFileSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applySync, undoSync } from '../../../src/tooling/sync/apply.ts';
import { checkSync } from '../../../src/tooling/sync/status.ts';
import { needs } from '../../support/platform.ts';
import { REPOSITORY, Scene } from '../../support/scene.ts';
import { catalogOf } from './catalog.ts';

const BACKUP = '.discover/claude-md-backups/1.json';
const sample = (name) => readFileSync(join(REPOSITORY, 'fixtures/formats/1/claude-md-backup', name));
const check = (scene, skill = ['pay']) => checkSync(scene.system, catalogOf({ skill }, scene.project));
const bytes = (scene, name = 'CLAUDE.md') => readFileSync(join(scene.project, name));
const undo = (scene) => undoSync(scene.system, scene.project);

test('any encoding is kept, and undo restores every byte', async () => {
  const encoders = [
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\uFEFF${text}`),
    (text) => Buffer.from(text, 'latin1'),
    (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  ];
  const text = fc.array(fc.constantFrom('café', '\n', '\r\n', '# A', 'x'.repeat(600), 'é')).map((it) => it.join(''));
  await fc.assert(
    fc.asyncProperty(text, fc.constantFrom(...encoders), async (content, encode) => {
      const before = encode(content);
      const scene = new Scene({ 'CLAUDE.md': before });
      await applySync(scene.system, await check(scene, ['pay', '支払']));
      expect(bytes(scene).subarray(0, before.length)).toEqual(before);
      expect((await check(scene, ['pay', '支払'])).inSync).toBe(true);
      await undo(scene);
      expect(bytes(scene)).toEqual(before);
    }),
    { seed: 7, numRuns: 30 },
  );
});

test('a link and the mode are kept, and git sees no backup', async () => {
  needs('links');
  const scene = new Scene({ 'AGENTS.md': '# Notes\n' });
  chmodSync(join(scene.project, 'AGENTS.md'), 0o640);
  symlinkSync('AGENTS.md', join(scene.project, 'CLAUDE.md'));
  await applySync(scene.commit().system, await check(scene));
  expect(readlinkSync(join(scene.project, 'CLAUDE.md'))).toBe('AGENTS.md');
  expect(statSync(join(scene.project, 'AGENTS.md')).mode & 0o777).toBe(0o640);
  expect(scene.git('status', '--short')).toBe(' M AGENTS.md\n');
});

test.each([{}, { 'CLAUDE.md': '@AGENTS.md\n' }])(
  'the list goes to AGENTS.md beside %j, and undo restores it',
  async (files) => {
    const scene = new Scene({ ...files, 'AGENTS.md': 'Rules\n', '.agents/skills/ship/SKILL.md': 'Ships.\n' });
    await applySync(scene.system, await check(scene));
    expect(String(bytes(scene, 'AGENTS.md'))).toMatch(/^Rules\n\n## .*pay, ship/s);
    expect(existsSync(join(scene.project, 'CLAUDE.md'))).toBe('CLAUDE.md' in files);
    expect((await check(scene)).inSync).toBe(true);
    await undo(scene);
    expect(String(bytes(scene, 'AGENTS.md'))).toBe('Rules\n');
    await expect(undo(scene)).rejects.toThrow('nothing to undo');
  },
);

test('an edit after the check or after the sync is never lost', async () => {
  const scene = new Scene({ '.claude/CLAUDE.md': 'one\n' });
  const status = await check(scene);
  await expect(applySync(scene.write({ '.claude/CLAUDE.md': 'two\n' }).system, status)).rejects.toThrow(
    'changed after',
  );
  await applySync(scene.system, await check(scene));
  await expect(undo(scene.write({ '.claude/CLAUDE.md': 'three\n' }))).rejects.toThrow('was edited');
  expect(String(bytes(scene, '.claude/CLAUDE.md'))).toBe('three\n');
});

test.each(Array.from({ length: 10 }, (_, step) => step))(
  'a disk that fails from step %i on loses nothing',
  async (step) => {
    const scene = new Scene({ 'CLAUDE.md': '# Notes\n' });
    await applySync(scene.system, await check(scene));
    const [first, status] = [bytes(scene), await check(scene, ['pay', 'ship'])];
    const files = { ...scene.system.files };
    let steps = 0;
    for (const call of ['create', 'rename', 'remove'])
      files[call] = (...args) => {
        if (steps++ >= step) throw Object.assign(new Error('full'), { code: 'ENOSPC' });
        return scene.system.files[call](...args);
      };
    await applySync({ ...scene.system, files }, status).catch((error) =>
      expect(error.message).toContain('disk is full'),
    );
    expect([first, status.mended]).toContainEqual(bytes(scene));
    const previous = bytes(scene).equals(first) ? Buffer.from('# Notes\n') : first;
    await undo(scene);
    expect(bytes(scene)).toEqual(previous);
  },
);

test('a backup in the first format restores', async () => {
  const scene = new Scene({ 'CLAUDE.md': sample('synced.md'), [BACKUP]: sample('1.json') });
  await undo(scene);
  expect(String(bytes(scene))).toBe('# Notes\n');
});

test('a cloned record reaches no other file', async () => {
  needs('links');
  const scene = new Scene({ [BACKUP]: { ...JSON.parse(sample('1.json')), path: '../home/notes.md' } });
  scene.write({ 'notes.md': sample('synced.md') }, scene.home);
  await expect(undo(scene)).rejects.toThrow('Cannot use the backup');
  symlinkSync('../home/notes.md', join(scene.project, 'CLAUDE.md'));
  await expect(undo(scene.write({ [BACKUP]: sample('1.json') }))).rejects.toThrow('did not change');
  expect(bytes(scene)).toEqual(sample('synced.md'));
});

import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { run as sync } from '../../src/cli/commands/sync.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';

const SKILL = { '.claude/skills/pay/SKILL.md': '---\nname: pay\ndescription: Pays\n---\n' };
const drifted = () => new Scene({ ...SKILL, 'CLAUDE.md': '# Notes\n' });

async function run(scene, flags, typed?: string) {
  let stdout = '';
  const terminal =
    typed === undefined
      ? undefined
      : { stdin: new PassThrough().end(typed), stdout: Object.assign(new PassThrough(), { isTTY: true }) };
  const print = (text) => {
    stdout += text;
  };
  const status = await sync(
    { system: scene.system, cwd: scene.project, stdout: print, stderr() {}, notify() {}, terminal },
    flags,
  );
  return { status, stdout };
}

test('check reports, yes mends, undo goes back', async () => {
  const scene = drifted();
  scene.write({ '.claude/commands/personal.md': 'Mine' }, scene.home);
  expect(await run(scene, {})).toEqual({ status: 1, stdout: expect.stringContaining('+- Universal (1): pay') });
  expect((await run(scene, { yes: true })).status).toBe(0);
  expect(scene.read('CLAUDE.md', scene.project)).not.toContain('personal');
  expect(JSON.parse((await run(scene, { json: true })).stdout)).toEqual({
    formatVersion: 1,
    inSync: true,
    discrepancies: [],
  });
  expect(await run(scene, { undo: true })).toEqual({ status: 0, stdout: 'Restored CLAUDE.md.\n' });
  expect(scene.read('CLAUDE.md', scene.project)).toBe('# Notes\n');
});

test.each([
  ['y\r', 0],
  ['\r', 1],
  ['', 1],
  ['\x03', 130],
])('typing %j at the prompt exits with %i', async (typed, status) => {
  const scene = drifted();
  expect((await run(scene, {}, typed)).status).toBe(status);
  expect(scene.read('CLAUDE.md', scene.project).includes('pay')).toBe(status === 0);
});

test('--check does not go with a flag that writes', async () => {
  await expect(run(drifted(), { check: true, yes: true })).rejects.toThrow('Give one of them');
});

test('a file outside the project changes only at the prompt', async () => {
  needs('links');
  const scene = new Scene(SKILL);
  scene.write({ 'shared.md': 'Ours\n' }, scene.home);
  symlinkSync('../home/shared.md', join(scene.project, 'CLAUDE.md'));
  await expect(run(scene, { yes: true })).rejects.toThrow('outside the project');
  expect(await run(scene, {}, 'y\r')).toEqual({ status: 0, stdout: expect.stringContaining('leads out of') });
  await run(scene, { undo: true });
  expect(scene.read('shared.md', scene.home)).toBe('Ours\n');
});

test('a tool that git ignores stays out of a shared file, unless git tracks it', async () => {
  const scene = new Scene({
    ...SKILL,
    '.gitignore': '.claude/commands/\n',
    '.claude/commands/forced.md': 'x',
  }).commit();
  scene.git('add', '--force', '.claude/commands/forced.md');
  await run(scene, { yes: true });
  expect(scene.read('CLAUDE.md', scene.project)).toContain('/forced');
  scene.write({ '.claude/commands/mine.md': 'x' });
  expect(await run(scene, { check: true })).toEqual({
    status: 0,
    stdout: expect.stringContaining('git ignores them: mine'),
  });
  scene.write({ '.git/info/exclude': 'CLAUDE.md\n' });
  expect(await run(scene, { check: true })).toEqual({ status: 1, stdout: expect.stringContaining('/mine') });
});

test.each(['(1): /go', '(2): /go, /shared'])('a package may list what it inherits, but need not: %s', async (list) => {
  const scene = new Scene({
    '.claude/commands/shared.md': 'x',
    'web/.claude/commands/go.md': 'x',
    'web/CLAUDE.md': `## AVAILABLE TOOLS\n\n**Commands** ${list}\n`,
  }).commit();
  expect((await run(scene, { check: true, project: 'web' })).status).toBe(0);
});

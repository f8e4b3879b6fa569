import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lackOfRoom } from '../../src/system/errors.ts';
import { realFiles } from '../../src/system/files.ts';
import { discover, unattended } from '../support/command.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';

const failure = (code, more = {}) => Object.assign(new Error(code), { code, ...more });

test('a note is removed by its text, and a wrong text is answered with the notes', async () => {
  const scene = new Scene({ 'a.py': 'x = 1\n' });
  await unattended(scene, '--note', 'Ask first', '--note', 'Billing is frozen');
  const { stderr } = await unattended(scene, '--remove-note', ' Ask  first', '--remove-note', 'Billing');
  expect(stderr).toContain('There is no note "Billing" to remove. The notes are: "Ask first", "Billing is frozen".');
  expect(JSON.parse(scene.read('decisions.json')).notes).toEqual(['Billing is frozen']);
});

test('many exclusions that match nothing are one warning', async () => {
  const scene = new Scene({ 'a.py': 'x = 1\n' });
  const flags = Array.from({ length: 30 }, (_, at) => ['--off-limits', `absent-${at}`]).flat();
  const { stderr } = await unattended(scene, ...flags);
  expect(stderr.match(/.* nothing\..*/g)).toEqual([expect.stringContaining('and 20 more match nothing.')]);
});

test('names that end in a space are found again, and findings leave a copy on another file system', async () => {
  needs('links');
  const scene = new Scene({ 'shop /a.py': 'x = 1\n' });
  const copy = join(scene.home, 'copy ');
  const run = (...args) => discover(scene, ...args, '--workspace', scene.workspace);
  await unattended(scene, 'shop ');
  await run('make', 'packets');
  await run('make', 'copy', copy);
  const findings = join(copy, '.discover/findings');
  rmSync(findings);
  mkdirSync(findings);
  writeFileSync(join(findings, 'mine.md'), 'Found.\n');
  scene.system.files.rename = (from, to) => {
    if (from.startsWith(copy) !== to.startsWith(copy)) throw failure('EXDEV');
    realFiles.rename(from, to);
  };
  await run('make', 'copy', copy);
  const moved = readdirSync(findings).find((name) => name.startsWith('found-in-the-copy'));
  expect(readFileSync(join(findings, moved, 'mine.md'), 'utf8')).toBe('Found.\n');
  expect((await run('status', '--json')).stdout).toContain(JSON.stringify(copy));
});

test('a lack of room is told from other failures, however deep it lies', () => {
  expect(lackOfRoom(new Error('failed', { cause: failure('ENOSPC', { path: 'a', dest: 'b' }) }))).toBe(
    'Cannot write b: the disk is full. Free some space, and try again.',
  );
  expect(lackOfRoom(failure('EDQUOT'))).toContain('Cannot write: the disk quota is used up.');
  expect(lackOfRoom(new Error('fatal: write error: No space left on device'))).toContain('the disk is full');
  expect(lackOfRoom(failure('EACCES'))).toBeUndefined();
});

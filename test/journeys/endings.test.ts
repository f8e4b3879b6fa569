import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { KEY } from '../support/keys.ts';
import { needs } from '../support/platform.ts';
import { REPOSITORY, Scene } from '../support/scene.ts';
import { Terminal } from '../support/terminal.ts';
import { KILN, LANDMARKS } from '../support/wizard-steps.ts';

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('discover gaps opens the review alone, and Enter saves only the answers', async () => {
  const scene = new Scene(KILN);
  const terminal = new Terminal(scene, { args: ['gaps'] });
  await terminal.sees('0 of');
  expect(terminal.screen()).not.toContain('Dispatch ');
  terminal.press('/No tests', KEY.enter, 'd', KEY.enter);
  expect(await terminal.exitStatus).toBe(0);
  expect(JSON.parse(scene.read('decisions.json')).gaps).toEqual({ 'no-tests': 'dismissed' });
  expect(existsSync(join(scene.workspace, 'inventory.md'))).toBe(false);
});

test('a crash puts the terminal back and says so in one line', async () => {
  const scene = new Scene(KILN);
  scene.write({ 'fault.mjs': "process.on('SIGUSR2', () => { throw new Error('a made-up fault'); });" }, scene.root);
  const terminal = new Terminal(scene, {
    env: { NODE_OPTIONS: `--import=${pathToFileURL(join(scene.root, 'fault.mjs'))}` },
  });
  await terminal.sees(LANDMARKS.Consent);
  terminal.signal('SIGUSR2');
  expect(await terminal.exitStatus).toBe(1);
  await terminal.sees('a made-up fault');
  expect(terminal.screen()).not.toContain('    at ');
  expect(terminal.modes()).toEqual({ buffer: 'normal', showsCursor: true, wraps: true, bracketsPastes: false });
});

test('Ctrl-C stops a program that is still running', async () => {
  const scene = new Scene(KILN).commit();
  const pidFile = join(scene.root, 'pid');
  scene.program('git', `echo $$ > '${pidFile}.new' && mv '${pidFile}.new' '${pidFile}'\nexec sleep 50`);
  const terminal = new Terminal(scene);
  await expect.poll(() => existsSync(pidFile)).toBe(true);
  terminal.press(KEY.ctrlC);
  expect(await terminal.exitStatus).toBe(130);
  const pid = Number(scene.read('pid', scene.root));
  // Where nothing collects an ended process, it stays listed as a zombie.
  const isZombie = async () =>
    /^\s*Z/.test(
      (await promisify(execFile)('ps', ['-o', 'stat=', '-p', `${pid}`]).catch(() => ({ stdout: '' }))).stdout,
    );
  await expect.poll(async () => isAlive(pid) && !(await isZombie())).toBe(false);
  expect(existsSync(scene.workspace)).toBe(false);
});

test('runs at once all keep their exclusions, and their files agree', async () => {
  const folders = ['a/', 'b/', 'c/', 'd/'];
  const scene = new Scene(Object.fromEntries(folders.map((folder) => [`${folder}main.go`, 'package main\n'])));
  const command = [join(REPOSITORY, 'bin/discover.js'), '--yes', '--no-services', '--workspace', scene.workspace];
  const options = { cwd: scene.project, env: scene.env };
  await Promise.all(
    folders.map((folder) => promisify(execFile)(process.execPath, [...command, '--off-limits', folder], options)),
  );
  for (const name of ['decisions.json', 'inventory.json']) {
    expect(
      JSON.parse(scene.read(name))
        .exclusions.map(({ item }) => item)
        .sort(),
    ).toEqual(folders);
  }
  expect(existsSync(join(scene.workspace, 'backups'))).toBe(false);
});

test('a closed standard error loses nothing, and a current folder that is gone is named', async () => {
  needs('shell');
  const scene = new Scene(KILN).write({ 'gone/a': '' });
  const command = [
    process.execPath,
    join(REPOSITORY, 'bin/discover.js'),
    '--no-services',
    '--workspace',
    scene.workspace,
  ];
  const run = (script) =>
    promisify(execFile)('/bin/sh', ['-c', script, 'sh', ...command], { cwd: scene.project, env: scene.env });
  const running = run('exec "$@"');
  running.child.stderr?.destroy();
  expect((await running).stdout).toContain('inventory.md');
  await expect(run('cd gone && /bin/rm -r ../gone && exec "$@"')).rejects.toThrow(
    'The current folder no longer exists',
  );
});

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { whyNoSandbox } from '../../../src/hand-over/sandbox/sandbox.ts';
import { seatbelt } from '../../../src/hand-over/sandbox/seatbelt.ts';
import { realSystem } from '../../../src/system/system.ts';
import { discover, surveyed } from '../../support/command.ts';
import { REPOSITORY, Scene } from '../../support/scene.ts';

const FILES = { 'src/a.py': 'OPEN = 1\n', 'private/plans.txt': 'CLOSED\n', '.env': 'KEY=CLOSED\n' };
const isLinux = process.platform === 'linux';
const works = isLinux && !(await whyNoSandbox(realSystem(), []));
const closesPorts = works && !(await whyNoSandbox(realSystem(), [1]));

const launch = (scene, ...args) => discover(scene, 'launch', 'claude', '--workspace', scene.workspace, ...args);

async function decided(scene = new Scene(FILES).commit(), ...flags) {
  await surveyed(scene, '--off-limits', 'private/', ...flags);
  return scene.allow('env', 'bwrap');
}

/** What a script prints when it is the agent, started by the printed command. */
async function seenBy(scene, script, ...flags) {
  scene.program('claude', script);
  const { command, cwd, env } = JSON.parse((await launch(scene, '--print', '--json', ...flags)).stdout);
  return spawnSync(command[0], command.slice(1), { cwd, env: { ...scene.env, ...env }, encoding: 'utf8' }).stdout;
}

describe.skipIf(!works)('in the sandbox', () => {
  test('the agent finds nothing private anywhere, changes no original, and its findings arrive', async () => {
    const scene = new Scene(FILES).commit();
    scene.git('worktree', 'add', join(scene.root, 'second'));
    scene.write({ 'notes/private/more.txt': 'CLOSED', 'home/.cache/discover/copies/other/a': 'CLOSED' }, scene.root);
    await decided(scene, '--add', join(scene.root, 'notes'), '--off-limits', join(scene.root, 'notes/private'));
    const seen = await seenBy(
      scene,
      `cat src/a.py; grep -rh 'CLOSE[D]' ${scene.root}; git -C ${scene.project} log -p; ls ${scene.workspace}
      ls -A ${scene.home}/.local/share/discover; echo x > ${scene.project}/new; echo found > .discover/findings/a.md`,
    );
    // Of the data folder it sees only the way to its own copy.
    expect(seen).toBe('OPEN = 1\nfindings\ncopies\n');
    expect([scene.read('findings/a.md'), existsSync(join(scene.project, 'new'))]).toEqual(['found\n', false]);
  });

  test("a task's agent sees no other copy, and no base", async () => {
    const scene = await decided();
    await seenBy(scene, 'true', '--task', 'First');
    const seen = await seenBy(scene, 'ls -A .. && ls -A ../../..', '--task', 'Second');
    expect(seen).toBe('second\ncopies\n');
  });

  test('a copy in a folder of my own choice is hidden too', async () => {
    const scene = await decided();
    const other = join(scene.root, 'other');
    await discover(scene, 'make', 'copy', other, '--workspace', scene.workspace);
    expect(await seenBy(scene, `ls ${other} && ls`)).toBe('src\n');
  });

  test('a linked work tree as the target hides the main one, with the git folder', async () => {
    const scene = new Scene(FILES).commit();
    const second = join(scene.root, 'second');
    scene.git('worktree', 'add', second);
    await decided(scene, second, '--off-limits', join(second, 'private'));
    expect(await seenBy(scene, `ls -A ${scene.project}; cat src/a.py`)).toBe('OPEN = 1\n');
  });

  test('in place, what is off-limits is hidden and the rest can be edited, but not the decisions', async () => {
    const scene = new Scene({ ...FILES, 'node_modules/x/dump.sql': 'CLOSED' }).commit();
    await decided(scene, '--off-limits', '*.sql');
    const script = `grep -rh --exclude-dir=.git -e OPEN -e CLOSED .; echo edited > src/a.py
      echo x > private/new && echo written; echo x > ${scene.workspace}/decisions.json && echo written`;
    expect(await seenBy(scene, script, '--in-place')).toBe('OPEN = 1\n');
    expect(scene.read('src/a.py', scene.project)).toBe('edited\n');
  });

  test('settings and skills that are links into the target still work', async () => {
    const scene = new Scene({ ...FILES, 'kit/review/SKILL.md': 'skill\n', 'mine.json': '{}\n' }).commit();
    scene.write({ '.claude/skills/.keep': '' }, scene.home);
    symlinkSync(join(scene.project, 'kit/review'), join(scene.home, '.claude/skills/review'));
    symlinkSync(join(scene.project, 'mine.json'), join(scene.home, '.claude/settings.json'));
    await decided(scene);
    expect(await seenBy(scene, 'cd ~/.claude; cat skills/review/SKILL.md settings.json')).toBe('skill\n{}\n');
  });

  test("the agent's own folder stays writable where the target holds it", async () => {
    const scene = new Scene({ ...FILES, 'agent/state': 'mine\n' });
    scene.env.CLAUDE_CONFIG_DIR = join(scene.project, 'agent');
    await decided(scene);
    expect(await seenBy(scene, 'cd "$CLAUDE_CONFIG_DIR"; cat state; echo new > state; ls ..')).toBe('mine\nagent\n');
    expect(scene.read('agent/state', scene.project)).toBe('new\n');
  });

  test.skipIf(!closesPorts)('an off-limits port is closed, and another is not', async () => {
    const scene = new Scene(FILES);
    const ports = [await scene.listen(createServer()), await scene.listen(createServer())];
    await decided(scene, '--off-limits', `port:${ports[0]}`);
    const script = ports.map((port) => `bash -c ': </dev/tcp/127.0.0.1/${port}' && echo ${port}`).join('\n');
    expect(await seenBy(scene, script)).toBe(`${ports[1]}\n`);
  });

  test('the host of an off-limits URL leads nowhere', async () => {
    const scene = await decided(undefined, '--off-limits', 'https://wiki.example.test/plans');
    expect(await seenBy(scene, 'head -1 /etc/hosts')).toBe('255.255.255.255 wiki.example.test\n');
  });

  test('SIGTERM reaches the agent', async () => {
    const scene = (await decided()).program('claude', `trap 'exit 9' TERM; echo ready; while :; do sleep 0.05; done`);
    const args = [join(REPOSITORY, 'bin/discover.js'), 'launch', 'claude', '--workspace', scene.workspace];
    const child = spawn(process.execPath, args, { env: scene.env, stdio: ['ignore', 'pipe', 'ignore'] });
    await once(child.stdout, 'data');
    child.kill('SIGTERM');
    expect(await once(child, 'exit')).toEqual([9, null]);
  });
});

describe.skipIf(!isLinux)('where the sandbox is refused', () => {
  const refused = (files) =>
    new Scene(files).program('bwrap', 'echo "bwrap: no permission" >&2; exit 1').program('claude', 'exit 7');

  test.each([
    ['an exclusion', { 'a.py': '', 'b.py': '' }, ['--off-limits', 'b.py']],
    ['a masked secret', { 'a.py': `TOKEN = '${'ghp'}_${'k3Zq8Lw1Xv7Rt5Ym2Bn9'.repeat(2).slice(0, 36)}'` }, []],
    ['a likely secret', { 'a.py': '', '.env': 'A=1' }, []],
  ])('%s stops the launch, until I say otherwise', async (_, files, flags) => {
    const scene = refused(files);
    await surveyed(scene, ...flags);
    for (const more of [[], ['--print']])
      expect(await launch(scene, ...more)).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/no permission.*--no-sandbox/s),
      });
    expect(await launch(scene, '--no-sandbox')).toMatchObject({
      status: 7,
      stderr: expect.stringContaining('Without a sandbox'),
    });
  });

  test('with nothing to protect, the agent starts', async () => {
    const scene = refused({ 'a.py': '' });
    await surveyed(scene);
    expect((await launch(scene)).status).toBe(7);
  });
});

test('the profile for macOS keeps a path as text, and lets the inner rule come last', () => {
  const layers = [
    { kind: 'hide' as const, path: '/a "b"', isFolder: true },
    { kind: 'show' as const, path: '/a "b"/findings', isWritable: true },
  ];
  expect(seatbelt(layers, [5432])[2]).toMatch(/\(deny .*"\/a \\"b\\""\)\) \(allow .*findings.*"\*:5432"/);
});

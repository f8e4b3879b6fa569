import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { discover, surveyed } from '../../support/command.ts';
import { REPOSITORY, Scene } from '../../support/scene.ts';

const WRITE = `printf '# Rates\\n\\nIt holds the rates that the rest reads.\\n' > "$DISCOVER_OUTPUT"`;
const PATIENCE = { timeout: 20_000 };

async function project(script, surveyFlags = ['--exclude', 'git-history']) {
  const scene = new Scene({ 'a.py': 'x = 1\n', 'api.proto': 'service A {}\n' }).commit();
  await surveyed(scene, ...surveyFlags);
  scene.program('worker', `echo "$DISCOVER_PACKET" >> "$HOME/starts"\n${script}`);
  const where = ['--json', '--workspace', scene.workspace];
  const words = (...flags) => ['run', 'exec', '--yes', ...where, ...flags, '--', 'worker'];
  const run = async (...flags) => {
    const { status, stdout, stderr } = await discover(scene, ...words('--no-sandbox', ...flags));
    return { status, stderr, ...JSON.parse(stdout || '{}') };
  };
  const status = async () => JSON.parse((await discover(scene, 'status', ...where)).stdout).packets;
  const starts = () => scene.read('starts', scene.home).trim().split('\n').sort();
  return { scene, words, run, status, starts };
}

test('the output decides, and status keeps the reason for a failure', async () => {
  const { scene, run, status } = await project(
    `echo "key $MODEL_KEY"; [ "$DISCOVER_PACKET" = source ] && { echo TODO > "$DISCOVER_OUTPUT"; exit 0; }\n${WRITE}; exit 3`,
  );
  scene.env.MODEL_KEY = `made-up-${Date.now()}`;
  expect((await run()).status).toBe(1);
  const error = 'Its finding is empty or a placeholder. It said: key MASKED_SECRET';
  expect(await status()).toEqual(
    expect.arrayContaining([
      { id: 'source', state: 'failed', error },
      { id: 'protobuf', state: 'done' },
    ]),
  );
  expect(scene.read('packets/logs/source.log')).toBe('key MASKED_SECRET\n');
  expect(existsSync(join(scene.workspace, 'findings/source.md'))).toBe(false);

  cpSync(join(REPOSITORY, 'fixtures/formats/1/failures'), join(scene.workspace, 'packets/failures'), {
    recursive: true,
  });
  expect(await status()).toContainEqual({
    id: 'source',
    state: 'failed',
    error: 'Its finding is empty or a placeholder.',
  });
});

test('a refused login stops the run', async () => {
  const { run, starts } = await project('echo "Invalid API key" >&2; exit 1');
  expect(await run('--jobs', '1')).toMatchObject({ status: 1, stopped: 'fault', error: 'Invalid API key' });
  expect(starts()).toHaveLength(1);
});

test('two runs at once share the packets', async () => {
  const { run, starts } = await project(`sleep 0.5; ${WRITE}`);
  const both = await Promise.all([run('--jobs', '1'), run('--jobs', '1')]);
  expect(both.map(({ status }) => status)).toEqual([0, 0]);
  expect(starts()).toEqual(['protobuf', 'source']);
});

test('--since takes what a branch touched, and refuses an unknown ref', async () => {
  const { scene, run, starts } = await project(WRITE);
  scene.git('switch', '-c', 'work');
  scene.write({ 'a.py': 'x = 2\n', 'api.proto': 'service A {}\n' });
  await run('--since', 'main');
  expect(starts()).toEqual(['source']);
  expect(await run('--since', 'nowhere')).toMatchObject({ status: 2, stderr: expect.stringContaining('"nowhere"') });
});

test.each([
  ['SIGINT', 130, []],
  ['SIGKILL', null, []],
  ['SIGKILL', null, ['--no-sandbox']],
  [undefined, 1, ['--timeout', '3']],
])(
  '%s (status %s, with %j) leaves no grandchild and no finding, and the next run carries on',
  async (signal, code, flags) => {
    const { scene, words, run } = await project(
      `${WRITE}; [ -e "$HOME/stray.cjs" ] || exit 0
"${process.execPath}" "$HOME/stray.cjs"; sleep 60`,
      [],
    );
    // The grandchild leaves its session and its parent, and holds a connection for as long as it lives.
    const sockets = [];
    const port = await scene.listen(createServer((socket) => sockets.push(socket.resume())));
    const hold = JSON.stringify(`require('net').connect(${port}, '127.0.0.1').resume()`);
    scene.write(
      {
        'stray.cjs': `require('child_process').spawn(process.execPath, ['-e', ${hold}], { detached: true, stdio: 'ignore' }).unref()`,
      },
      scene.home,
    );
    const child = spawn(
      process.execPath,
      [join(REPOSITORY, 'bin/discover.js'), ...words('--packet', 'source', ...flags)],
      { cwd: scene.project, env: scene.env, stdio: 'ignore' },
    );
    onTestFinished(() => void child.kill());
    const exited = once(child, 'exit');
    await vi.waitUntil(() => sockets.length > 0, PATIENCE);
    if (signal) child.kill(signal);
    expect((await exited)[0]).toBe(code);
    await vi.waitUntil(() => sockets[0].closed, PATIENCE);
    expect(existsSync(join(scene.workspace, 'findings/source.md'))).toBe(false);
    rmSync(join(scene.home, 'stray.cjs'));
    expect((await run('--packet', 'source')).packets).toEqual([{ id: 'source', state: 'done' }]);
  },
);

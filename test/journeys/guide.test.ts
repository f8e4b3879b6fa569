import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY, Scene } from '../support/scene.ts';

const guide = readFileSync(join(REPOSITORY, 'docs/guide.md'), 'utf8');
const transcript = [...guide.matchAll(/^```console\r?\n(.*?)^```/gms)].map(([, block]) => block).join('');
const commands = [...transcript.matchAll(/^\$ (.*)$/gm)].map(([, command]) => command);

/** Times vary, the folder of the copies is named after the workspace's path, and editors trim the ends of lines. */
const comparable = (text) =>
  text
    .replace(/done \(.*\)/g, 'done (TIME)')
    .replace(/for-[0-9a-f]{12}/g, 'for-ID')
    .replace(/[ \r]+$/gm, '');

test('the commands of the guide print what the guide shows', () => {
  const scene = new Scene();
  scene.write({ '.gitconfig': '[user]\nname = You\nemail = you@example.test\n' }, scene.home);
  scene.program('discover', `exec "${process.execPath}" "${join(REPOSITORY, 'bin/discover.js')}" "$@"`);
  scene.program('node', `exec "${process.execPath}" "$@"`);
  // The guide puts its own stand-in ahead of these. No slip in the page may reach a real agent.
  for (const agent of ['claude', 'codex', 'gemini', 'opencode']) scene.program(agent, 'exit 1');
  // Stand-ins, so that the output is the same on a machine with no sandbox, or with a container engine.
  scene.program('bwrap', 'until [ "$1" = -- ]; do shift; done; shift; exec "$@"');
  scene.program('sandbox-exec', 'shift 2; exec "$@"');
  for (const engine of ['docker', 'podman']) scene.program(engine, 'exit 1');

  const shown = (command) => `printf '$ %s\\n' '${command.replaceAll("'", "'\\''")}'`;
  const script = ['exec 2>&1', ...commands.flatMap((command) => [shown(command), command])].join('\n');
  const { status, stdout } = spawnSync('sh', ['-ec', script], {
    cwd: REPOSITORY,
    env: { ...scene.env, PATH: [scene.bin, '/usr/bin', '/bin'].join(delimiter) },
    encoding: 'utf8',
  });

  expect(commands).toContain('discover make packets');
  expect(comparable(stdout.replaceAll(scene.home, '/home/you'))).toBe(comparable(transcript));
  expect(status).toBe(0);
});

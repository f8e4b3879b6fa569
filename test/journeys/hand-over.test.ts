import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KEY } from '../support/keys.ts';
import { Scene } from '../support/scene.ts';
import { Terminal } from '../support/terminal.ts';
import { KILN, walkTo } from '../support/wizard-steps.ts';

async function atHandOver() {
  const scene = new Scene(KILN).program('claude', 'echo "Say something"; read answer; echo "heard $answer"; exit 7');
  // Stand-ins, so that the journey is the same on a machine with no sandbox.
  scene.program('bwrap', 'until [ "$1" = -- ]; do shift; done; shift; exec "$@"');
  scene.program('sandbox-exec', 'shift 2; exec "$@"');
  const terminal = new Terminal(scene, { args: ['--off-limits', 'attic/'] });
  await walkTo(terminal, 'Hand over');
  return { scene, terminal };
}

test('Enter alone starts nothing, and says how to', async () => {
  const { terminal } = await atHandOver();
  terminal.press(KEY.enter);
  expect(await terminal.exitStatus).toBe(0);
  await terminal.sees('discover launch claude');
  expect(terminal.output).not.toContain('Say something');
});

test('I see what an agent is kept from, and it gets a clean terminal and my keys', async () => {
  const { terminal } = await atHandOver();
  terminal.press(KEY.down);
  await terminal.sees(/attic\/, \.env/);
  terminal.press(KEY.enter);
  await terminal.sees('Say something');
  expect(terminal.modes()).toEqual({ buffer: 'normal', showsCursor: true, wraps: true, bracketsPastes: false });
  terminal.press('hello', KEY.enter);
  await terminal.sees('heard hello');
  expect(await terminal.exitStatus).toBe(7);
});

test('the packets can be written from there', async () => {
  const { scene, terminal } = await atHandOver();
  // What stands above it depends on whether a sandbox works here.
  terminal.press('G', 'k');
  await terminal.sees('❯ Write the packets');
  terminal.press(KEY.enter);
  expect(await terminal.exitStatus).toBe(0);
  expect(existsSync(join(scene.workspace, 'packets/README.md'))).toBe(true);
});

test('Ctrl-C there still says what was written', async () => {
  const { terminal } = await atHandOver();
  terminal.press(KEY.ctrlC);
  expect(await terminal.exitStatus).toBe(130);
  await terminal.sees(/Wrote .*inventory\.md/s);
});

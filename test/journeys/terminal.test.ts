import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KEY } from '../support/keys.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';
import { Terminal } from '../support/terminal.ts';
import { KILN, LANDMARKS, walkTo } from '../support/wizard-steps.ts';

const RESTORED = { buffer: 'normal', showsCursor: true, wraps: true, bracketsPastes: false };
// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches escape sequences
const STYLE = /\x1b\[[1-9][\d;]*m/;

async function expectBorders(terminal: Terminal, rows: number) {
  await expect.poll(() => terminal.rightEdge().slice(1, rows + 1)).toMatch(new RegExp(`^[┐│┘┓┃┛]{${rows}}$`));
}

test('it follows the window, says when that is too small, and keeps the scrollback', async () => {
  const earlier = Array.from({ length: 70 }, (_, n) => `old line ${n}`);
  const terminal = new Terminal(new Scene(KILN), { earlier });
  await walkTo(terminal, 'Exclude');
  expect(terminal.output).toMatch(STYLE);
  terminal.press('/att');
  await terminal.sees('att▏');
  terminal.resize(50, 10);
  await terminal.sees('too small: 50×10');
  terminal.resize(130, 40);
  await expectBorders(terminal, 37);
  terminal.resize(60, 16);
  await expectBorders(terminal, 14);
  await terminal.sees('att▏');
  terminal.press(KEY.enter.repeat(4));
  await terminal.sees('What next?');
  terminal.press(KEY.enter);
  expect(await terminal.exitStatus).toBe(0);
  await expect.poll(() => terminal.modes()).toEqual(RESTORED);
  expect(terminal.lines().slice(0, earlier.length)).toEqual(earlier);
});

test('SIGTSTP hands the terminal back, and SIGCONT redraws at the size that the window has by then', async () => {
  const terminal = new Terminal(new Scene(KILN));
  await terminal.sees('❯ Continue');
  terminal.signal('SIGTSTP');
  await expect.poll(() => terminal.modes()).toEqual(RESTORED);
  terminal.resize(100, 30);
  await expect
    .poll(() => {
      terminal.signal('SIGCONT');
      return terminal.screen();
    })
    .toMatch(/┗━{98}┛/);
  terminal.press('?');
  await terminal.sees('Help: keys');
});

test('Ctrl-Z with no shell to return to leaves the wizard working', async () => {
  const terminal = new Terminal(new Scene(KILN));
  await terminal.sees('❯ Continue');
  terminal.press('\x1a');
  await expect.poll(() => terminal.output.split('\x1b[?1049h')).toHaveLength(3);
  terminal.press('?');
  await terminal.sees('Help: keys');
});

test('the wheel is set to send arrow keys, and the mouse is left to select text', async () => {
  const terminal = new Terminal(new Scene(KILN));
  await terminal.sees('❯ Continue');
  expect(terminal.output).toContain('\x1b[?1007h');
  expect(terminal.output).not.toMatch(/\[\?100[0-6]h/);
  terminal.press('\x1bOB');
  await terminal.sees(/❯ \[.\] /);
  terminal.press(KEY.ctrlC);
  await expect.poll(() => terminal.output).toContain('\x1b[?1007l');
});

test('NO_COLOR leaves no style, and the cursor still shows', async () => {
  const terminal = new Terminal(new Scene(KILN), { env: { NO_COLOR: '1' } });
  await terminal.sees('❯ Continue');
  expect(terminal.output).not.toMatch(STYLE);
});

test('it draws under CI=true', async () => {
  await walkTo(new Terminal(new Scene(KILN), { env: { CI: 'true' } }), 'Add');
});

test('wide and control characters in names neither bend a border nor reach the terminal', async () => {
  needs('odd names');
  const names = ['窯の記録'.repeat(9), '🔥🏺', '👩‍👩‍👧', 'a\x1b]0;title\x07b', 'one\ntwo\r', 'left\u202Eright'];
  const terminal = new Terminal(new Scene(Object.fromEntries(names.map((name) => [`${name}/a.go`, 'package a\n']))));
  await terminal.sees(LANDMARKS.Consent);
  await expect.poll(() => terminal.rightEdge()).toMatch(/^.┐│+┘ {3}┓┃+┛/);
  await walkTo(terminal, 'Exclude');
  await terminal.sees('窯の記録');
  await expectBorders(terminal, 21);
  for (const raw of ['\x1b]0;', '\x07', '\u202E']) expect(terminal.output).not.toContain(raw);
});

test.each([
  ['Ctrl-C', 130, (terminal: Terminal) => terminal.press(KEY.ctrlC)],
  ['SIGTERM', 143, (terminal: Terminal) => terminal.signal('SIGTERM')],
])('%s in a text field restores the terminal and writes nothing', async (_, status, stop) => {
  const scene = new Scene(KILN);
  const terminal = new Terminal(scene);
  await walkTo(terminal, 'Exclude');
  terminal.press(KEY.space, 'e');
  await terminal.sees('Why is attic/');
  expect(terminal.modes()).toEqual({ buffer: 'alternate', showsCursor: false, wraps: false, bracketsPastes: true });
  stop(terminal);
  expect(await terminal.exitStatus).toBe(status);
  await expect.poll(() => terminal.modes()).toEqual(RESTORED);
  for (const name of ['inventory.md', 'decisions.json']) expect(existsSync(join(scene.workspace, name))).toBe(false);
});

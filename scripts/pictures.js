// Walks the built wizard through a folder, and on through a run with a stand-in agent. It saves a picture of each
// screen, and all of them as an animation.
// Usage: node scripts/pictures.js TARGET OUTPUT-FOLDER [COLUMNSxROWS] [dark|light]
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { frameOf, THEMES, terminalSvg } from './terminal-svg.js';

const [target, output, size = '100x26', theme = 'dark'] = process.argv.slice(2);
if (!output) {
  console.error('Usage: node scripts/pictures.js TARGET OUTPUT-FOLDER [COLUMNSxROWS] [dark|light]');
  process.exit(2);
}

const [ENTER, DOWN, RIGHT, ESC, TAB] = ['\r', '\x1b[B', '\x1b[C', '\x1b', '\t'];
// The keys that lead to each picture, and the text that shows it has arrived. Look-ups are never agreed to.
const SHOTS = [
  { name: 'scan', keys: [], shows: /Before anything is sent/ },
  { name: 'add', keys: [ENTER, ENTER], shows: /anything else/ },
  { name: 'exclude', keys: [ENTER, 'A', ENTER, DOWN, DOWN, DOWN, DOWN, RIGHT, DOWN, ' '], shows: /Excluded \([1-9]/ },
  { name: 'gaps', keys: [ENTER, ' ', DOWN], shows: /1 of \d+ answered/ },
  { name: 'dispatch', keys: [ENTER], shows: /Dispatch mapping/ },
  { name: 'preview', keys: [RIGHT], shows: /Preview of/, isAside: true },
  { name: 'help', keys: [ESC, '?'], shows: /On this screen/, isAside: true },
  { name: 'hand-over', keys: [ESC, ENTER], shows: /What next/ },
  { name: 'agent', keys: [DOWN], shows: /It starts in/, isAside: true },
  { name: 'study', keys: [DOWN], shows: /A fresh agent/ },
  { name: 'question', keys: [ENTER], shows: /Not now/ },
  { name: 'started', keys: [DOWN, ENTER], shows: /\bRead(ing)? /, isMoving: true },
  { name: 'midway', keys: [], shows: /\b[4-9] of \d+ done/, isMoving: true },
  { name: 'board', keys: [TAB], shows: /\bRead(ing)? /, isMoving: true },
];

const [cols, rows] = size.split('x').map(Number);
const home = mkdtempSync(join(tmpdir(), 'discover-pictures-'));
const terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true });
const command = fileURLToPath(new URL('../bin/discover.js', import.meta.url));
const bin = join(home, 'bin');
mkdirSync(bin);
copyFileSync(new URL('stand-in-agent.cjs', import.meta.url), join(bin, 'claude'));
// Not the user's own PATH, so that no real agent is offered.
symlinkSync(process.execPath, join(bin, 'node'));
const env = { PATH: [bin, '/usr/bin', '/bin'].join(delimiter), HOME: home, TERM: 'xterm-256color' };
const wizard = pty.spawn(process.execPath, [command, resolve(target), '--no-web'], { cols, rows, cwd: home, env });
wizard.onData((data) => terminal.write(data));

const screen = () =>
  Array.from({ length: rows }, (_, row) => terminal.buffer.active.getLine(row).translateToString()).join('\n');

async function settleOn(pattern, isMoving) {
  for (let tries = 0, last = ''; (!isMoving && screen() !== last) || !pattern.test(last); tries++) {
    if (tries === 200) throw new Error(`The wizard never showed ${pattern}:\n${screen()}`);
    last = screen();
    await pause(300);
  }
}

try {
  mkdirSync(output, { recursive: true });
  const run = [];
  const save = (name, frames) =>
    writeFileSync(join(output, `${name}.svg`), terminalSvg(terminal, THEMES[theme], frames));
  for (const { name, keys, shows, isAside, isMoving } of SHOTS) {
    wizard.write(keys.join(''));
    await settleOn(shows, isMoving);
    const frame = frameOf(terminal, THEMES[theme]);
    save(name, [frame]);
    if (!isAside) run.push(frame);
  }
  save('run', run);
} finally {
  await new Promise((resolve) => {
    wizard.onExit(resolve);
    wizard.kill();
  });
  rmSync(home, { recursive: true, force: true });
}

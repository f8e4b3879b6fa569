import { join } from 'node:path';
import { type IPty, spawn } from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { expect, onTestFinished } from 'vitest';
import { pasted } from './keys.ts';
import { needs } from './platform.ts';
import { REPOSITORY, type Scene } from './scene.ts';

interface Options {
  args?: string[];
  columns?: number;
  rows?: number;
  env?: Record<string, string>;
  /** What the terminal shows before the command starts. */
  earlier?: string[];
}

// The emulator's own table is older than wide emoji.
function cellsOf(codePoint: number) {
  return /[\p{Emoji_Presentation}\p{Script=Han}\p{Script=Hiragana}]/u.test(String.fromCodePoint(codePoint)) ? 2 : 1;
}

/** The built command in a pseudo-terminal, in a scene's project, with look-ups and services off. */
export class Terminal {
  /** Everything that the command wrote, escapes included. */
  output = '';
  readonly exitStatus: Promise<number>;
  private readonly emulator: xterm.Terminal;
  private readonly child: IPty;

  constructor(scene: Scene, { args = [], columns = 80, rows = 24, env = {}, earlier = [] }: Options = {}) {
    needs('pty');
    this.emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    this.emulator.unicode.register({ version: 'wide', wcwidth: cellsOf, charProperties: (code) => cellsOf(code) << 1 });
    this.emulator.unicode.activeVersion = 'wide';
    this.emulator.write(earlier.map((line) => `${line}\r\n`).join(''));
    const command = [join(REPOSITORY, 'bin/discover.js'), ...args];
    const variables = Object.entries({ ...scene.env, ...env }).filter(([, value]) => value !== undefined);
    this.child = spawn(process.execPath, [...command, '--no-services', '--no-web', '--workspace', scene.workspace], {
      name: 'xterm-256color',
      cols: columns,
      rows,
      cwd: scene.project,
      env: Object.fromEntries(variables),
    });
    this.child.onData((data) => {
      this.output += data;
      this.emulator.write(data);
    });
    let isRunning = true;
    this.exitStatus = new Promise((resolve) =>
      this.child.onExit(({ exitCode }) => {
        isRunning = false;
        resolve(exitCode);
      }),
    );
    onTestFinished(async () => {
      if (isRunning) this.child.kill('SIGKILL');
      await this.exitStatus;
    });
  }

  /** Sends all the keys in one write. */
  press(...keys: string[]) {
    this.child.write(keys.join(''));
  }

  paste(text: string) {
    this.press(pasted(text.replaceAll('\n', '\r')));
  }

  resize(columns: number, rows: number) {
    this.emulator.resize(columns, rows);
    this.child.resize(columns, rows);
  }

  signal(name: string) {
    this.child.kill(name);
  }

  screen() {
    return this.lines(this.emulator.buffer.active.baseY).join('\n');
  }

  /** The screen with the scrollback above it. */
  lines(from = 0) {
    const { active } = this.emulator.buffer;
    return Array.from({ length: active.length - from }, (_, row) =>
      active.getLine(from + row)?.translateToString(true),
    );
  }

  /** The character in the last column of each row. */
  rightEdge() {
    const { buffer, rows, cols } = this.emulator;
    const cell = (row: number) => buffer.active.getLine(buffer.active.baseY + row)?.getCell(cols - 1);
    return Array.from({ length: rows }, (_, row) => cell(row)?.getChars() || ' ').join('');
  }

  sees(text: string | RegExp) {
    return expect.poll(() => this.screen()).toMatch(text);
  }

  modes() {
    return {
      buffer: this.emulator.buffer.active.type,
      showsCursor: this.output.lastIndexOf('\x1b[?25h') >= this.output.lastIndexOf('\x1b[?25l'),
      wraps: this.emulator.modes.wraparoundMode,
      bracketsPastes: this.emulator.modes.bracketedPasteMode,
    };
  }
}

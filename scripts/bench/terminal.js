import { spawn } from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { BenchError } from './sandbox.js';

const SIZE = { cols: 100, rows: 30 };
const PATIENCE = 120_000;

/** A command in a pseudo-terminal. Times are taken when its output arrives, so the emulator's work is not in them. */
export class Terminal {
  #emulator = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
  #onChange = () => undefined;
  #hasEnded = false;

  constructor(sandbox, [program, ...args]) {
    sandbox.clearWorkspace();
    this.started = performance.now();
    this.child = spawn(program, args, { name: 'xterm-256color', ...SIZE, cwd: sandbox.cwd, env: sandbox.env });
    this.child.onData((data) => {
      const arrived = performance.now();
      this.#emulator.write(data, () => this.#onChange(arrived));
    });
    /** When the command ended. */
    this.ended = new Promise((resolve) => this.child.onExit(() => resolve(performance.now())));
    this.ended.then(() =>
      this.#emulator.write('', () => {
        this.#hasEnded = true;
        this.#onChange(performance.now());
      }),
    );
  }

  screen() {
    const { active } = this.#emulator.buffer;
    const row = (_, index) => active.getLine(active.baseY + index)?.translateToString(true);
    return Array.from({ length: SIZE.rows }, row).join('\n');
  }

  /** Waits for a screen that passes the test, and gives the time at which it came. */
  until(test) {
    return new Promise((resolve, reject) => {
      const fail = () => reject(new BenchError(`The wizard did not show what was expected:\n${this.screen()}`));
      const timer = setTimeout(fail, PATIENCE).unref();
      this.#onChange = (arrived) => {
        if (test(this.screen())) resolve(arrived);
        else if (this.#hasEnded) fail();
        else return;
        clearTimeout(timer);
        this.#onChange = () => undefined;
      };
      this.#onChange(performance.now());
    });
  }

  /** Presses a key, and gives the milliseconds until the part of the screen that `read` picks has changed. */
  async press(key, read = (screen) => screen) {
    const before = read(this.screen());
    const pressed = performance.now();
    this.child.write(key);
    return (await this.until((screen) => read(screen) !== before)) - pressed;
  }

  async close() {
    if (!this.#hasEnded) this.child.kill();
    await this.ended;
  }
}

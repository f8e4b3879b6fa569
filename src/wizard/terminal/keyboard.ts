import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isUnfinishedPaste, type Keystroke, splitKeystrokes } from './keystrokes.ts';

// How long the rest of a sequence may take before Esc counts as a key, or an unfinished paste is given up.
const ESCAPE_WAIT_MS = 25;
const PASTE_WAIT_MS = 1000;
// React renders in one turn of the event loop and subscribes to input in the next; Ink holds Esc for a third.
const TURNS_PER_KEY = 4;

function isCharacter({ text, isPaste }: Keystroke): boolean {
  return !isPaste && /^\P{Cc}$/u.test(text);
}

/**
 * Stands in for Ink's input, and hands it one key at a time. Given a burst at once, Ink would run every key against the
 * same stale screen.
 */
export class Keyboard extends EventEmitter {
  readonly isTTY = true;
  private readonly waiting: Keystroke[] = [];
  private ready: string | null = null;
  private unfinished = '';
  private timer: NodeJS.Timeout | undefined;
  private isDelivering = false;

  constructor(
    private readonly input: NodeJS.ReadStream,
    private readonly isTyping: () => boolean,
    private readonly onInterrupt: () => void,
    private readonly onSuspend: () => void,
  ) {
    super();
  }

  open(): void {
    this.input.setRawMode(true).setEncoding('utf8').on('data', this.receive).on('end', this.onInterrupt).resume();
  }

  close(): void {
    clearTimeout(this.timer);
    this.waiting.length = 0;
    this.unfinished = '';
    this.input.off('data', this.receive).off('end', this.onInterrupt).pause();
    // The terminal may be gone already.
    const ignore = (): void => {};
    if (this.input.isRaw) this.input.on('error', ignore).setRawMode(false).off('error', ignore);
  }

  read(): string | null {
    const { ready } = this;
    this.ready = null;
    return ready;
  }

  // Ink switches these whenever a screen changes. The real input stays as open() left it.
  setRawMode(): void {}
  setEncoding(): void {}
  ref(): void {}
  unref(): void {}

  private readonly receive = (chunk: string): void => {
    clearTimeout(this.timer);
    const { keystrokes, rest } = splitKeystrokes(this.unfinished + chunk);
    if (keystrokes.some(({ text }) => text === '\x03') || rest.endsWith('\x03')) {
      this.onInterrupt();
      return;
    }
    if (keystrokes.some(({ text }) => text === '\x1a')) {
      this.onSuspend();
      return;
    }
    for (const keystroke of keystrokes) this.waiting.push(keystroke);
    this.unfinished = rest;
    if (rest !== '')
      this.timer = setTimeout(this.giveUpWaiting, isUnfinishedPaste(rest) ? PASTE_WAIT_MS : ESCAPE_WAIT_MS);
    void this.deliver();
  };

  private readonly giveUpWaiting = (): void => {
    if (this.unfinished === '\x1b') this.waiting.push({ text: this.unfinished, isPaste: false });
    this.unfinished = '';
    void this.deliver();
  };

  private async deliver(): Promise<void> {
    if (this.isDelivering) return;
    this.isDelivering = true;
    while (this.waiting.length > 0) {
      this.ready = this.listenerCount('readable') > 0 ? this.takeNext() : null;
      if (this.ready !== null) this.emit('readable');
      for (let turn = 0; turn < TURNS_PER_KEY; turn++) await nextTurn();
    }
    this.isDelivering = false;
  }

  private takeNext(): string | null {
    const isTyping = this.isTyping();
    const run = isTyping ? this.waiting.findIndex((keystroke) => !isCharacter(keystroke)) : 0;
    const taken = this.waiting.splice(0, run === -1 ? this.waiting.length : Math.max(run, 1));
    // Outside a field, a paste must not act as a row of commands.
    return taken[0]?.isPaste && !isTyping ? null : taken.map(({ text }) => text).join('');
  }
}

import { EventEmitter } from 'node:events';

// The alternate screen, no cursor, no wrapping at the edge, and pastes in brackets; then each of them undone.
// Mode 1007 makes the wheel send arrow keys, where mouse reports would take selecting away. Some terminals start with it
// on, so it is saved and restored.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1007s\x1b[?1007h';
const LEAVE = '\x1b[0m\x1b[?1007l\x1b[?1007r\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l';
const [BEGIN_UPDATE, END_UPDATE] = ['\x1b[?2026h', '\x1b[?2026l'];
// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches escape sequences
const STYLES = /\x1b\[[\d;]*m/g;

export interface Size {
  columns: number;
  rows: number;
}

/**
 * Stands in for Ink's output. Ink hands over whole frames, and only the lines that changed are painted, each at its own
 * position. Ink's own painter erases the user's scrollback when a frame fills the window, and draws nothing under CI.
 */
export class Screen extends EventEmitter implements Size {
  private painted: string[] = [];
  private isOpen = false;

  constructor(
    private readonly output: NodeJS.WriteStream,
    private readonly hasStyles: boolean,
  ) {
    super();
  }

  get columns(): number {
    return this.output.columns || 80;
  }

  get rows(): number {
    return this.output.rows || 24;
  }

  open(): void {
    this.isOpen = true;
    this.output.write(ENTER);
    this.output.on('resize', this.onResize);
    // After a suspension, the last frame comes back.
    const frame = this.painted.splice(0);
    if (frame.length > 0) this.paint(frame);
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.output.off('resize', this.onResize);
    this.output.write(LEAVE);
  }

  write(frame: string, done?: () => void): boolean {
    if (this.isOpen && frame !== '') this.paint((this.hasStyles ? frame : frame.replace(STYLES, '')).split('\n'));
    done?.();
    return true;
  }

  private paint(frame: string[]): void {
    const lines = Array.from({ length: this.rows }, (_, row) => frame[row] ?? '');
    const changes = lines
      .map((line, row) => (line === this.painted[row] ? '' : `\x1b[${row + 1};1H\x1b[2K${line}`))
      .join('');
    this.painted = lines;
    if (changes !== '') this.output.write(BEGIN_UPDATE + changes + END_UPDATE);
  }

  private readonly onResize = (): void => {
    this.painted = [];
    this.emit('resize');
  };
}

import { printable } from '../text/printable.ts';
import { redact } from '../text/secrets/redact.ts';

const QUIET_MS = { terminal: 300, log: 5000 };

/** Work that ends soon shows nothing. A terminal gets one line that is rewritten, and a log a line now and then. */
export function progressOn(stream: NodeJS.WriteStream): (line: string) => void {
  const pause = stream.isTTY ? QUIET_MS.terminal : QUIET_MS.log;
  let due: number | undefined;
  return (line) => {
    const now = Date.now();
    if (line === '') {
      if (stream.isTTY && due !== undefined) stream.write('\r\x1b[K');
      due = undefined;
      return;
    }
    due ??= now + pause;
    if (now < due) return;
    due = now + pause;
    const text = printable(`discover: ${redact(line)}`);
    stream.write(stream.isTTY ? `\r\x1b[K${text.slice(0, stream.columns - 1)}` : `${text}\n`);
  };
}

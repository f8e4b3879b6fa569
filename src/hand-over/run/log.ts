import { dirname } from 'node:path';
import type { Files } from '../../system/files.ts';
import type { Environment } from '../../system/programs.ts';
import { PLACEHOLDER, redact } from '../../text/secrets/redact.ts';

const MOST_BYTES = 20 * 2 ** 20;
const FLUSH_MS = 500;

/** An agent's own key need not look like one, so the values of such variables are masked as well. */
export function maskerFor(env: Environment): (text: string) => string {
  const values = Object.entries(env).flatMap(([name, value = '']) =>
    /(KEY|TOKEN|SECRET|PASSWORD)$/i.test(name) && value.length >= 8 ? value : [],
  );
  return (text) => redact(values.reduce((rest, value) => rest.replaceAll(value, PLACEHOLDER), text));
}

/** Lines are masked in batches, so that a secret of several lines is seen whole. It replaces the log of the last try. */
export function openLog(
  files: Files,
  path: string,
  mask: (text: string) => string,
): { add(line: string): void; close(): void } {
  files.makeFolder(dirname(path));
  files.remove(path);
  const file = files.openAt(path, 'create');
  let [size, pending] = [0, ''];
  const flush = (): void => {
    if (pending === '') return;
    const bytes = Buffer.from(mask(pending) + (size + pending.length >= MOST_BYTES ? 'The log is cut here.\n' : ''));
    pending = '';
    try {
      file.write(bytes, size);
    } catch {
      // A full disk is reported when the finding is written.
    }
    size += bytes.length;
  };
  const isInKey = (): boolean => pending.lastIndexOf('-----BEGIN') > pending.lastIndexOf('-----END');
  const timer = setInterval(() => isInKey() || flush(), FLUSH_MS).unref();
  return {
    add(line) {
      if (size + pending.length < MOST_BYTES) pending += `${line}\n`;
    },
    close() {
      clearInterval(timer);
      flush();
      file.close();
    },
  };
}

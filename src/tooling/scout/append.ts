import { dirname } from 'node:path';
import { Guard } from '../../file-index/guard.ts';
import { causeOf, UserError } from '../../system/errors.ts';
import type { Files } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import { decodeExactly, encodeExactly } from '../../text/exact-text.ts';

export const LARGEST_LOG = 2 ** 25;
const WRITABLE = 0o222;

export function cannotAdd(path: string, error: unknown): UserError {
  return new UserError(`Cannot add to ${path}: ${causeOf(error)}. Mend that, and try again.`);
}

/** Adds lines after the bytes that are there, all of them or none. The caller holds a lock. */
export function appendLines(files: Files, path: string, lines: string[], heading = ''): void {
  if (files.linkTarget(path)) throw new UserError(`${path} is a link. Make it a real file, and try again.`);
  try {
    const earlier = new Guard(files, dirname(path)).whole(path, LARGEST_LOG) ?? Buffer.alloc(0);
    const stats = files.stat(path);
    if (stats && (stats.mode & WRITABLE) === 0) throw new Error('it is read-only');
    const { text, encoding } = decodeExactly(earlier);
    const newline = text.includes('\r\n') ? '\r\n' : '\n';
    const lead = text === '' ? heading : text.endsWith('\n') ? '' : newline;
    const added = encodeExactly(
      lead + lines.map((line) => line + newline).join(''),
      encoding === 'latin1' ? 'utf8' : encoding,
    );
    const content = Buffer.concat([earlier, added]);
    replaceFiles(files, [{ path, content, mode: stats && stats.mode & 0o777 }]);
  } catch (error) {
    throw cannotAdd(path, error);
  }
}

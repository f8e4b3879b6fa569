// What a file's first bytes say about it.
import { attempt, type Files } from '../system/files.ts';
import type { ArchiveFormat } from './origin.ts';

/** Each with its offset. A tar comes first, as it starts with a name that may read like anything. */
const SIGNATURES: [ArchiveFormat, number, string][] = [
  ['tar', 257, 'ustar'],
  ['zip', 0, 'PK\x03\x04'],
  ['zip', 0, 'PK\x05\x06'],
  ['gzip', 0, '\x1f\x8b'],
  ['xz', 0, '\xfd7zXZ\0'],
  ['zstd', 0, '\x28\xb5\x2f\xfd'],
  ['zstd', 1, '\x2a\x4d\x18'],
  ['bzip2', 4, '1AY&SY'],
  ['deb', 0, '!<arch>\ndebian-binary'],
];
/** Many other things are a zip or compressed inside: a jar, a spreadsheet, a dump. Their endings say so, and these do not. */
const SAYS_NOTHING = /^\.?[^.]*$|\.(\d[^.]*|bin|dat|tmp|bak|old|orig|download|archive|rar|7z)$/i;

export function formatInBytes(files: Files, path: string): ArchiveFormat | undefined {
  const start = attempt(() => files.read(path, 512).bytes.toString('latin1'));
  return SIGNATURES.find(([, offset, signature]) => start?.startsWith(signature, offset))?.[0];
}

export function isUnnamedArchive(files: Files, path: string, name: string): boolean {
  return SAYS_NOTHING.test(name) && formatInBytes(files, path) !== undefined;
}

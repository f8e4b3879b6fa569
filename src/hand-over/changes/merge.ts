import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { GitError, gitText } from '../../system/git.ts';
import type { System } from '../../system/system.ts';
import { decode } from '../../text/secrets/encodings.ts';
import { areAlike, isExecutable, type Version } from './version.ts';

type Sides<Side> = [original: Side, base: Side, copy: Side];

/** Git's own merge, so that the result is the one that its users know. It takes UTF-16 for binary, so that goes as UTF-8. */
async function mergeText(system: System, scratch: string, sides: Sides<Buffer>): Promise<Buffer | undefined> {
  const { files } = system;
  const decoded = sides.map(decode);
  const isWide = typeof decoded[0]?.source === 'string';
  const roundTrips = ({ source }: (typeof decoded)[number], at: number): boolean =>
    typeof source === 'string'
      ? isWide && decoded[0]?.encode(Buffer.from(source).toString()).equals(sides[at] ?? Buffer.of()) === true
      : !isWide;
  if (decoded.some(({ isBinary }) => isBinary) || !decoded.every(roundTrips)) return undefined;
  const folder = join(scratch, randomUUID());
  try {
    files.makeFolder(folder);
    for (const [at, { source }] of decoded.entries())
      files.createFrom(join(folder, `${at}`), [Buffer.from(source)], 0o600);
    const merged = Buffer.from(await gitText(system, folder, ['merge-file', '-p', '-q', '0', '1', '2']), 'latin1');
    return isWide ? decoded[0]?.encode(merged.toString()) : merged;
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  } finally {
    files.removeTree(folder);
  }
}

/** The file with the changes of both sides, or undefined when they clash. `scratch` is a folder of ours. */
export async function mergeVersions(
  system: System,
  scratch: string,
  [original, base, copy]: Sides<Version>,
): Promise<Version | undefined> {
  if (original.isLink || base.isLink || copy.isLink) {
    if (areAlike(original, base)) return copy;
    return areAlike(copy, base) || areAlike(copy, original) ? original : undefined;
  }
  // The original keeps who may read and write it.
  const plain = original.mode & ~0o111;
  const flipped = isExecutable(copy) ? plain | ((plain & 0o444) >> 2) : plain;
  const mode = isExecutable(copy) === isExecutable(base) ? original.mode : flipped;
  let bytes: Buffer | undefined = original.bytes;
  if (bytes.equals(base.bytes)) bytes = copy.bytes;
  else if (!copy.bytes.equals(base.bytes) && !copy.bytes.equals(bytes))
    bytes = await mergeText(system, scratch, [bytes, base.bytes, copy.bytes]);
  return bytes && { bytes, mode, isLink: false };
}

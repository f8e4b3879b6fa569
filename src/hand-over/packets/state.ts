// Whether a packet's findings still hold. File times are cheap but change for no reason, so content has the last word.
import { createHash } from 'node:crypto';
import { attempt, type Files, type Stats } from '../../system/files.ts';
import type { Packet } from './packet-list.ts';

export interface Fingerprint {
  /** Digests of its files' names; of their sizes and times too; and of their content. */
  names: string;
  stamp: string;
  content?: string;
  /** The size and time of the findings, and the content that they were written about. */
  output?: string;
  basis?: string;
}

export interface PacketFile {
  path: string;
  location: string;
  size: number;
  changed: number;
}

const LARGEST_HASHED = 64 * 2 ** 20;

function digest(parts: Iterable<string | Buffer>): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part).update('\0');
  return hash.digest('hex').slice(0, 16);
}

function* contentOf(files: Files, own: PacketFile[]): Generator<string | Buffer> {
  for (const { path, location, size } of own) {
    yield `${path} ${size}`;
    yield attempt(() => files.read(location, LARGEST_HASHED).bytes) ?? '';
  }
}

/** `mayRead` is false for a target too large to read ahead of need. */
export function fingerprintOf(
  files: Files,
  own: PacketFile[],
  findings: Stats | undefined,
  earlier: Fingerprint | undefined,
  mayRead: boolean,
): { trace: Fingerprint; state: Packet['state'] } {
  const names = digest([
    own
      .map(({ path }) => path)
      .sort()
      .join('\0'),
  ]);
  const stamp = digest([names, own.map(({ size, changed }) => `${size} ${changed}`).join()]);
  const known = stamp === earlier?.stamp ? earlier.content : undefined;
  const content = known ?? (findings?.size || mayRead ? digest(contentOf(files, own)) : undefined);
  if (!findings?.size) return { trace: { names, stamp, content }, state: 'waiting' };

  const output = `${findings.size} ${findings.mtimeMs}`;
  const isAsBriefed = stamp === earlier?.stamp || content === earlier?.content;
  const wasWrittenSince = names === (earlier?.names ?? names) && own.every(({ changed }) => changed < findings.mtimeMs);
  const basis =
    output === earlier?.output ? earlier.basis : isAsBriefed || wasWrittenSince ? content : earlier?.content;
  return { trace: { names, stamp, content, output, basis }, state: basis === content ? 'done' : 'stale' };
}

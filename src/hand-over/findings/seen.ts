// What a packet's files hold now, in a form that is the same in every clone.
import { relative } from 'node:path';
import { attempt, type Files } from '../../system/files.ts';
import { forwardSlashes } from '../../target/target.ts';
import { composed } from '../../text/accents.ts';
import { isAbsolutePath } from '../../text/paths.ts';
import { DERIVED } from '../../workspace/derived/record.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type Seen, shortDigest } from './finding.ts';

export const LARGEST_HASHED = 64 * 2 ** 20;
/** Stands for the digest of a file that was not as it is now. */
export const UNKNOWN = 'unknown';

export interface Place {
  workspace: Workspace;
  /** The target's folder, with its last slash. */
  root: string;
}

export function locationOf({ root }: Place, path: string): string {
  return isAbsolutePath(path) ? path : root + path;
}

export function portableName({ workspace, root }: Place, path: string): string {
  if (!isAbsolutePath(path)) return composed(path);
  const inWorkspace = forwardSlashes(relative(workspace.folder, path));
  return composed(
    inWorkspace.startsWith(`${DERIVED}/`) ? `workspace:${inWorkspace}` : forwardSlashes(relative(root, path)),
  );
}

/** Git may check a file out with either line ending. */
export function digestOfFile(files: Files, location: string, lines?: readonly number[]): string {
  const chunk = attempt(() => files.read(location, LARGEST_HASHED));
  if (!chunk) return 'unreadable';
  const text = chunk.bytes.toString('latin1').replaceAll('\r\n', '\n');
  const part = lines
    ? text
        .split('\n', lines[1])
        .slice((lines[0] ?? 1) - 1)
        .join('\n')
    : text;
  return shortDigest(Buffer.from(chunk.size > LARGEST_HASHED ? `${part}${chunk.size}` : part, 'latin1'));
}

/** Ask before the agent gets the files, so that a change meanwhile makes its finding stale. */
export function seenNow(
  files: Files,
  place: Place,
  { row, paths, lines }: { row: string; paths: string[]; lines?: number[] | undefined },
): Seen {
  const digests = paths.map((path) => [portableName(place, path), digestOfFile(files, locationOf(place, path), lines)]);
  return { row, lines, files: Object.fromEntries(digests) };
}

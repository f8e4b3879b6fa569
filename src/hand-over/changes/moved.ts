import { dirname } from 'node:path';
import { findWorkTree } from '../../file-index/repository.ts';
import type { Masker } from '../../masks/masks.ts';
import { attempt } from '../../system/files.ts';
import { GitError, gitText } from '../../system/git.ts';
import { nameFromBytes } from '../../system/odd-names.ts';
import type { System } from '../../system/system.ts';
import { forwardSlashes } from '../../target/target.ts';
import { groupBy, unique } from '../../text/lists.ts';
import { findRenames } from './renames.ts';
import { masked } from './secrets.ts';
import { type Edit, type Spot, versionAt } from './version.ts';

/** The files that git tracks or would track there. None without git. */
async function namesIn(system: System, folder: string): Promise<string[]> {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const text = await gitText(system, folder, args).catch((error) => {
    if (error instanceof GitError) return '';
    throw error;
  });
  return unique(text.split('\0').slice(0, -1)).map((name) => nameFromBytes(Buffer.from(name, 'latin1')));
}

/**
 * By location, where the original has moved the files of these edits.
 * `newcomerAt` gives the spot of a location that the copy was never given, and that may be read.
 */
export async function movedInOriginal(
  system: System,
  masker: Masker,
  edits: readonly Edit[],
  newcomerAt: (location: string) => Spot | undefined,
): Promise<Map<string, Spot>> {
  const { files } = system;
  const gone = edits.flatMap(({ before: version, from, ...spot }) => {
    const start = from ?? spot;
    return version && !attempt(() => files.statLink(start.location)) ? { ...start, version } : [];
  });
  const folderOf = ({ location, root }: Spot): string => {
    const workTree = findWorkTree(files, dirname(location));
    return workTree && workTree.length > root.length ? `${forwardSlashes(workTree)}/` : root;
  };
  const moved = new Map<string, Spot>();
  for (const [folder, missing] of groupBy(gone, folderOf)) {
    const largest = 2 * missing.reduce((most, { version }) => Math.max(most, version.bytes.length), 0);
    const come = (await namesIn(system, folder)).flatMap((name) => {
      const spot = newcomerAt(folder + name);
      const isSmall = spot && (attempt(() => files.statLink(spot.location))?.size ?? Infinity) <= largest;
      const version = isSmall && attempt(() => masked(masker, versionAt(files, spot), spot.path));
      return version ? { path: spot.path, spot, version } : [];
    });
    for (const [from, to] of findRenames(missing, come)) moved.set(from.location, to.spot);
  }
  return moved;
}

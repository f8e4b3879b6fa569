import { dirname } from 'node:path';
import { causeOf, UserError } from '../../system/errors.ts';
import type { Files } from '../../system/files.ts';
import { nameFromBytes, pathForNode } from '../../system/odd-names.ts';
import { decode } from '../../text/secrets/encodings.ts';

export const LARGEST_FILE = 2 ** 30;

/** A file or a link, as it stands on one side. */
export interface Version {
  /** For a link, what it says. */
  bytes: Buffer;
  mode: number;
  isLink: boolean;
}

/** Where a file of the original lies. */
export interface Spot {
  /** In the inventory. */
  path: string;
  /** Absolute. */
  location: string;
  /** The target or the added folder that holds it, with a closing slash. */
  root: string;
}

/** What is to be done to one file. Both versions are masked, and a missing one means that there is no file. */
export interface Edit extends Spot {
  before: Version | undefined;
  after: Version | undefined;
  /** Where `before` lay, if the file has moved. */
  from?: Spot;
}

export function isExecutable({ mode, isLink }: Version): boolean {
  return !isLink && (mode & 0o100) !== 0;
}

/** As git sees it, for which only one bit of the mode counts. */
export function areAlike(one: Version | undefined, other: Version | undefined): boolean {
  if (!one || !other) return one === other;
  return one.isLink === other.isLink && isExecutable(one) === isExecutable(other) && one.bytes.equals(other.bytes);
}

export function linkVersion(text: string): Version {
  return { bytes: Buffer.from(pathForNode(text)), mode: 0o777, isLink: true };
}

export function linkText({ bytes }: Version): string {
  return nameFromBytes(bytes);
}

/** Undefined for a binary file. */
export function textOf(bytes: Buffer): string | undefined {
  const { source, isBinary } = decode(bytes);
  return isBinary ? undefined : source.toString();
}

/** The folders between the root and a file, outermost first. */
export function foldersAbove({ root, location }: Omit<Spot, 'path'>): string[] {
  const folders: string[] = [];
  for (let above = dirname(location); above.length > root.length; above = dirname(above)) folders.unshift(above);
  return folders;
}

/** The file or link that stands where a folder above the location should be. */
export function obstacleAbove(files: Files, spot: Omit<Spot, 'path'>): string | undefined {
  return foldersAbove(spot).find((folder) => files.statLink(folder)?.isDirectory() === false);
}

/** Follows no link below the root. Undefined when no file or link is there. */
export function versionAt(files: Files, spot: Omit<Spot, 'path'>): Version | undefined {
  const { location } = spot;
  try {
    const stats = obstacleAbove(files, spot) ? undefined : files.statLink(location);
    if (stats?.isSymbolicLink()) return linkVersion(files.readLink(location));
    const bytes = stats?.isFile() ? files.readWhole(location, LARGEST_FILE) : undefined;
    return stats && bytes && { bytes, mode: stats.mode & 0o777, isLink: false };
  } catch (error) {
    throw new UserError(`Cannot read ${location}: ${causeOf(error)}. Mend that or move it away, and try again.`);
  }
}

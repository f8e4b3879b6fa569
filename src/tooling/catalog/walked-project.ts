import { basename, dirname } from 'node:path';
import type { ArtifactPattern } from '../../agents/adapter.ts';
import type { CatalogEntry } from './artifact.ts';
import type { ArtifactOrigin } from './entry.ts';
import { readArtifactFile, readMatching } from './patterns.ts';

export const ANYWHERE = '**/';

export interface WalkedProject {
  /** Absolute paths. */
  walked: string[];
  read(from: ArtifactOrigin, place: ArtifactPattern): CatalogEntry[];
}

/** One walk finds the files of every agent's patterns that start with two stars. `except` names folders. */
export function walkProject({ finder, root }: ArtifactOrigin, patterns: string[], except: string[]): WalkedProject {
  const wanted = patterns.filter((pattern) => pattern.startsWith(ANYWHERE));
  const walked = finder.findAll(root, wanted, { skipsOutput: true, staysInTree: true, except });
  const read = (from: ArtifactOrigin, place: ArtifactPattern): CatalogEntry[] => {
    const [kind, pattern] = place;
    if (!pattern.startsWith(ANYWHERE)) return readMatching(from, place, { except });
    // Deeper down, `agents.md` and `claude.md` are pages of documentation.
    const isNamed = (file: string): boolean =>
      basename(file) === basename(pattern) ||
      (dirname(file) === root && basename(file).toLowerCase() === basename(pattern).toLowerCase());
    return walked
      .filter(isNamed)
      .flatMap((file) => readArtifactFile(kind, { ...from, isInstalled: false, file, pattern }));
  };
  return { walked, read };
}

import type fs from 'node:fs';
import fastGlob from 'fast-glob';

export interface GlobEntry {
  name: string;
  isFolder: boolean;
}

/**
 * The files beneath `folder` that match, whatever their case, as relative paths. fast-glob sees only what `list` shows
 * it: left to itself it stops at an unreadable folder, and follows a loop of links until the system refuses.
 */
export function glob(folder: string, patterns: string[], list: (folder: string) => GlobEntry[]): string[] {
  const readdirSync = (path: string): unknown[] =>
    list(path).map(({ name, isFolder }) => ({
      name,
      isFile: () => !isFolder,
      isDirectory: () => isFolder,
      isSymbolicLink: () => false,
    }));
  return fastGlob.sync(patterns, {
    cwd: folder,
    dot: true,
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
    fs: { readdirSync: readdirSync as unknown as typeof fs.readdirSync },
  });
}

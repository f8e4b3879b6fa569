import { dirname, join } from 'node:path';
import { errorCode } from './errors.ts';
import type { Files } from './files.ts';

/** Copies a tree without following its links. */
function cloneTree(files: Files, from: string, to: string): void {
  const stats = files.statLink(from);
  if (stats?.isSymbolicLink()) files.makeLink(to, files.readLink(from));
  else if (stats?.isFile()) files.clone(from, to);
  else if (stats?.isDirectory()) {
    files.addFolder(to, (stats.mode & 0o777) | 0o700);
    for (const { name } of files.list(from)) cloneTree(files, `${from}/${name}`, `${to}/${name}`);
  }
}

/** Moves to what may be another file system. It appears there whole, and only then goes from here. */
export function moveAcross(files: Files, from: string, to: string, afterCloning?: (draft: string) => void): void {
  try {
    files.rename(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    const draft = join(dirname(to), '.arriving');
    try {
      files.removeTree(draft);
      cloneTree(files, from, draft);
      afterCloning?.(draft);
      files.rename(draft, to);
    } finally {
      files.removeTree(draft);
    }
    files.removeTree(from);
  }
}

import { join } from 'node:path';
import type { Files } from '../system/files.ts';

/** Whether an absolute path is off-limits. */
export type PathTest = (absolutePath: string) => boolean;

/** Whether the path exists, and it or what it links to is off-limits. */
export function leadsOffLimits(files: Files, isOffLimits: PathTest, path: string): boolean {
  const real = files.realPath(path);
  return real !== undefined && (isOffLimits(path) || isOffLimits(real));
}

/** For code that reads fixed places and knows no boundary: what is off-limits is neither listed nor read whole. */
export function withoutOffLimits(
  files: Files,
  isOffLimits: PathTest | undefined,
  onRefused?: (path: string) => void,
): Files {
  if (!isOffLimits) return files;
  const refuses = (path: string): boolean => {
    const isRefused = leadsOffLimits(files, isOffLimits, path);
    if (isRefused) onRefused?.(path);
    return isRefused;
  };
  return {
    ...files,
    list: (folder) => (refuses(folder) ? [] : files.list(folder).filter(({ name }) => !refuses(join(folder, name)))),
    readWhole: (path, most) => {
      if (refuses(path)) throw new Error('it is off-limits');
      return files.stat(path) && files.readWhole(path, most);
    },
  };
}

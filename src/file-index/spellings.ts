import type { Files } from '../system/files.ts';
import { compositions } from '../text/accents.ts';

/** What exists at an absolute path, however its accents are composed, with the given spelling first. No folder is listed. */
export function spellingsOnDisk(files: Files, path: string): string[] {
  const exists = (candidate: string): boolean => Boolean(files.stat(candidate) ?? files.linkTarget(candidate));
  if (compositions(path).length === 1) return [path].filter(exists);
  return path
    .split(/(?<=[\\/])/)
    .reduce((ways, part) => ways.flatMap((way) => compositions(part).map((name) => way + name)).filter(exists), ['']);
}

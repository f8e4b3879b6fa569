import { words } from '../../../text/lists.ts';
import type { ManifestSource } from '../../manifest.ts';
import { folderAt } from '../../tree.ts';

export const FOR_DEVELOPMENT = /dev|test|docs?\b|lint|typing|local|\bci\b/i;

/** The normalised names in requirement lines. Options, paths and bare URLs name nothing. */
export function requirementNames(lines: readonly string[]): string[] {
  return lines.flatMap((line) => {
    const name = /^([A-Za-z\d][\w.-]*)\s*(?:$|[[(<>=!~;@#\\]|--)/.exec(line.trim())?.[1];
    return name && !/\.(whl|zip|gz)$/.test(name) ? name.toLowerCase().replace(/[-_.]+/g, '-') : [];
  });
}

/** The lists that a developer installs: the main one, and those for development and tests. */
export function requirementLists({ folder }: ManifestSource): string[] {
  const grouped = folderAt(folder, 'requirements')?.files.map(({ name }) => `requirements/${name}`) ?? [];
  const paths = [...folder.files.map(({ name }) => name), ...grouped];
  const first = (names: string): string[] =>
    words(names)
      .flatMap((name) => new RegExp(`^(requirements[-_./]${name}|${name}[-_]requirements)\\.txt$`))
      .flatMap((pattern) => paths.filter((path) => pattern.test(path)))
      .slice(0, 1);
  const main = paths.includes('requirements.txt') ? ['requirements.txt'] : first('base common main prod production');
  return [...main, ...first('dev development local'), ...first('test tests testing')];
}

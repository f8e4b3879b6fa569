import { dirname, join, posix, relative } from 'node:path';
import type { Adapter } from '../../agents/adapter.ts';
import { AGENTS } from '../../agents/agents.ts';
import { readFrontmatter } from '../../text/frontmatter.ts';
import { groupBy, unique, words } from '../../text/lists.ts';
import type { CatalogEntry } from '../catalog/artifact.ts';
import type { ArtifactFinder } from '../catalog/finder.ts';
import type { ToolingFinding } from '../catalog/finding.ts';

/** The folder that most agents read comes first, as the one to keep. */
const SKILL_FOLDERS = unique([
  '.agents/skills',
  ...Object.values<Adapter>(AGENTS).flatMap(({ loads }) => loads?.skills ?? []),
]);

const folderOf = ({ path }: CatalogEntry): string => posix.dirname(path);
const rankOf = (skill: CatalogEntry): number => SKILL_FOLDERS.indexOf(posix.dirname(folderOf(skill)));

/** The name of a file in which they differ. Spacing, a copy's own path and one agent's frontmatter fields do not count. */
function difference(finder: ArtifactFinder, kept: CatalogEntry, copy: CatalogEntry): string | undefined {
  const textOf = (file: string): string => finder.text(file).content;
  const plain = (text: string): string =>
    words(SKILL_FOLDERS.reduce((rest, folder) => rest.replaceAll(folder, ''), text)).join(' ');
  const said = ({ description, inner }: CatalogEntry): string =>
    plain(`${description} ${readFrontmatter(textOf(inner.file)).body}`);
  const refersTo = (from: CatalogEntry, to: CatalogEntry): boolean =>
    textOf(from.inner.file).includes(to.path) && !textOf(to.inner.file).includes(to.path);
  if (refersTo(copy, kept) || refersTo(kept, copy)) return undefined;
  if (said(kept) !== said(copy)) return 'SKILL.md';
  const [here, there] = [dirname(kept.inner.file), dirname(copy.inner.file)];
  const differs = (name: string): boolean =>
    name !== 'SKILL.md' &&
    finder.has(join(there, name)) &&
    plain(textOf(join(here, name))) !== plain(textOf(join(there, name)));
  const names = finder.find(here, '**/*', { staysInTree: true }).map((file) => relative(here, file));
  return names.find(differs)?.replaceAll('\\', '/');
}

/** Skills of one name in several agents' folders that no longer say the same. The catalog holds a linked one once. */
export function driftedCopies(finder: ArtifactFinder, entries: CatalogEntry[]): ToolingFinding[] {
  const skills = entries
    .filter((it) => it.kind === 'skill' && it.scope === 'project' && it.enabled && rankOf(it) >= 0)
    .sort((a, b) => rankOf(a) - rankOf(b));
  return [...groupBy(skills, (skill) => posix.basename(folderOf(skill)))].flatMap(([name, [kept, ...copies]]) =>
    copies.flatMap((copy): ToolingFinding | [] => {
      const file = difference(finder, kept, copy);
      if (!file) return [];
      const way = posix.relative(posix.dirname(folderOf(copy)), folderOf(kept));
      return {
        kind: 'drifted-copy',
        path: `${folderOf(copy)}/${file}`,
        line: 1,
        message: `This copy of the skill ${name} differs from ${folderOf(kept)}/${file}.`,
        mend: `Merge them there, and replace ${folderOf(copy)} with a link to ${way}.`,
        fails: false,
      };
    }),
  );
}

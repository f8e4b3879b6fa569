// What Claude Code reads at the start beyond its own instruction files.
import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '../../../file-index/guard.ts';
import { sum } from '../../../text/lists.ts';
import { type CatalogEntry, isActive } from '../artifact.ts';
import { type ArtifactOrigin, estimateTokens } from '../entry.ts';
import { MOST_HOPS, writtenImports } from '../imports.ts';

/** Adds each `@` import to the cost of the file that first names it. AGENTS.md counts where there is no CLAUDE.md. */
export function countInstructions(
  { finder, root, home }: ArtifactOrigin,
  entries: CatalogEntry[],
  withUser: boolean,
): void {
  const loaded = entries.filter(
    (it) => (it.kind === 'instructions' || it.kind === 'rule') && isActive(it) && it.tokens,
  );
  const counted = new Set(loaded.map(({ inner }) => finder.real(inner.file)));
  const importsOf = (file: string, text: string, hops: number): number =>
    sum(writtenImports(text), (written) => {
      const path = home && written.startsWith('~/') ? join(home, written.slice(1)) : resolve(dirname(file), written);
      // Resolving a network path would contact its host.
      if (/^[\\/]{2}/.test(written) || (!withUser && !isInside(path, root))) return 0;
      return hops < MOST_HOPS ? costOf(path, hops + 1) : 0;
    });
  const costOf = (path: string, hops: number): number => {
    if (!finder.has(path) || finder.isFolder(path) || counted.has(finder.real(path))) return 0;
    counted.add(finder.real(path));
    const { content } = finder.text(path);
    return estimateTokens(content) + importsOf(path, content, hops);
  };
  for (const entry of loaded) entry.tokens += importsOf(entry.inner.file, finder.text(entry.inner.file).content, 0);
  const isOwn = ({ scope, inner }: CatalogEntry): boolean =>
    scope === 'project' && inner.isInstalled && /^CLAUDE(\.local)?\.md$/.test(basename(inner.file));
  if (entries.some(isOwn)) return;
  for (const entry of entries)
    if (/^(\.claude\/)?AGENTS\.md$/.test(entry.path) && entry.enabled) entry.tokens = costOf(entry.inner.file, 0);
}

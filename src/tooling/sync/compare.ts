import { present, unique } from '../../text/lists.ts';
import type { CatalogEntry } from '../catalog/artifact.ts';
import { likeness, sharedCount } from '../overlap.ts';
import type { ListedKind } from './discrepancy.ts';
import { type Block, kindOf, type SectionContents } from './listing.ts';
import type { Toolset } from './toolset.ts';

function listedTools({ listings }: SectionContents, tools: Toolset, kind: ListedKind): Pick<CatalogEntry, 'group'>[] {
  const mentions = listings.filter((it) => (it.kind ?? kind) === kind).flatMap((it) => it.mentions);
  return present(mentions.map(({ name }) => tools.find(kind, name)));
}

export function missingTools(contents: SectionContents, tools: Toolset, kind: ListedKind): CatalogEntry[] {
  const listed = new Set(listedTools(contents, tools, kind));
  return tools.of(kind).filter((tool) => !listed.has(tool));
}

export function staleNames({ listings }: SectionContents, kind: ListedKind): string[] {
  const mentions = listings.filter((it) => it.kind === kind).flatMap((it) => it.mentions);
  return unique(mentions.filter(({ isKnown }) => !isKnown).map(({ name }) => name));
}

/** A kind's only label counts the project's tools. Any other counts the names under it. */
export function rightCount(contents: SectionContents, tools: Toolset, block: Block): number | undefined {
  const kind = kindOf(block);
  if (!kind) return undefined;
  const isTotal =
    block.kind && !contents.blocks.some((other) => other !== block && other.kind === kind && other.listings[0]);
  if (isTotal) return new Set([...tools.of(kind), ...listedTools(contents, tools, kind)]).size;
  return new Set(block.listings.flatMap(({ mentions }) => mentions.map(({ name }) => name))).size;
}

function features(name: string): { words: Set<string>; pairs: Set<string> } {
  const lower = name.toLowerCase();
  const letters = lower.replace(/[-_:. ]/g, '');
  const pairs = Array.from(letters.slice(1), (_, at) => letters.slice(at, at + 2));
  return { words: new Set(lower.split(/[-_:. ]+/)), pairs: new Set(pairs) };
}

/** Every old name is tried with every new one. Past this, they are reported as stale and missing. */
const MOST_RENAME_PAIRS = 100_000;

/** Pairs an old name with a new one that only adds or drops words, or is spelled nearly alike. */
export function likelyRenames(stale: readonly string[], missing: readonly CatalogEntry[]): Map<string, CatalogEntry> {
  if (missing.length === 0 || stale.length * missing.length > MOST_RENAME_PAIRS) return new Map();
  const candidates = missing.map((tool) => ({ tool, ...features(tool.name) }));
  const pairs = stale.flatMap((from) => {
    const old = features(from);
    return candidates.flatMap(({ tool, words, pairs }) => {
      const isExtended = sharedCount(old.words, words) === Math.min(old.words.size, words.size);
      const score = likeness(old.pairs, pairs);
      return (isExtended && likeness(old.words, words) > 0.6) || score >= 0.85 ? [{ from, tool, score }] : [];
    });
  });
  const renames = new Map<string, CatalogEntry>();
  const taken = new Set<CatalogEntry>();
  for (const { from, tool } of pairs.sort((a, b) => b.score - a.score)) {
    if (renames.has(from) || taken.has(tool)) continue;
    renames.set(from, tool);
    taken.add(tool);
  }
  return renames;
}

import type { CatalogEntry } from '../catalog/artifact.ts';
import { rightCount } from './compare.ts';
import type { ListedKind } from './discrepancy.ts';
import type { NamesLine, SectionContents } from './listing.ts';
import { escapedName, hasKnown, type Mention, styledName } from './names.ts';
import type { Toolset } from './toolset.ts';

export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

/** How the file is written. */
export interface WritingStyle {
  ending: string;
  isAsciiOnly: boolean;
}

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let [result, at] = ['', 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(at, edit.start) + edit.text;
    at = Math.max(at, edit.end);
  }
  return result + text.slice(at);
}

export function nameIn(
  listing: NamesLine | undefined,
  tool: CatalogEntry,
  manner: WritingStyle,
  like?: Mention,
): string {
  const plain = { open: '', close: '', sigil: tool.kind === 'command' ? '/' : '', isCode: false };
  const name = styledName(escapedName(tool.name, manner.isAsciiOnly), like ?? listing?.mentions[0] ?? plain);
  return listing?.header && !listing.row ? name.replaceAll('|', '\\|') : name;
}

export function renamings(
  { listings }: SectionContents,
  kind: ListedKind,
  renames: ReadonlyMap<string, CatalogEntry>,
  manner: WritingStyle,
): TextEdit[] {
  return listings.flatMap((listing) =>
    listing.mentions.flatMap((mention) => {
      const tool = listing.kind === kind && renames.get(mention.name);
      if (!tool) return [];
      const { start, text } = listing.line;
      const old = text.slice(mention.start, mention.end);
      // Replacing the bare name keeps its arguments and mends its link.
      const isSimple = /^[a-z\d]+([-:][a-z\d]+)+$/.test(tool.name);
      const name = isSimple
        ? old.replaceAll(mention.name, tool.name)
        : nameIn({ ...listing, row: undefined }, tool, manner, mention);
      return [{ start: start + mention.start, end: start + mention.end, text: name }];
    }),
  );
}

/** The empty lines. Of two that a removal would leave together, one goes. */
interface Blanks {
  endByStart: Map<number, number>;
  ends: Set<number>;
}

function withoutStale({ line, end, mentions, block }: NamesLine, blanks: Blanks): TextEdit[] {
  const cut = (from: number, to: number): TextEdit => ({ start: line.start + from, end: line.start + to, text: '' });
  const firstKept = mentions.findIndex(({ isKnown }) => isKnown);
  if (firstKept >= 0)
    return mentions.flatMap((mention, at) => {
      if (mention.isKnown) return [];
      return at < firstKept
        ? cut(mention.start, mentions[at + 1]?.start ?? mention.itemEnd)
        : cut(mentions[at - 1]?.itemEnd ?? mention.start, mention.itemEnd);
    });
  const keepsLabel = block.line === line && (block.kind || line.heading || block.listings.some(hasKnown));
  if (keepsLabel) return [cut(block.label?.end ?? 0, line.text.length)];
  return [{ start: line.start, end: (blanks.ends.has(line.start) && blanks.endByStart.get(end)) || end, text: '' }];
}

export function removals({ lines, listings }: SectionContents): TextEdit[] {
  const endByStart = new Map(lines.filter(({ text }) => text === '').map(({ start, next }) => [start, next]));
  const blanks = { endByStart, ends: new Set(endByStart.values()) };
  return listings
    .filter(({ kind, mentions }) => kind && mentions.some(({ isKnown }) => !isKnown))
    .flatMap((listing) => withoutStale(listing, blanks));
}

export function recounts(contents: SectionContents, tools: Toolset): TextEdit[] {
  return contents.blocks.flatMap((block) => {
    const count = block.label?.count;
    const right = count && rightCount(contents, tools, block);
    if (!count || right === undefined || right === count.value) return [];
    return [{ start: block.line.start + count.start, end: block.line.start + count.end, text: String(right) }];
  });
}

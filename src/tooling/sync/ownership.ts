import { isRemark, namesGroup, namesOtherTools } from './labels.ts';
import type { Line } from './lines.ts';
import { type Block, kindOf, RANK, type SectionContents, withAncestors } from './listing.ts';
import { hasKnown, isDistinct } from './names.ts';

/** Whether a group lists tools, unlike "Use them for:" or the Modules line. */
function isOurs({ label, kind, parent, listings, rank }: Block): boolean {
  if (kind || !parent) return true;
  const title = label?.title ?? '';
  const mentions = listings.flatMap((listing) => listing.mentions);
  if (isRemark(title)) return false;
  const isBesideKind = rank === RANK.group && parent.rank === RANK.kind;
  if (namesOtherTools(title))
    return !isBesideKind && !!kindOf(parent) && mentions.length > 0 && mentions.every(({ isKnown }) => isKnown);
  if (namesGroup(title) || hasKnown({ mentions })) return true;
  if (!label) return listings.some(({ kind }) => kind);
  if (isBesideKind || mentions.length === 0) return false;
  return label.count !== undefined || /\b(skills|agents|commands)\b/i.test(title) || mentions.every(isDistinct);
}

/** Leaves out the blocks that are not ours to change, and all that is in them. */
export function withoutForeign(lines: Line[], root: Block, blocks: Block[]): SectionContents {
  const foreign = new Set(blocks.filter((block) => !isOurs(block)));
  const isKept = (block: Block): boolean => {
    const chain = withAncestors(block);
    const upToKind = chain.slice(0, chain.findIndex(({ kind }) => kind) + 1 || undefined);
    return !upToKind.some((outer) => foreign.has(outer));
  };
  for (const block of [root, ...blocks]) block.listings = block.listings.filter((it) => isKept(it.block));
  return { lines: lines, blocks: blocks.filter(isKept), listings: root.listings };
}

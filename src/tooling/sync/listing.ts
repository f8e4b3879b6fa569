import type { ListedKind } from './discrepancy.ts';
import type { Label } from './labels.ts';
import type { Line } from './lines.ts';
import type { Mention } from './names.ts';

// A heading's rank is its level, and a bullet's grows with its indent.
export const RANK = { kind: 10, group: 11, bullet: 20, table: 1000 };

/** A label and the lines under it. */
export interface Block {
  line: Line;
  /** A table has none. */
  label?: Label;
  parent?: Block;
  /** Set on the block that names the kind, and not on its groups. */
  kind?: ListedKind;
  /** A block ends at the next label whose rank is no higher. */
  rank: number;
  end: number;
  /** Its own and its groups'. */
  listings: NamesLine[];
}

/** One line's names. */
export interface NamesLine {
  block: Block;
  /** Undefined when nothing says what they are. */
  kind?: ListedKind;
  line: Line;
  /** After the lines that describe it. */
  end: number;
  mentions: Mention[];
  /** Set when each name has a line to itself: makes another such line. */
  row?(name: string, description: string): string;
  /** The lines that a table needs above its rows. */
  header?: string[];
}

/** What the section says. */
export interface SectionContents {
  lines: Line[];
  blocks: Block[];
  listings: NamesLine[];
}

export function kindOf(block: Block | undefined): ListedKind | undefined {
  return block && (block.kind ?? kindOf(block.parent));
}

export function withAncestors(block: Block | undefined): Block[] {
  return block ? [block, ...withAncestors(block.parent)] : [];
}

import { LISTED_KINDS, type ListedKind } from './discrepancy.ts';
import { kindNamed, type Label, namesGroup, namesOtherTools, readLabel } from './labels.ts';
import { BULLET, type Line, outline, RULE } from './lines.ts';
import { type Block, kindOf, type NamesLine, RANK, type SectionContents, withAncestors } from './listing.ts';
import { hasKnown, type IsKnown, isDistinct, type NameList, readLoneName, readMention, readNames } from './names.ts';
import { withoutForeign } from './ownership.ts';
import { cellsOf, type Table, tableAt, tableRow } from './tables.ts';
import type { Toolset } from './toolset.ts';

const indentOf = ({ text }: Line): number => text.search(/\S|$/);

class SectionReader {
  private readonly blocks: Block[] = [];
  private readonly root: Block;
  private current: Block;

  constructor(
    private readonly lines: [Line, ...Line[]],
    private readonly tools: Toolset,
  ) {
    this.root = { line: lines[0], rank: 0, end: lines.at(-1)?.next ?? 0, listings: [] };
    this.current = this.root;
  }

  read(): SectionContents {
    for (let at = 1; at < this.lines.length; ) at = this.readFrom(at);
    return withoutForeign(this.lines, this.root, this.blocks);
  }

  private knows(kind: ListedKind | undefined): IsKnown {
    return (name) => (kind ? [kind] : LISTED_KINDS).some((each) => this.tools.find(each, name));
  }

  private closeFrom(rank: number, { start }: Line): void {
    for (; this.current.parent && this.current.rank >= rank; this.current = this.current.parent)
      this.current.end = start;
  }

  private open(line: Line, rank: number, label?: Label, named?: ListedKind): void {
    this.closeFrom(rank, line);
    const kind = named === kindOf(this.current) ? undefined : named;
    this.current = { line, label, kind, rank, parent: this.current, end: this.root.end, listings: [] };
    this.blocks.push(this.current);
  }

  private add(listing: Omit<NamesLine, 'block'>): void {
    const added = { kind: kindOf(this.current), ...listing, block: this.current };
    for (const block of withAncestors(this.current)) block.listings.push(added);
  }

  /** Returns the index of the first line that it did not read. */
  private readFrom(at: number): number {
    const line = this.lines[at];
    if (!line || line.isLiteral || line.text.trim() === '' || RULE.test(line.text)) return at + 1;
    const bullet = line.heading ? undefined : BULLET.exec(line.text)?.[0];
    this.closeFrom(line.heading ?? RANK.bullet + indentOf(line), line);
    const table = tableAt(this.lines, at);
    if (table) {
      this.readTable(line, table);
      return at + 2 + table.rows.length;
    }
    const from = bullet?.length ?? /^\s*(#+\s+)?/.exec(line.text)?.[0].length ?? 0;
    const label = readLabel(line.text, from);
    const isKnown = this.knows(kindOf(this.current));
    const afterIcon = from + (/^[^\p{L}\p{N} -~]+ /u.exec(line.text.slice(from))?.[0].length ?? 0);
    const names =
      readNames(line.text, afterIcon, isKnown) ??
      (bullet && this.isAmongNames(at, line) ? readLoneName(line.text, afterIcon, isKnown) : undefined);
    if (names && this.isListing(at, names, label, bullet !== undefined)) return this.readListing(at, line, names);
    const rank = line.heading ?? (bullet ? RANK.bullet + indentOf(line) : RANK.group);
    const isLabelled = label && (line.heading || bullet || label.count || /[:*_>]/.test(line.text.slice(0, label.end)));
    if (isLabelled) this.readLabelled(line, label, rank);
    else if (line.heading || line.text.trimEnd().endsWith(':'))
      this.open(line, rank, { title: line.text, titleStart: 0, end: line.text.length, rest: line.text.length });
    return at + 1;
  }

  /** Whether a bullet stands where only a name would: straight under a kind or a count, or beside another name. */
  private isAmongNames(at: number, line: Line): boolean {
    const { kind, label, listings } = this.current;
    const below = this.lines[at + 1];
    if (below && indentOf(below) > indentOf(line)) return false;
    const above = this.lines.slice(Math.max(0, at - 2), at).findLast(({ text }) => text.trim() !== '');
    const last = listings.at(-1);
    if (!last && above === this.current.line && (kind || label?.count)) return true;
    if (last?.row && last.end === line.start && indentOf(last.line) === indentOf(line)) return true;
    const bullet = below && indentOf(below) === indentOf(line) && BULLET.exec(below.text);
    return !!bullet && readMention(below.text, bullet[0].length, this.knows(kindOf(this.current)))?.isKnown === true;
  }

  private readLabelled(line: Line, label: Label, rank: number): void {
    const kind = kindNamed(label.title);
    const names = readNames(line.text, label.rest, this.knows(kind ?? kindOf(this.current)));
    const rest = line.text.slice(label.rest);
    const isProse = !names && !label.count && !line.heading && /\S\s+\S/.test(rest);
    const isPlainKind = kind && !kindOf(this.current.rank < RANK.kind ? this.current : undefined);
    if (isProse && !isPlainKind && rank === RANK.group && !rest.endsWith(':')) return;
    const outranksGroups = rank === RANK.group && (kind || namesOtherTools(label.title));
    this.open(line, outranksGroups ? RANK.kind : rank, label, isProse && !isPlainKind ? undefined : kind);
    const isWordy = names && !names.mentions.some(isDistinct) && (names.tail !== '' || rest.endsWith('.'));
    if (names && !isWordy) this.add({ line, end: line.next, mentions: names.mentions });
  }

  /** Whether a line that starts like a name is one, and not a label or a sentence. */
  private isListing(at: number, { mentions, tail }: NameList, label: Label | undefined, isBullet: boolean): boolean {
    const [line, below, first] = [this.lines[at], this.lines[at + 1], mentions[0]];
    if (!line || !first) return false;
    const isKnown = this.knows(kindOf(this.current));
    if (label && kindNamed(label.title) && (!first.isKnown || label.count || !isBullet)) return false;
    if (hasKnown({ mentions })) return isBullet || !tail || /^\s*(:|\S{1,2}\s)/.test(tail) || first.close.includes(':');
    if (label && (label.count || namesGroup(label.title) || namesOtherTools(label.title))) return false;
    if (label && hasKnown(readNames(line.text, label.rest, isKnown))) return false;
    if (line.heading) return isDistinct(first);
    if (isBullet) {
      const inner = below && indentOf(below) > indentOf(line) ? BULLET.exec(below.text) : null;
      return !(below && inner && readMention(below.text, inner[0].length, isKnown)?.isKnown);
    }
    if (tail) return isDistinct(first) && (first.isCode || first.open !== '' || first.sigil !== '');
    if (/[.:]\**\s*$/.test(line.text) || (first.open && !isDistinct(first))) return mentions.every(isDistinct);
    const above = this.lines.slice(Math.max(0, at - 2), at).findLast(({ text }) => text.trim() !== '');
    const continuesList = above === this.current.listings.at(-1)?.line && above?.text.trimEnd().endsWith(',');
    return above === this.current.line || continuesList || mentions.every(isDistinct);
  }

  private readListing(at: number, line: Line, { mentions, tail }: NameList): number {
    const isBullet = BULLET.test(line.text);
    const [first] = mentions;
    if (!first || mentions.length > 1 || !(isBullet || tail || line.heading)) {
      this.add({ line, end: line.next, mentions });
      return at + 1;
    }
    const describes = (other: Line): boolean =>
      line.heading
        ? (other.heading ?? 7) > line.heading && !RULE.test(other.text)
        : other.text.trim() === '' || (indentOf(other) > indentOf(line) && !other.heading);
    let last = at;
    for (let next = at + 1, other = this.lines[next]; other && describes(other); other = this.lines[++next])
      if (other.text.trim() !== '') last = next;
    const lead = line.text.slice(0, first.start).replace(/[^ -~\t•]+ $/, '');
    const joint = first.close.includes(':') ? ' ' : tail && (/^\s*(:|[^\w\s]{1,2})\s+/.exec(tail)?.[0] ?? ' - ');
    const row = (name: string, description: string): string =>
      lead + name + (joint && description && joint + description);
    this.add({ line, end: this.lines[last]?.next ?? line.next, mentions, row });
    return last + 1;
  }

  private readTable(head: Line, table: Table): void {
    this.open(head, RANK.table, undefined, kindOf(this.current) ? undefined : table.kind);
    const header = table.header.map(({ text }) => text);
    const outerKind = kindOf(this.current);
    const isKnown = this.knows(outerKind);
    const holdsKnown = (line: Line): number =>
      cellsOf(line).findIndex(({ text }) => hasKnown(readNames(text, 0, isKnown)));
    const found = table.rows.map(holdsKnown).find((column) => column >= 0);
    const column = table.nameColumn >= 0 ? table.nameColumn : found;
    const rowOf = (kindCell: string) => (name: string, description: string) =>
      tableRow(table.width, [
        [column ?? 0, name],
        [table.kindColumn, kindCell],
        [table.descriptionColumn, description],
      ]);
    const rule = table.header[1];
    if (rule && table.rows.length === 0 && column !== undefined)
      this.add({ line: rule, end: rule.next, mentions: [], row: rowOf(''), header });
    for (const line of table.rows) {
      const cells = cellsOf(line);
      const kindCell = cells[table.kindColumn] ?? (column === 0 || outerKind ? undefined : cells[0]);
      const rowKind = kindNamed(readLabel(kindCell?.text ?? '', 0)?.title ?? '');
      const kind = rowKind ?? outerKind;
      const cell = cells[column ?? 0];
      const names = cell && readNames(line.text.slice(0, cell.start + cell.text.length), cell.start, this.knows(kind));
      if (!names || (column === undefined && !names.mentions.every((it) => isDistinct(it) && !it.name.includes(' '))))
        continue;
      const row = names.mentions.length > 1 ? undefined : rowOf(rowKind ? (kindCell?.text ?? '') : '');
      this.add({ line, end: line.next, mentions: names.mentions, kind, row, header });
    }
    this.current.end = (table.rows.at(-1) ?? rule ?? head).next;
    this.current = this.current.parent ?? this.root;
  }
}

/** Reads the section, from its heading on. The project's tools help to tell a name from a word. */
export function readSection(section: string, tools: Toolset): SectionContents {
  const [heading, ...rest] = outline(section).lines;
  return heading ? new SectionReader([heading, ...rest], tools).read() : { lines: [], blocks: [], listings: [] };
}

import { groupBy, sortedBy } from '../../text/lists.ts';
import { escaped } from '../../text/markdown.ts';
import { capitalised } from '../../text/wording.ts';
import { type CatalogEntry, PROJECT_SPECIFIC, UNIVERSAL } from '../catalog/artifact.ts';
import { prefixOf } from '../catalog/groups.ts';
import type { ListedKind } from './discrepancy.ts';
import { nameIn, type TextEdit, type WritingStyle } from './edits.ts';
import { namesGroup } from './labels.ts';
import { BULLET, type Line, RULE } from './lines.ts';
import type { Block, NamesLine, SectionContents } from './listing.ts';
import type { Toolset } from './toolset.ts';

const MOST_DESCRIPTION = 100;

function insertion(at: number, lines: readonly string[], { ending }: WritingStyle): TextEdit {
  return { start: at, end: at, text: lines.map((line) => line + ending).join('') };
}

/** Its first sentence, as text. An unescaped `@path` would make Claude Code import that file. */
function summary({ description }: CatalogEntry, { isAsciiOnly }: WritingStyle): string {
  const [sentence = ''] = description.trim().split(/(?<=[.!?])\s|\n/);
  const isLong = sentence.length > MOST_DESCRIPTION;
  const short = isLong ? `${sentence.slice(0, MOST_DESCRIPTION).replace(/ \S*$/, '')}...` : sentence;
  return escaped(short).replace(isAsciiOnly ? /[^ -?A-~]/gu : /@/g, (character) => `&#${character.codePointAt(0)};`);
}

function groupTitle(group: string): string {
  if (group === UNIVERSAL || group === PROJECT_SPECIFIC) return capitalised(group);
  return `${capitalised(
    group
      .replace(/[^a-z\d]+/gi, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 40) || 'other',
  )}-specific`;
}

/** One tool is not worth a new group. */
function byGroup(tools: readonly CatalogEntry[], exists?: (group: string) => unknown): [string, CatalogEntry[]][] {
  const members = groupBy(tools, ({ group }) => group);
  const isWorthIt = (group: string): unknown =>
    group === PROJECT_SPECIFIC || members.get(group)?.[1] || members.get(group)?.[0].autoLoadProject || exists?.(group);
  const order = (group: string): string => (group === UNIVERSAL ? '0' : group === PROJECT_SPECIFIC ? '1' : `2${group}`);
  return sortedBy(
    groupBy(tools, ({ group }) => (isWorthIt(group) ? group : UNIVERSAL)),
    ([group]) => order(group),
  );
}

/** The label that a listing stands under, when that is a group's. */
function groupOf({ block }: NamesLine): Block | undefined {
  const labelled = block.label ? block : block.parent;
  return labelled?.label && !labelled.kind && labelled.parent?.parent && !labelled.label.title.endsWith(':')
    ? labelled
    : undefined;
}

function homeFor(group: string, listings: readonly NamesLine[], tools: Toolset): NamesLine | undefined {
  const titles = [group, groupTitle(group), ...(group === UNIVERSAL ? ['general', 'other', 'common'] : [])];
  const titleOf = (listing: NamesLine): string => groupOf(listing)?.label?.title.toLowerCase() ?? '';
  const holdsPeer = ({ kind, mentions }: NamesLine): boolean =>
    group !== UNIVERSAL && mentions.some(({ name }) => kind && tools.find(kind, name)?.group === group);
  return (
    listings.findLast((listing) => titles.some((title) => title.toLowerCase() === titleOf(listing))) ??
    listings.findLast((listing) => titleOf(listing) !== UNIVERSAL && groupOf(listing) && holdsPeer(listing)) ??
    listings.findLast((listing) => !groupOf(listing))
  );
}

/** By prefix, the last listing of the group that holds most of the names with it. */
function familyHomes(listings: readonly NamesLine[]): Map<string | undefined, NamesLine | undefined> {
  const members = listings.flatMap((listing) =>
    listing.mentions.flatMap(({ name, isKnown }) => (isKnown && prefixOf(name) ? { name, listing } : [])),
  );
  return new Map(
    [...groupBy(members, ({ name }) => prefixOf(name))].map(([prefix, family]) => {
      const [largest] = [...groupBy(family, ({ listing }) => groupOf(listing)).values()].sort(
        (a, b) => b.length - a.length,
      );
      const home = largest?.at(-1)?.listing;
      return [prefix, home && groupOf(home) ? home : undefined];
    }),
  );
}

function rowsLike(listing: NamesLine, added: readonly CatalogEntry[], manner: WritingStyle): string[] {
  const { row } = listing;
  const name = (tool: CatalogEntry): string => nameIn(listing, tool, manner);
  if (!row) return [(BULLET.exec(listing.line.text)?.[0] ?? '') + added.map(name).join(', ')];
  return added.map((tool, at) =>
    row(name(tool), summary(tool, manner)).replace(/^(\s*)(\d+)(?=[.)] )/, (_, lead, n) => lead + (Number(n) + at + 1)),
  );
}

function extended(listing: NamesLine, added: readonly CatalogEntry[], manner: WritingStyle): TextEdit {
  const { line, mentions } = listing;
  if (listing.row) return insertion(listing.end, rowsLike(listing, added, manner), manner);
  const gap = line.text.slice(mentions[0]?.itemEnd, mentions[1]?.start ?? 0);
  const separator = /^[ ,;·•|]+$/.test(gap) && gap.trim() ? gap : ', ';
  const at = line.start + (mentions.at(-1)?.itemEnd ?? line.text.length);
  return { start: at, end: at, text: added.map((tool) => separator + nameIn(listing, tool, manner)).join('') };
}

/** A label in the manner of another. Its count is mended afterwards. */
function labelLike({ line, label }: Block, title: string): string {
  if (!label) return `**${title}** (0):`;
  const lead = line.text.slice(0, label.titleStart).replace(/[^ -~\t•]+ ?/g, '');
  const close = line.text.slice(label.titleStart + label.title.length, label.end);
  return lead + title + (label.count ? close : close.replace(/ ?\(.*\)/, ''));
}

function isSpaced({ lines }: SectionContents, line: Line, step: 1 | -1): boolean {
  return lines[lines.indexOf(line) + step]?.text.trim() === '';
}

function newGroup(
  contents: SectionContents,
  like: NamesLine,
  group: string,
  added: CatalogEntry[],
  manner: WritingStyle,
): TextEdit {
  const block = groupOf(like);
  if (!block || (like.header && !like.row)) return extended(like, added, manner);
  const isAutomatic = contents.blocks.some(({ label }) => namesGroup(label?.title ?? ''));
  const title = group === UNIVERSAL && !isAutomatic ? 'Other' : groupTitle(group);
  const label = labelLike(block, title);
  const body =
    like.line === block.line
      ? [`${label} ${added.map((tool) => nameIn(like, tool, manner)).join(', ')}`]
      : [
          label,
          ...(isSpaced(contents, block.line, 1) ? [''] : []),
          ...(like.header ?? []),
          ...rowsLike(like, added, manner),
        ];
  const needsGap = !BULLET.test(block.line.text) && isSpaced(contents, block.line, -1);
  return insertion(like.end, needsGap ? ['', ...body] : body, manner);
}

/** The lines under a kind's label that has no names yet, in the manner of another kind's. */
function firstLines(
  contents: SectionContents,
  label: Line | undefined,
  added: CatalogEntry[],
  manner: WritingStyle,
): string[] {
  const names = (tools: CatalogEntry[]): string[] => tools.map((tool) => nameIn(undefined, tool, manner));
  const like = contents.listings.find(({ kind }) => kind);
  const indent = label && BULLET.test(label.text) ? `${/^\s*/.exec(label.text)?.[0]}  ` : '';
  if (like && !groupOf(like)) {
    if (!like.row) return [indent + names(added).join(', ')];
    const row = like.header || !BULLET.test(like.line.text) ? (name: string) => `${indent}- ${name}` : like.row;
    const model = like.mentions[0];
    const written = (tool: CatalogEntry): string =>
      nameIn(undefined, tool, manner, model && { ...model, sigil: tool.kind === 'command' ? '/' : '' });
    return added.map((tool) => row(written(tool), summary(tool, manner)));
  }
  return byGroup(added).map(([group, tools]) => `${indent}- ${groupTitle(group)} (0): ${names(tools).join(', ')}`);
}

function filled(contents: SectionContents, block: Block, added: CatalogEntry[], manner: WritingStyle): TextEdit[] {
  const { line, label } = block;
  const [first, second] = contents.lines.slice(contents.lines.indexOf(line) + 1);
  const isPlaceholder = (text: string): boolean => /^\W*_?(none( yet)?|n\/a|tbd)[\W_]*$/i.test(text);
  const lines = firstLines(contents, line, added, manner);
  if (label && isPlaceholder(line.text.slice(label.rest))) {
    const text = ` ${added.map((tool) => nameIn(undefined, tool, manner)).join(', ')}`;
    return [{ start: line.start + label.end, end: line.start + line.text.length, text }];
  }
  const below = first?.text.trim() === '' ? second : first;
  if (below && isPlaceholder(below.text)) return [{ ...insertion(below.start, lines, manner), end: below.next }];
  const isUnderlined = line.heading && !line.text.includes('#') && first;
  const gap = first && first.text.trim() !== '' && !BULLET.test(first.text) ? [''] : [];
  return [insertion(isUnderlined ? first.next : line.next, [...lines, ...gap], manner)];
}

function newKind(contents: SectionContents, kind: ListedKind, added: CatalogEntry[], manner: WritingStyle): TextEdit {
  const { lines, blocks } = contents;
  const title = `${capitalised(kind)}s`;
  const like = blocks.findLast((block) => block.kind && block.label);
  const limit = like?.end ?? lines.find((line, at) => at > 0 && line.heading)?.start ?? Number.POSITIVE_INFINITY;
  const last = lines.findLast(
    ({ start, text, isLiteral }) => start < limit && text.trim() !== '' && (isLiteral || !RULE.test(text)),
  );
  const isUnderlined = like?.line.heading && !like.line.text.includes('#');
  const label = like ? (isUnderlined ? '## ' : '') + labelLike(like, title) : `**${title}** (0):`;
  const isInline = like?.listings.some(({ line }) => line === like.line);
  const body = isInline
    ? [`${label} ${added.map((tool) => nameIn(undefined, tool, manner)).join(', ')}`]
    : [
        label,
        ...(like?.line.heading && isSpaced(contents, like.line, 1) ? [''] : []),
        ...firstLines(contents, like?.line, added, manner),
      ];
  const isTight = like && BULLET.test(like.line.text);
  const isFollowed = last && last !== lines.at(-1) && !isSpaced(contents, last, 1);
  return insertion(last?.next ?? 0, isTight ? body : ['', ...body, ...(isFollowed ? [''] : [])], manner);
}

/** Puts each missing tool where the section's own order would have it. */
export function additions(
  contents: SectionContents,
  tools: Toolset,
  kind: ListedKind,
  missing: CatalogEntry[],
  manner: WritingStyle,
): TextEdit[] {
  if (missing.length === 0) return [];
  const listings = contents.listings.filter((listing) => listing.kind === kind);
  const last = listings.at(-1);
  if (!last) {
    const block = contents.blocks.find((it) => it.kind === kind && it.label);
    return block ? filled(contents, block, missing, manner) : [newKind(contents, kind, missing, manner)];
  }
  const homeOf = (group: string): NamesLine | undefined => homeFor(group, listings, tools);
  const families = familyHomes(listings);
  const familyOf = ({ name, group, autoLoadProject }: CatalogEntry): NamesLine | undefined =>
    !autoLoadProject && (group === UNIVERSAL || group === prefixOf(name)) ? families.get(prefixOf(name)) : undefined;
  const others = missing.filter((tool) => !familyOf(tool));
  const homes = [
    ...missing.filter(familyOf).map((tool) => ({ home: familyOf(tool), group: tool.group, added: [tool] })),
    ...byGroup(others, homeOf).map(([group, added]) => ({ home: homeOf(group), group, added })),
  ];
  const placed = groupBy(homes, ({ home }) => home);
  const homeless = placed.get(undefined) ?? [];
  return [
    ...[...placed].flatMap(([home, groups]) =>
      home
        ? extended(
            home,
            groups.flatMap(({ added }) => added),
            manner,
          )
        : [],
    ),
    ...homeless.map(({ group, added }) => newGroup(contents, last, group, added, manner)),
  ];
}

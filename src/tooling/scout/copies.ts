import { readFrontmatter } from '../../text/frontmatter.ts';
import { groupBy, unique } from '../../text/lists.ts';
import { concreteWords, hasWeakDescription } from './descriptions.ts';
import type { Matchable } from './matching/ranking.ts';
import type { KnownTool } from './sources/known-tool.ts';
import type { ToolSources } from './sources/tool-sources.ts';

/** The copies of one skill, the nearest first. */
type Copies = [KnownTool, ...KnownTool[]];

export interface CopiesOfTool {
  nearest: KnownTool;
  /** What the matcher sees. Its id is unique, even among strangers that share a name. */
  described: Matchable;
}

/** Of the shorter description's words. */
const LEAST_SHARED = 0.25;
/** Built-in skills have common names, such as `debug`, that others use for other work. */
const LEAST_SHARED_WITH_BUILT_IN = 0.7;
const BODY_CHARACTERS = 600;

function areCopies(a: KnownTool, b: KnownTool): boolean {
  if (a.description === b.description) return true;
  // Sibling plugins often word a skill alike, apart from the one word that matters.
  if (a.plugin && b.plugin) return a.plugin === b.plugin;
  if (hasWeakDescription(a) || hasWeakDescription(b)) return true;
  const name = concreteWords(a.id);
  const [first = [], second = []] = [a, b].map(({ description }) =>
    [...concreteWords(description)].filter((word) => !name.has(word)),
  );
  const shared = first.filter((word) => second.includes(word));
  const least = a.place.type === 'built-in' ? LEAST_SHARED_WITH_BUILT_IN : LEAST_SHARED;
  return shared.length >= least * Math.min(first.length, second.length);
}

function splitStrangers(namesakes: KnownTool[]): Copies[] {
  const groups: Copies[] = [];
  for (const tool of namesakes) {
    const group = groups.find((copies) => copies.every((copy) => areCopies(copy, tool)));
    if (group) group.push(tool);
    else groups.push([tool]);
  }
  return groups;
}

/** With no good description anywhere, the start of an active skill's text says what it is for. */
function bestDescription(sources: ToolSources, copies: Copies): string {
  const [nearest] = copies;
  const [fullest] = copies
    .filter((copy) => !hasWeakDescription(copy))
    .sort((a, b) => b.description.length - a.description.length);
  if (fullest) return fullest.description;
  const text = nearest.place.type === 'active' ? markdownOf(sources, nearest) : undefined;
  if (text === undefined) return nearest.description;
  const { body } = readFrontmatter(text);
  return `${nearest.description}. ${body.slice(0, BODY_CHARACTERS).replace(/[#\s]+/g, ' ')}`.trim();
}

/** A link may lead to any file, whose text must not be shown. */
function markdownOf({ finder }: ToolSources, tool: KnownTool | undefined): string | undefined {
  const file = tool?.entry?.inner.file;
  return file && /\.md$/i.test(finder.real(file)) ? finder.text(file).content : undefined;
}

/** By the id that the matcher knows. */
export function groupCopies(sources: ToolSources, tools: KnownTool[]): Map<string, CopiesOfTool> {
  const families = [...groupBy(tools, ({ id }) => id).values()].flatMap((namesakes) =>
    splitStrangers(namesakes).map((copies, index): CopiesOfTool => {
      const [nearest] = copies;
      // Trailing spaces tell strangers apart, and add no word to the name.
      // A catalog's "that is x" means its own x, so a built-in never has the bare id.
      const isBuiltIn = nearest.place.type === 'built-in';
      const id = nearest.id + ' '.repeat(isBuiltIn ? namesakes.length : index);
      const keywords = unique(copies.flatMap((copy) => copy.keywords));
      const description = bestDescription(sources, copies);
      const onDisk = copies.find(({ entry }) => entry);
      const body = markdownOf(sources, onDisk)?.replace(/^\s*---\n.*?\n---/s, '');
      const described = { id, description, keywords, body, hasCommonName: isBuiltIn, onlyFor: nearest.onlyFor };
      return { nearest, described };
    }),
  );
  return new Map(families.map((family) => [family.described.id, family]));
}

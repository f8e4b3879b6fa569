import { countLines } from '../../text/decode.ts';
import { grouped } from '../../text/wording.ts';
import { additions } from './additions.ts';
import { likelyRenames, missingTools, rightCount, staleNames } from './compare.ts';
import { type Discrepancy, LISTED_KINDS, type ListedKind } from './discrepancy.ts';
import { applyEdits, recounts, removals, renamings, type TextEdit, type WritingStyle } from './edits.ts';
import { outline, usualEnding } from './lines.ts';
import { kindOf, type SectionContents } from './listing.ts';
import { readSection } from './read-section.ts';
import type { Toolset } from './toolset.ts';

const TITLE = /^[^a-z]*(?::\w+: )?available[ \t]+tools[^a-z(]*(?:\(.*\)[^a-z]*)?(?:\{#.*\}|<!--.*)?$/i;
const WRITING_ORDER: ListedKind[] = ['command', 'agent', 'skill'];
const MOST_ROUNDS = 4;
/** Each round reads the section up to eight times. */
const MOST_SECTION_LINES = 10_000;

interface Parts {
  before: string;
  section: string;
  after: string;
}

interface Draft {
  text: string;
  contents: SectionContents;
}

/** Of several such headings, the one in capitals that lists our kinds is ours. */
function findSection(text: string, tools: Toolset): Parts | undefined {
  if (!/available[ \t]+tools/i.test(text)) return undefined;
  const { lines, unclosed } = outline(text);
  const headings = lines.filter(({ heading }) => heading);
  const found = headings.flatMap(({ text: title, start, heading = 0 }, at) => {
    if (title.length > 200 || !TITLE.test(title)) return [];
    const next = headings.slice(at + 1, at + 1 + MOST_SECTION_LINES).find((other) => (other.heading ?? 0) <= heading);
    const end = next?.start ?? unclosed?.start ?? text.length;
    const section = text.slice(start, end);
    if (countLines(section) > MOST_SECTION_LINES)
      throw new Error(`its AVAILABLE TOOLS section is longer than ${grouped(MOST_SECTION_LINES)} lines`);
    if (/^(<{7}|>{7})( |$)/m.test(section))
      throw new Error('its AVAILABLE TOOLS section holds the markers of a merge conflict');
    const hasKinds = readSection(section, tools).blocks.some(({ kind }) => kind);
    const score = Number(hasKinds) + 2 * Number(title.includes('AVAILABLE TOOLS'));
    return [{ before: text.slice(0, start), section, after: text.slice(end), score }];
  });
  return found.sort((a, b) => b.score - a.score)[0];
}

function withNewSection(text: string, { ending, isAsciiOnly }: WritingStyle): Parts {
  const { lines, unclosed } = outline(text);
  let before = text === '' || /[\r\n]$/.test(text) ? text : text + ending;
  if (unclosed) before += unclosed.closer + ending;
  if (unclosed || lines.at(-1)?.text.trim()) before += ending;
  return { before, section: `## ${isAsciiOnly ? '' : '📚 '}AVAILABLE TOOLS${ending}`, after: '' };
}

function differences(contents: SectionContents, tools: Toolset, mended: SectionContents = contents): Discrepancy[] {
  return LISTED_KINDS.flatMap((kind): Discrepancy[] => {
    const counts = contents.blocks.flatMap((block): Discrepancy[] => {
      const { label } = block;
      if (kindOf(block) !== kind || !label?.count || label.count.value === rightCount(contents, tools, block))
        return [];
      const twin = mended.blocks.find((it) => kindOf(it) === kind && it.label?.title === label.title);
      const [documented, discovered] = [label.count.value, (twin && rightCount(mended, tools, twin)) ?? 0];
      const group = block.kind ? {} : { group: label.title };
      return documented === discovered ? [] : [{ kind, type: 'count', documented, discovered, ...group }];
    });
    const [missing, stale] = [missingTools(contents, tools, kind), staleNames(contents, kind)];
    const renames = likelyRenames(stale, missing);
    const renamed = new Set(renames.values());
    return [
      ...counts,
      ...missing.filter((tool) => !renamed.has(tool)).map(({ name }) => ({ kind, type: 'missing' as const, name })),
      ...stale.filter((name) => !renames.has(name)).map((name) => ({ kind, type: 'stale' as const, name })),
      ...[...renames].map(([from, { name }]) => ({ kind, type: 'renamed' as const, from, name })),
    ];
  });
}

/** Adds before it removes, so that a name on its way out still shows the new ones how to look. */
function mendOnce(start: Draft, tools: Toolset, manner: WritingStyle): Draft {
  const steps: ((contents: SectionContents) => TextEdit[])[] = [
    ...WRITING_ORDER.flatMap((kind) => [
      (it: SectionContents) =>
        renamings(it, kind, likelyRenames(staleNames(it, kind), missingTools(it, tools, kind)), manner),
      (it: SectionContents) => additions(it, tools, kind, missingTools(it, tools, kind), manner),
    ]),
    removals,
    (it) => recounts(it, tools),
  ];
  return steps.reduce((draft, step) => {
    const text = applyEdits(draft.text, step(draft.contents));
    return text === draft.text ? draft : { text, contents: readSection(text, tools) };
  }, start);
}

/** How the text differs from the tools, and the text with only that put right. */
export function mend(
  text: string,
  tools: Toolset,
  isAsciiOnly: boolean,
): { discrepancies: Discrepancy[]; text: string } {
  const found = findSection(text, tools);
  if (!found && tools.size === 0) return { discrepancies: [], text };
  const manner = { ending: usualEnding(found?.section ?? '') ?? usualEnding(text) ?? '\n', isAsciiOnly };
  const { before, section, after } = found ?? withNewSection(text, manner);
  const isOpenEnded = !/[\r\n]$/.test(section);
  const closed = isOpenEnded ? section + manner.ending : section;
  const original = readSection(closed, tools);
  if (differences(original, tools).length === 0) return { discrepancies: [], text };
  let draft: Draft = { text: closed, contents: original };
  for (let round = 0; round < MOST_ROUNDS; round++) {
    draft = mendOnce(draft, tools, manner);
    const { text: mended, contents } = draft;
    if (differences(contents, tools).length > 0) continue;
    const body = isOpenEnded ? mended.replace(/(\r\n?|\n)$/, '') : mended;
    return { discrepancies: differences(original, tools, contents), text: before + body + after };
  }
  throw new Error('its AVAILABLE TOOLS section has a form that cannot be changed safely');
}

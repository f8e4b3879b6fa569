import { basename } from 'node:path';
import { present, words } from '../../text/lists.ts';
import { STOP_WORDS } from '../stop-words.ts';
import type { KnownTool } from './sources/known-tool.ts';

/** Words that fit any skill. */
const VAGUE = new Set(
  words(`agent anything assist assistance assistant appropriate basic claude code command common custom deal description
    different doing etc everything fixme general generic good great handle handler handling handy help helper helpful
    helping here just kind lot make many misc miscellaneous multiple necessary need needed nice placeholder project
    provide purpose related relevant several simple skill something sometime stuff support task tbd thing todo tool
    useful user utility utilitie util variety various want whatever work working`).map(singular),
);

const PROJECT_NOUN = '(repo|repository|project|codebase|monorepo|team|company)';
const OWN_CONVENTIONS = new RegExp(
  `\\b((this|our) ${PROJECT_NOUN}|our (own |internal |house )?(conventions?|style guide)|specific to (this|our))\\b`,
  'i',
);
const QUOTED_EXAMPLE = /"[^"]*"|(?<!\w)'[^']*'(?!\w)/g;
/** A folder of such a name says nothing about which project it is. */
const COMMON_FOLDERS = new Set(
  words('api app backend client code demo docs frontend main other project repo server site src test web website work'),
);

function singular(word: string): string {
  return word.replace(/(?<=..[^s])s$/, '');
}

/** Scripts with no spaces count a word for every two characters. */
function wordsOf(text: string): string[] {
  const all = text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{1,2}|[\p{L}\p{N}]+/gu);
  return (all ?? []).filter((word) => !STOP_WORDS.has(word)).map(singular);
}

export function concreteWords(text: string): Set<string> {
  return new Set(wordsOf(text).filter((word) => !VAGUE.has(word)));
}

/** What a description lacks for Claude to pick it. Empty when it will do. */
export function shortcomings({ id, kind, description, entry }: KnownTool): string[] {
  const isAbsent = kind === 'skill' && entry?.inner.lacksDescription && !entry.inner.whenToUse;
  if (isAbsent || description === '') return ['a description in its frontmatter, with a "Use when" clause'];
  const concrete = concreteWords(description);
  const name = concreteWords(id);
  const repeatsName = [...concrete].every((word) => name.has(word));
  const isPadded = wordsOf(description).some((word) => VAGUE.has(word));
  if (concrete.size >= 2 && !(repeatsName && isPadded)) return [];
  return present([
    !/\bwhen(ever)?\b/i.test(description) && 'a "Use when" clause',
    'concrete triggers',
    !/\bNOT\b/.test(description) && 'a boundary ("NOT ...")',
  ]);
}

export function hasWeakDescription(tool: KnownTool): boolean {
  return shortcomings(tool).length > 0;
}

/** A skill is general, unless it names the project or its conventions. */
export function scopeFor(text: string, project: string): 'user' | 'project' {
  const spaced = (phrase: string): string => ` ${phrase.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ')} `;
  const name = basename(project).toLowerCase();
  const namesProject = name.length > 2 && !COMMON_FOLDERS.has(name) && spaced(text).includes(spaced(name));
  return namesProject || OWN_CONVENTIONS.test(text.replace(QUOTED_EXAMPLE, '')) ? 'project' : 'user';
}

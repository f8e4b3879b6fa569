// Rows name files by glob: `*`, `?`, `[._-]`, `[!a-z]`, `{a,b}` and, in a path, `**`. A leading `!` makes an exception.

import { compiledOnce, lazily, type Matcher } from '../text/expressions.ts';
import { present, unique } from '../text/lists.ts';
import { wildcardSources } from '../text/wildcard.ts';

/** A glob, or an expression for a naming convention that no glob can state. */
export type Pattern = string | RegExp;

export interface FileNames {
  files: readonly string[];
  ignoreCase?: boolean;
}

export type { Matcher };

export const isException = (pattern: Pattern): pattern is `!${string}` =>
  typeof pattern === 'string' && pattern[0] === '!';

/** A brace, a comma, two stars that no slash follows, or a run of git's syntax between these. */
const PART = /[{},]|\*\*(?!\/)|(?:\[[^\]]+\]|\*\*\/|\*(?!\*)|[^{},*])+/g;

/** Braces become groups, which compile faster than their spellings one by one. */
function sourceOf(glob: string): string {
  let depth = 0;
  return glob.replace(PART, (part) => {
    if (part === '{') depth++;
    if (part === '}') depth--;
    if (part === ',' && depth > 0) return '|';
    return part === '{' ? '(?:' : part === '}' ? ')' : part === '**' ? '.*' : wildcardSources(part).path;
  });
}

/** Plain names go in a set, as an expression takes longer to compile than a small survey takes to use it. */
function anyOf(patterns: readonly Pattern[], ignoreCase: boolean): Matcher {
  const plain = new Set<string>();
  const [wholes, endings, others]: [string[], string[], string[]] = [[], [], []];
  for (const pattern of patterns) {
    if (typeof pattern !== 'string') others.push(pattern.source);
    else if (!/[*?[]/.test(pattern))
      for (const name of spellings(ignoreCase ? pattern.toLowerCase() : pattern)) plain.add(name);
    // V8 finds an ending much faster than it walks a whole name up to it.
    else if (/^\*(?!\*)[^/]*$/.test(pattern)) endings.push(sourceOf(pattern.slice(1)));
    else wholes.push(sourceOf(pattern));
  }
  const sources = [
    wholes.length > 0 && `^(?:${wholes.join('|')})$`,
    endings.length > 0 && `(?:${endings.join('|')})$`,
    ...others,
  ];
  const source = present(sources).join('|');
  const expression = source ? compiledOnce(source, ignoreCase ? 'i' : '') : undefined;
  if (expression && plain.size === 0) return expression;
  return { test: (name) => plain.has(ignoreCase ? name.toLowerCase() : name) || (expression?.test(name) ?? false) };
}

function compile(patterns: readonly Pattern[], ignoreCase: boolean): Matcher {
  const wanted = anyOf(
    patterns.filter((one) => !isException(one)),
    ignoreCase,
  );
  const exceptions = patterns.filter(isException).map((glob) => glob.slice(1));
  if (exceptions.length === 0) return wanted;
  const unwanted = anyOf(exceptions, ignoreCase);
  return { test: (name) => wanted.test(name) && !unwanted.test(name) };
}

/** Compiled on first use, as a scan never reaches most rows. An expression's own flags do not count. */
export function matcher(patterns: readonly Pattern[], ignoreCase = false): Matcher {
  return lazily(() => compile(patterns, ignoreCase));
}

/** The row, able to tell whether a name is one of its files. */
export function withNames<Row extends FileNames>(row: Row): Row & { names: Matcher } {
  return { ...row, names: matcher(row.files, row.ignoreCase) };
}

/** A glob's alternatives, one by one: `a.{b,c}` gives `a.b` and `a.c`. */
export function spellings(glob: string): string[] {
  const group = glob.includes('{') && /\{([^{}]*)\}/.exec(glob);
  if (!group) return [glob];
  const [before, after] = [glob.slice(0, group.index), glob.slice(group.index + group[0].length)];
  return (group[1] ?? '').split(',').flatMap((choice) => spellings(before + choice + after));
}

export interface FileSelection {
  files?: readonly string[];
  /** Lower case and without the dot; '' is none. */
  extensions?: readonly string[];
  /** The letters that a name starts with, in lower case and with any leading dot: `dockerfile`, `.env`. */
  stems?: readonly string[];
}

/** Letters at the start of a glob that no further letter can follow. */
const STEM = /^\.?[a-z]+(?=$|[^a-z*?[]|\[[\d._-]+\])/;
const EXTENSION = /(?<=.\.)[\w-]+$/;
const FIRST_WORD = /^\.?[a-z]+/i;
const NONE: readonly never[] = [];

type Key = { stem?: string; extension?: string; spelling: string };
// A glob is indexed twice: for its detector, and again within it.
const knownKeys = new Map<string, Key[]>();

function keysOf(glob: string): Key[] {
  const keys =
    knownKeys.get(glob) ??
    spellings(glob.toLowerCase()).map((spelling) => {
      const stem = STEM.exec(spelling)?.[0];
      return { stem, extension: stem ? undefined : EXTENSION.exec(spelling)?.[0], spelling };
    });
  knownKeys.set(glob, keys);
  return keys;
}

/** Finds the few rows that a file may belong to by table look-ups, so that most files meet no glob at all. */
export class NameIndex<Row extends FileSelection> {
  private readonly byExtension = new Map<string, Row[]>();
  private readonly byStem = new Map<string, Row[]>();
  /** Those with a glob that fixes neither a stem nor an extension. */
  private readonly loose: Row[] = [];
  private readonly looseName: Matcher;

  constructor(private readonly rows: readonly Row[]) {
    const looseGlobs: string[] = [];
    for (const row of rows) {
      const file = (table: Map<string, Row[]>, key: string): void => {
        const filed = table.get(key);
        if (!filed) table.set(key, [row]);
        else if (filed.at(-1) !== row) filed.push(row);
      };
      for (const extension of row.extensions ?? []) file(this.byExtension, extension);
      for (const stem of row.stems ?? []) file(this.byStem, stem);
      for (const { stem, extension, spelling } of row.files?.filter((one) => !isException(one)).flatMap(keysOf) ?? []) {
        if (stem) file(this.byStem, stem);
        else if (extension) file(this.byExtension, extension);
        else {
          looseGlobs.push(spelling);
          this.loose.push(row);
        }
      }
    }
    this.looseName = matcher(unique(looseGlobs), true);
  }

  /** In the order of the rows. A coarse pick: the caller makes the exact check. */
  candidates({ name, extension }: { name: string; extension: string }): readonly Row[] {
    const byExtension = this.byExtension.get(extension) ?? NONE;
    const stem = FIRST_WORD.exec(name);
    const byStem = (stem && this.byStem.get(stem[0].toLowerCase())) ?? NONE;
    const loose = this.looseName.test(name) ? this.loose : NONE;
    if (byStem === NONE && loose === NONE) return byExtension;
    return unique([...byStem, ...byExtension, ...loose]).sort((a, b) => this.rows.indexOf(a) - this.rows.indexOf(b));
  }
}

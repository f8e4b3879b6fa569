import { globTokens, isText, wildcardSources } from '../text/wildcard.ts';

export interface Pattern<Value> {
  /** In gitignore syntax, without a leading `!`. */
  text: string;
  value: Value;
}

interface Rule<Value> {
  body: string;
  value: Value;
  foldersOnly: boolean;
  isAnchored: boolean;
  /** The plain text between its wildcards, longest first. Looking for it spares nearly every expression. */
  texts: string[] | undefined;
  /** Both are made when first needed, as most never are. */
  expression: RegExp | undefined;
}

function fits(rule: Rule<unknown>, path: string, name: string, isFolder: boolean): boolean {
  if (rule.foldersOnly && !isFolder) return false;
  const subject = rule.isAnchored ? path : name;
  rule.texts ??= (globTokens(rule.body) ?? [])
    .flat()
    .flatMap((token) => (isText(token) ? token.text : []))
    .sort((a, b) => b.length - a.length);
  for (const text of rule.texts) if (!subject.includes(text)) return false;
  rule.expression ??= new RegExp(`^${wildcardSources(rule.body)[rule.isAnchored ? 'path' : 'name']}$`);
  return rule.expression.test(subject);
}

const PLAIN_NAME = /^[^*?[\]\\]+$/;
const PLAIN_EXTENSION = /^\*\.[^*?[\]\\.]+$/;
const LONGEST_PATTERN = 4096;
/** An expression of more would be slower than trying the rules. */
const MOST_HINTS = 200;

/** Patterns that share a base folder. Nearly every name is turned away by three look-ups, before any rule is tried. */
export class PatternList<Value> {
  private readonly rules: Rule<Value>[] = [];
  private readonly names = new Set<string>();
  private readonly extensions = new Set<string>();
  private readonly otherNames: RegExp | undefined;

  constructor(patterns: Pattern<Value>[]) {
    const hints = new Set<string>();
    for (const { text, value } of patterns) {
      const whole = text.endsWith('/') ? text.slice(0, -1) : text;
      if (whole === '' || whole.length > LONGEST_PATTERN) continue;
      const body = whole.startsWith('/') ? whole.slice(1) : whole;
      const lastName = body.slice(body.lastIndexOf('/') + 1);
      this.rules.push({
        value,
        foldersOnly: text !== whole,
        isAnchored: whole.includes('/'),
        body,
        texts: undefined,
        expression: undefined,
      });
      if (PLAIN_NAME.test(lastName)) this.names.add(lastName);
      else if (PLAIN_EXTENSION.test(lastName)) this.extensions.add(lastName.slice(1));
      else hints.add(wildcardSources(body).hint);
    }
    if (hints.size > 0) this.otherNames = new RegExp(hints.size > MOST_HINTS ? '' : [...hints].join('|'));
  }

  /** The value of the last pattern that matches. `folder` is relative to the base, and empty or ending in a slash. */
  match(folder: string, name: string, isFolder: boolean): Value | undefined {
    if (!this.mayMatch(name)) return undefined;
    const path = folder + name;
    return this.rules.findLast((rule) => fits(rule, path, name, isFolder))?.value;
  }

  /** The values of all the patterns that match. */
  matchAll(folder: string, name: string, isFolder: boolean): Value[] {
    if (!this.mayMatch(name)) return [];
    const path = folder + name;
    return this.rules.filter((rule) => fits(rule, path, name, isFolder)).map(({ value }) => value);
  }

  mayMatch(name: string): boolean {
    if (this.names.has(name)) return true;
    if (this.extensions.size > 0 && this.extensions.has(name.slice(name.lastIndexOf('.')))) return true;
    return this.otherNames?.test(name) ?? false;
  }
}

/** Pattern lists of nested folders. The innermost list that has an answer decides. */
export class PatternStack<Value> {
  constructor(
    private readonly layers: readonly { list: PatternList<Value>; folder: string }[] = [],
    /** As git does under `core.ignorecase`. */
    private readonly foldsCase = false,
  ) {}

  /** `folder` leads from the patterns' base to the folder that this stack answers for. */
  with(patterns: Pattern<Value>[], folder = ''): PatternStack<Value> {
    if (patterns.length === 0) return this;
    const list = new PatternList(patterns.map(({ text, value }) => ({ text: this.folded(text), value })));
    return new PatternStack([{ list, folder: this.folded(folder) }, ...this.layers], this.foldsCase);
  }

  into(name: string): PatternStack<Value> {
    if (this.layers.length === 0) return this;
    const layers = this.layers.map(({ list, folder }) => ({ list, folder: `${folder}${this.folded(name)}/` }));
    return new PatternStack(layers, this.foldsCase);
  }

  /** False for nearly every name that does not match, at a fraction of the cost. */
  mayMatch(name: string): boolean {
    for (const { list } of this.layers) if (list.mayMatch(this.folded(name))) return true;
    return false;
  }

  match(name: string, isFolder: boolean): Value | undefined {
    for (const { list, folder } of this.layers) {
      const value = list.match(folder, this.folded(name), isFolder);
      if (value !== undefined) return value;
    }
    return undefined;
  }

  private folded(text: string): string {
    return this.foldsCase ? text.toLowerCase() : text;
  }
}

import { longest } from '../text/lists.ts';

export interface Sought {
  /** In git's wildcard syntax. */
  body: string;
}

interface Entry<Rule> {
  rule: Rule;
  order: number;
  /** Plain text that the folder, and the name, of every match holds. */
  inFolder: string;
  inName: string;
}

const KEY_LENGTH = 3;

/** The plain text between the wildcards of a pattern's folders, and of its last name. */
function plainPieces(body: string): { folder: string[]; name: string[] } {
  const classless = body.replace(/\[[!^]?[\w.-]+\]/g, '?');
  // Another class may hold a slash. To pass over what follows one, or an escape, only lets more through.
  const known = classless.replace(/[[\\].*/s, '');
  const nameStart = known.lastIndexOf('/') + 1;
  const pieces = (part: string): string[] => part.split(/\/?\*\*+\/?|[*?]/);
  return { folder: pieces(known.slice(0, nameStart)), name: known === classless ? pieces(known.slice(nameStart)) : [] };
}

function keysOf(text: string): string[] {
  const keys: string[] = [];
  for (let at = 0; at + KEY_LENGTH <= text.length; at++) keys.push(text.slice(at, at + KEY_LENGTH));
  return keys;
}

/** Files each rule under three letters that a matching name must hold, so that thousands cost little more than a few. */
export class Shortlist<Rule extends Sought> {
  private readonly byKey = new Map<string, Entry<Rule>[]>();
  private readonly keyless: Entry<Rule>[] = [];
  private nearby: { folder: string; keyless: Entry<Rule>[] } | undefined;

  constructor(rules: readonly Rule[]) {
    const load = (key: string): number => this.byKey.get(key)?.length ?? 0;
    rules.forEach((rule, order) => {
      const { folder, name } = plainPieces(rule.body);
      const [key] = name.flatMap(keysOf).sort((a, b) => load(a) - load(b));
      const otherPieces = name.filter((piece) => !key || !piece.includes(key));
      const entry = { rule, order, inFolder: longest(folder), inName: longest(otherPieces) };
      if (key === undefined) this.keyless.push(entry);
      else if (this.byKey.has(key)) this.byKey.get(key)?.push(entry);
      else this.byKey.set(key, [entry]);
    });
  }

  /** Those that may match, in their order. */
  for(folder: string, name: string): Rule[] {
    const isNear = ({ inFolder }: Entry<Rule>): boolean => folder.includes(inFolder);
    if (this.nearby?.folder !== folder) this.nearby = { folder, keyless: this.keyless.filter(isNear) };
    const found = [...this.nearby.keyless];
    for (const key of new Set(keysOf(name)))
      for (const entry of this.byKey.get(key) ?? [])
        if (name.includes(entry.inName) && isNear(entry)) found.push(entry);
    return found.sort((a, b) => a.order - b.order).map(({ rule }) => rule);
  }
}

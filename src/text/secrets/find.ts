import { addressRules } from './addresses.ts';
import { keywordPass } from './keywords.ts';
import { connectionPasswords, namedValues } from './named-values.ts';
import { privateKeys, wrappedSecrets } from './private-keys.ts';
import type { Rule, Span } from './spans.ts';
import { tokenRules } from './tokens.ts';

const SHORTEST_TEXT = 12;

/** `source` is text, or bytes that are read one to a character. */
type Finder = (source: string | Buffer) => Span[];

function finderOf(rules: Rule[]): Finder {
  const pass = keywordPass(rules);
  return (source) => {
    const found: Span[] = [];
    // Making text of a file costs as much as the pass, so it waits for a keyword.
    let text: string | undefined;
    pass(typeof source === 'string' ? Buffer.from(source, 'latin1') : source, (rule, at) => {
      text ??= source.toString('latin1');
      for (const span of rule.find(text, at)) found.push(span);
    });
    return joined(found);
  };
}

export function joined(found: Span[]): Span[] {
  const spans: Span[] = [];
  for (const span of found.sort((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else spans.push(span);
  }
  return spans;
}

function fullFinder(): Finder {
  const rules = [...tokenRules(), ...addressRules, namedValues, connectionPasswords, privateKeys];
  let findPlain: Finder | undefined;
  const holdsSecret = (unwrapped: string): boolean => {
    findPlain ??= finderOf(rules);
    return findPlain(unwrapped).length > 0;
  };
  return finderOf([...rules, wrappedSecrets(holdsSecret)]);
}

let find: Finder | undefined;

/** In order, and apart from one another. */
export function findSecrets(source: string | Buffer): Span[] {
  if (source.length < SHORTEST_TEXT) return [];
  find ??= fullFinder();
  return find(source);
}

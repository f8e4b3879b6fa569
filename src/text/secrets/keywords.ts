import type { Rule } from './spans.ts';

const SLOTS = 2 ** 15;
// Five bits of each of three characters, which also makes upper and lower case alike.
const slotOf = (first = 0, second = 0, third = 0): number => ((first & 31) << 10) | ((second & 31) << 5) | (third & 31);

interface Sign {
  keyword: string;
  offset: number;
  rule: Rule;
}

function startsWith(bytes: Buffer, at: number, keyword: string): boolean {
  for (let index = 0; index < keyword.length; index++)
    if (((bytes[at + index] ?? 0) | 32) !== (keyword.charCodeAt(index) | 32)) return false;
  return true;
}

/**
 * Finds all the rules' keywords in one pass that looks at every second place. That is several times faster than a
 * regular expression of them, and it is all that most text ever costs.
 */
export function keywordPass(rules: Rule[]): (bytes: Buffer, visit: (rule: Rule, at: number) => void) => void {
  const signs = new Map<number, Sign[]>();
  const isTaken = new Uint8Array(SLOTS);
  const note = (slot: number, sign: Sign): void => {
    isTaken[slot] = 1;
    signs.set(slot, [...(signs.get(slot) ?? []), sign]);
  };
  for (const rule of rules)
    for (const keyword of rule.keywords) {
      note(slotOf(...Buffer.from(keyword)), { keyword, offset: 0, rule });
      // Anything may follow a keyword of three characters.
      const endings = keyword.length > 3 ? 1 : 32;
      for (let ending = 0; ending < endings; ending++)
        note(slotOf(...Buffer.from(keyword.slice(1)), ending), { keyword, offset: 1, rule });
    }
  return (bytes, visit) => {
    for (let at = nextSign(bytes, 0, isTaken); at >= 0; at = nextSign(bytes, at + 2, isTaken))
      for (const { keyword, offset, rule } of signs.get(slotOf(bytes[at], bytes[at + 1], bytes[at + 2])) ?? [])
        if (at >= offset && startsWith(bytes, at - offset, keyword)) visit(rule, at - offset);
  };
}

function nextSign(bytes: Buffer, from: number, isTaken: Uint8Array): number {
  const end = bytes.length - 2;
  let slot = (bytes[from] as number) & 31;
  for (let at = from; at < end; at += 2) {
    slot = ((slot & 31) << 10) | (((bytes[at + 1] as number) & 31) << 5) | ((bytes[at + 2] as number) & 31);
    if (isTaken[slot] !== 0) return at;
  }
  return -1;
}

import type { Rule } from './spans.ts';

// What three characters may be: the start of a keyword, or its second to fourth.
const STARTS = 1;
const CONTINUES = 2;

/** Five bits of each of three characters, which also makes upper and lower case alike. */
function slotOf(bytes: Buffer, at: number): number {
  return (((bytes[at] ?? 0) & 31) << 10) | (((bytes[at + 1] ?? 0) & 31) << 5) | ((bytes[at + 2] ?? 0) & 31);
}

function startsWith(bytes: Buffer, at: number, keyword: string): boolean {
  for (let index = 0; index < keyword.length; index++)
    if (((bytes[at + index] ?? 0) | 32) !== (keyword.charCodeAt(index) | 32)) return false;
  return true;
}

/** The next of every second place at which, or just before which, a keyword may start. Nearly all the time goes here. */
function nextPlace(bytes: Buffer, from: number, signs: Uint8Array): number {
  const end = bytes.length - 1;
  let slot = (bytes[from] as number) & 31;
  for (let at = from; at < end; at += 2) {
    slot = ((slot & 31) << 10) | (((bytes[at + 1] as number) & 31) << 5) | ((bytes[at + 2] as number) & 31);
    const sign = signs[slot] as number;
    if (sign === 0) continue;
    if (sign & STARTS || (signs[(((bytes[at - 1] as number) & 31) << 10) | (slot >> 5)] as number) & STARTS) return at;
  }
  return -1;
}

/** Finds all the rules' keywords in one pass, which is all that most text ever costs. */
export function keywordPass(rules: Rule[]): (bytes: Buffer, visit: (rule: Rule, at: number) => void) => void {
  const signs = new Uint8Array(2 ** 15);
  const starts = new Map<number, { keyword: string; rule: Rule }[]>();
  const note = (slot: number, sign: number): void => {
    signs[slot] = (signs[slot] ?? 0) | sign;
  };
  for (const rule of rules)
    for (const keyword of rule.keywords) {
      const bytes = Buffer.from(keyword);
      const slot = slotOf(bytes, 0);
      note(slot, STARTS);
      starts.set(slot, [...(starts.get(slot) ?? []), { keyword, rule }]);
      // Anything may follow a keyword of three characters.
      for (let ending = 0; ending < (keyword.length > 3 ? 1 : 32); ending++) note(slotOf(bytes, 1) | ending, CONTINUES);
    }
  return (bytes, visit) => {
    for (let place = nextPlace(bytes, 0, signs); place >= 0; place = nextPlace(bytes, place + 2, signs))
      for (let at = Math.max(place - 1, 0); at <= place; at++) {
        const slot = slotOf(bytes, at);
        if (!((signs[slot] ?? 0) & STARTS)) continue;
        for (const { keyword, rule } of starts.get(slot) ?? []) if (startsWith(bytes, at, keyword)) visit(rule, at);
      }
  };
}

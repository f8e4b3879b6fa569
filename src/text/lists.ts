/** The same order on every machine, whatever its locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function sortedBy<T>(items: Iterable<T>, key: (item: T) => string): T[] {
  return [...items].sort((a, b) => compareText(key(a), key(b)));
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** Keeps the first item for each key. */
export function uniqueBy<T>(items: Iterable<T>, key: (item: T) => unknown): T[] {
  return [...groupBy(items, key).values()].map(([first]) => first);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function sum<T>(items: Iterable<T>, amount: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += amount(item);
  return total;
}

/** Drops what a condition left empty, as in `present([hasTests && 'tests', name])`. */
export function present<T>(items: readonly (T | false | null | undefined | '' | 0)[]): T[] {
  return items.filter((item): item is T => Boolean(item));
}

export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

export function without<Item>(items: readonly Item[], unwanted: Iterable<Item>): Item[] {
  const dropped = new Set(unwanted);
  return items.filter((item) => !dropped.has(item));
}

/** The first of the longest, or an empty text. */
export function longest(texts: readonly string[]): string {
  return texts.reduce((best, text) => (text.length > best.length ? text : best), '');
}

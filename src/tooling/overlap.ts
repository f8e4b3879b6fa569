export function sharedCount(a: Set<string>, b: Set<string>): number {
  let count = 0;
  for (const item of a) if (b.has(item)) count++;
  return count;
}

/** Dice's coefficient: 0 for nothing in common, 1 for everything. */
export const likeness = (a: Set<string>, b: Set<string>): number => (2 * sharedCount(a, b)) / (a.size + b.size || 1);

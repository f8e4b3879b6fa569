/** Remembers ids as two 32-bit hashes each. A million of them take 16 MB. */
export class IdSet {
  /** Pairs of hashes. The first of a pair is odd, so 0 marks a free place. */
  private slots = new Int32Array(2048);
  private size = 0;

  /** Whether the id is new. */
  add(id: string): boolean {
    let first = 0x811c9dc5 | 0;
    let second = id.length;
    for (let index = 0; index < id.length; index++) {
      const code = id.charCodeAt(index);
      first = Math.imul(first ^ code, 0x01000193);
      first ^= first >>> 13;
      second = Math.imul(second ^ code, 0x5bd1e995);
      second ^= second >>> 15;
    }
    if (!place(this.slots, first | 1, second)) return false;
    if (++this.size > this.slots.length * 0.375) this.grow();
    return true;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += 2) if (old[at]) place(this.slots, old[at] ?? 0, old[at + 1] ?? 0);
  }
}

function place(slots: Int32Array, first: number, second: number): boolean {
  const mask = slots.length - 1;
  let at = (second << 1) & mask;
  for (; slots[at] !== 0; at = (at + 2) & mask) if (slots[at] === first && slots[at + 1] === second) return false;
  slots[at] = first;
  slots[at + 1] = second;
  return true;
}

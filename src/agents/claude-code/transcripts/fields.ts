const QUOTE = 0x22;
const ZERO = 0x30;
const LETTER_Z = 0x5a;
const ISO_TIME = '"2026-01-05T10:00:00.000Z"';
const LONGEST_TEXT = 8192;
const REMEMBERED_TEXTS = 8;

/** Where a member's value lies in the current line. It is decoded only when it is asked for. */
export class Field {
  readonly key: Buffer;
  /** The members to look for inside it. */
  readonly members: FieldTable | undefined;
  /** Both stay from an earlier line when the current one lacks the member. */
  from = -1;
  to = -1;
  /** The number of the line in which it was last seen. */
  line = -1;
  private readonly recent: { spelling: Buffer; text: string | undefined }[] = [];
  private day = { spelling: Buffer.from('"1970-01-01'), start: 0 };

  constructor(key: string, members?: Field[]) {
    this.key = Buffer.from(key);
    this.members = members && new FieldTable(members);
  }

  /** Most values repeat from line to line, so the last few are remembered. */
  text(bytes: Buffer): string | undefined {
    const { from, to, recent } = this;
    for (const { spelling, text } of recent)
      if (spelling.length === to - from && holds(bytes, from, spelling)) return text;
    if (to - from > LONGEST_TEXT) return undefined;
    const value: unknown = JSON.parse(bytes.toString('utf8', from, to));
    const text = typeof value === 'string' ? value : undefined;
    if (recent.unshift({ spelling: Buffer.from(bytes.subarray(from, to)), text }) > REMEMBERED_TEXTS) recent.pop();
    return text;
  }

  /** In milliseconds, or 0. Nearly every line has a time, so the usual spelling is read without decoding it. */
  time(bytes: Buffer): number {
    const { from, to } = this;
    if (to - from !== ISO_TIME.length || bytes[from] !== QUOTE || bytes[to - 2] !== LETTER_Z)
      return Date.parse(this.text(bytes) ?? '') || 0;
    if (!holds(bytes, from, this.day.spelling)) {
      const spelling = Buffer.from(bytes.subarray(from, from + this.day.spelling.length));
      this.day = { spelling, start: Date.parse(spelling.toString('latin1', 1)) };
    }
    const seconds = digits(bytes, from + 12, 2) * 3600 + digits(bytes, from + 15, 2) * 60 + digits(bytes, from + 18, 2);
    return this.day.start + seconds * 1000 + digits(bytes, from + 21, 3) || 0;
  }
}

/** Finds a field by the bytes of its key. The keys must differ in their length or first letter. */
export class FieldTable {
  private readonly slots: (Field | undefined)[] = Array.from({ length: 512 }, () => undefined);

  constructor(fields: Field[]) {
    for (const field of fields) this.slots[slotOf(field.key, 0, field.key.length)] = field;
  }

  find(bytes: Buffer, from: number, to: number): Field | undefined {
    const field = this.slots[slotOf(bytes, from, to)];
    return field !== undefined && field.key.length === to - from && holds(bytes, from, field.key) ? field : undefined;
  }
}

function slotOf(bytes: Buffer, from: number, to: number): number {
  return (((to - from) & 15) << 5) | ((bytes[from] ?? 0) & 31);
}

function digits(bytes: Buffer, from: number, count: number): number {
  let value = 0;
  for (let at = from; at < from + count; at++) {
    const digit = (bytes[at] ?? 0) - ZERO;
    if (digit < 0 || digit > 9) return Number.NaN;
    value = value * 10 + digit;
  }
  return value;
}

/** For a few bytes, a loop is quicker than a call into Node. */
export function holds(bytes: Buffer, at: number, wanted: Buffer): boolean {
  for (let index = 0; index < wanted.length; index++) if (bytes[at + index] !== wanted[index]) return false;
  return true;
}

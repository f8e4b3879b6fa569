import { Field, FieldTable, holds } from './fields.ts';

const SPACE = 0x20;
const BACKSLASH = 0x5c;
const OPEN_BRACE = 0x7b;

/** By byte: what white space, numbers and the three literals are made of. */
const FITS_OUTSIDE_STRINGS = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(' \t\r0123456789+-.Etruefalsenull'.includes(String.fromCharCode(byte))),
);

const BYTE_ORDER_MARK = Buffer.from('\uFEFF');
const TOOL_USE = Buffer.from('tool_use');
const IS_ERROR = Buffer.from('is_error');
const COMMAND = Buffer.from('command');
const COMMAND_TAG = Buffer.from('<command-');

/** How many bytes of a string are parsed. */
const KEPT_OF_TEXT = 4096;
const KEPT_OF_COMMAND = 65_536;
const LARGEST_PARSE = 4 * 2 ** 20;

/** The members that are wanted of a record, and of the objects directly in it. */
function wantedFields() {
  const inner = {
    blocks: new Field('content'),
    embedded: new Field('message'),
    hookEvent: new Field('hookEvent'),
    addedNames: new Field('addedNames'),
  };
  const outer = {
    type: new Field('type'),
    subtype: new Field('subtype'),
    cwd: new Field('cwd'),
    branch: new Field('gitBranch'),
    session: new Field('sessionId'),
    timestamp: new Field('timestamp'),
    uuid: new Field('uuid'),
    content: new Field('content'),
    message: new Field('message', [inner.blocks]),
    data: new Field('data', [inner.embedded, inner.hookEvent]),
    attachment: new Field('attachment', [inner.hookEvent, inner.addedNames]),
  };
  return { fields: { ...inner, ...outer }, table: new FieldTable(Object.values(outer)) };
}

/** Tests eight bytes at once for a quote. Returns `end` or more if the string does not close. */
function closingQuote(words: DataView, from: number, end: number): number {
  let at = from;
  while (at < end) {
    const low = words.getInt32(at, true) ^ 0x22222222;
    const high = words.getInt32(at + 4, true) ^ 0x22222222;
    const inLow = (low - 0x01010101) & ~low & 0x80808080;
    const inHigh = (high - 0x01010101) & ~high & 0x80808080;
    if ((inLow | inHigh) === 0) {
      at = (at + 8) | 0;
      continue;
    }
    const quotes = inLow === 0 ? inHigh : inLow;
    at = (at + (inLow === 0 ? 7 : 3) - (Math.clz32(quotes & -quotes) >> 3)) | 0;
    let before = at - 1;
    while (words.getUint8(before) === 0x5c /* \ */) before--;
    if (((at - before) & 1) === 1) return at;
    at = (at + 1) | 0;
  }
  return at;
}

/**
 * Walks a line of JSON without building anything. It checks that strings and brackets close, notes where the wanted
 * members lie, and notices what makes a message worth parsing. Text inside a string is never taken for structure.
 * All of `usage` on 200 MB takes 0.7 s of CPU time this way. Only to parse each line takes 1.8 s with `JSON.parse`,
 * and jsonc-parser's `visit` is 3.5 times slower than that parser.
 */
export class Skimmer {
  private readonly wanted = wantedFields();
  readonly fields = this.wanted.fields;
  /** Whether the line may hold a call, a failed result or a typed command. */
  notable = false;
  private readonly bytes: Buffer;
  private readonly words: DataView;
  private line = 0;
  /** The start and end of each part of a long string that is left out of parsing. */
  private cuts: [number, number][] = [];

  constructor(bytes: Buffer) {
    this.bytes = bytes;
    this.words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  skim(start: number, end: number): 'record' | 'blank' | 'torn' {
    const { bytes } = this;
    const first = this.afterSpace(end - start >= 3 && holds(bytes, start, BYTE_ORDER_MARK) ? start + 3 : start, end);
    if (first === end) return 'blank';
    this.line++;
    this.notable = false;
    if (this.cuts.length > 0) this.cuts = [];
    const last = bytes[first] === OPEN_BRACE ? this.walk(first + 1, end) : -1;
    return last >= 0 && this.afterSpace(last + 1, end) === end ? 'record' : 'torn';
  }

  has(field: Field): boolean {
    return field.line === this.line;
  }

  text(field: Field): string | undefined {
    return this.has(field) ? field.text(this.bytes) : undefined;
  }

  time(): number {
    return this.has(this.fields.timestamp) ? this.fields.timestamp.time(this.bytes) : 0;
  }

  /** Parses a member, with its long strings cut short. Throws if it is not JSON, or is too large even so. */
  value(field: Field): unknown {
    if (!this.has(field)) return undefined;
    let json = '';
    let from = field.from;
    const take = (to: number): void => {
      if (json.length + to - from > LARGEST_PARSE) throw new SyntaxError('the record is too large');
      json += this.bytes.toString('utf8', from, to);
    };
    for (const [cutFrom, cutTo] of this.cuts) {
      if (cutFrom < field.from || cutTo > field.to) continue;
      take(cutFrom);
      from = cutTo;
    }
    take(field.to);
    return JSON.parse(json);
  }

  /**
   * Returns where the record's brace closes, or -1. Nearly all of the reading time is spent here. The bytes are spelt
   * as numbers because bundling turns named constants into variables, which are loaded on every use.
   */
  private walk(start: number, end: number): number {
    const { bytes, words, line } = this;
    const { table } = this.wanted;
    const keptOfText = KEPT_OF_TEXT;
    let depth = 1;
    let outer: Field | undefined;
    let inner: Field | undefined;
    let keyFrom = 0;
    let keyTo = 0;
    for (let at = start; at < end; at++) {
      let byte = bytes[at] as number;
      if (byte === 0x22 /* " */) {
        const from = at + 1;
        at = closingQuote(words, from, end);
        if (at >= end - 1) return -1;
        if (at - from === 8 || bytes[from] === 0x3c /* < */) this.notice(from, at, end);
        if (at - from > keptOfText) this.cut(from, at, keyFrom, keyTo);
        keyFrom = from;
        keyTo = at;
        byte = bytes[++at] as number;
      }
      if (byte === 0x3a /* : */) {
        if (depth > 2) continue;
        const field = (depth === 1 ? table : outer?.members)?.find(bytes, keyFrom, keyTo);
        if (field === undefined) continue;
        field.from = at + 1;
        field.line = line;
        if (depth === 1) outer = field;
        else inner = field;
      } else if (byte === 0x2c /* , */ || byte === 0x7d /* } */ || byte === 0x5d /* ] */) {
        if (depth === 1 && outer !== undefined) {
          outer.to = at;
          outer = undefined;
        } else if (depth === 2 && inner !== undefined) {
          inner.to = at;
          inner = undefined;
        }
        if (byte !== 0x2c && --depth === 0) return byte === 0x7d ? at : -1;
      } else if (byte === 0x7b /* { */ || byte === 0x5b /* [ */) depth++;
      else if (FITS_OUTSIDE_STRINGS[byte] === 0) return -1;
    }
    return -1;
  }

  private notice(from: number, to: number, end: number): void {
    const { bytes } = this;
    if (to - from !== TOOL_USE.length) {
      if (bytes[from] === COMMAND_TAG[0] && holds(bytes, from, COMMAND_TAG)) this.notable = true;
    } else if (holds(bytes, from, TOOL_USE)) this.notable = true;
    else if (holds(bytes, from, IS_ERROR)) {
      const value = this.afterSpace(this.afterSpace(to + 1, end) + 1, end);
      if (bytes[value] === 't'.charCodeAt(0)) this.notable = true;
    }
  }

  private cut(from: number, to: number, keyFrom: number, keyTo: number): void {
    const isCommand = keyTo - keyFrom === COMMAND.length && holds(this.bytes, keyFrom, COMMAND);
    const limit = from + (isCommand ? KEPT_OF_COMMAND : KEPT_OF_TEXT);
    if (limit >= to) return;
    // An escape is at most six bytes long, and must not be split.
    let cut = limit;
    for (let at = limit - 1; at >= from && at > cut - 6; at--) if (this.bytes[at] === BACKSLASH) cut = at;
    this.cuts.push([cut, to]);
  }

  private afterSpace(from: number, end: number): number {
    let at = from;
    while (at < end && (this.bytes[at] ?? 0) <= SPACE) at++;
    return at;
  }
}

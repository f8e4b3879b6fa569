import { causeOf } from '../system/errors.ts';
import type { Files } from '../system/files.ts';
import { decodeText, isGarbled, REPLACEMENT_CHARACTER } from '../text/decode.ts';
import { type IndexedFile, pathOf } from './tree.ts';
import type { Walk } from './walk.ts';

const NOTHING: Buffer = Buffer.alloc(0);

// Node gives sizes as doubles. Storing one makes V8 change the layout of every indexed file: a quarter of a large scan.
const asInteger = Math.trunc;

/** The one way to a file's bytes. Reads are capped, secrets are refused, and a failure becomes an unknown. */
export class Reader {
  /** The paths of the files whose text was misread, as they are not UTF-8. */
  readonly garbled = new Set<string>();
  // Several detectors look at one file in turn.
  private last: { file: IndexedFile; bytes: Buffer; isFinal: boolean; text?: string } | undefined;
  private noted: Set<IndexedFile> | undefined;

  constructor(
    private readonly files: Files,
    private readonly walk: Walk,
  ) {}

  /** Also gives the files whose content or size `work` asked for. */
  noting<Result>(work: () => Result): { result: Result; read: ReadonlySet<IndexedFile> } {
    const read = new Set<IndexedFile>();
    this.noted = read;
    try {
      return { result: work(), read };
    } finally {
      this.noted = undefined;
    }
  }

  head(file: IndexedFile, most: number): Buffer {
    this.noted?.add(file);
    if (this.last?.file !== file || (!this.last.isFinal && this.last.bytes.length < most)) {
      const bytes = this.slice(file, 0, most);
      this.last = { file, bytes, isFinal: bytes.length < most };
    }
    const { bytes } = this.last;
    return bytes.length > most ? bytes.subarray(0, most) : bytes;
  }

  text(file: IndexedFile, most: number): string {
    const bytes = this.head(file, most);
    if (bytes !== this.last?.bytes) return this.decode(file, bytes);
    this.last.text ??= this.decode(file, bytes);
    return this.last.text;
  }

  /** Throws when the file is larger than `most`. */
  wholeText(file: IndexedFile, most: number): string {
    this.noted?.add(file);
    if (file.bytes < 0) this.head(file, 4096);
    if (file.bytes > most) throw new Error(`larger than ${most / 2 ** 20} MB`);
    return this.text(file, most);
  }

  slice(file: IndexedFile, offset: number, most: number): Buffer {
    this.noted?.add(file);
    if (file.isSecret) return NOTHING;
    try {
      const { bytes, size } = this.files.read(this.walk.locationOf(pathOf(file)), most, offset);
      if (offset === 0) file.bytes = asInteger(size);
      return bytes;
    } catch (error) {
      this.walk.unknown.push({ path: pathOf(file), reason: `not read: ${causeOf(error)}` });
      return NOTHING;
    }
  }

  size(file: IndexedFile): number {
    this.noted?.add(file);
    if (file.bytes < 0) file.bytes = asInteger(this.files.stat(this.walk.locationOf(pathOf(file)))?.size ?? 0);
    return file.bytes;
  }

  private decode(file: IndexedFile, bytes: Buffer): string {
    const text = decodeText(bytes);
    // A capped read may end inside a character.
    const whole = bytes.length < file.bytes ? text.slice(0, -1) : text;
    const isSuspect = bytes[0] === 0 || bytes[1] === 0 || whole.includes(REPLACEMENT_CHARACTER);
    if (isSuspect && isGarbled(bytes)) this.garbled.add(pathOf(file));
    return text;
  }
}

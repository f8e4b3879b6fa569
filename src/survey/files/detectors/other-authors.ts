// Evidence that code in the project's own folders was written by somebody else.

import { posix } from 'node:path';
import type { Reader } from '../../../file-index/reader.ts';
import type { Folder, IndexedFile } from '../../../file-index/tree.ts';
import { HEAD_BYTES, upwardFrom } from '../../../knowledge/tree.ts';
import { cached } from '../../../text/cached.ts';

const HOLDER = /(?:[Cc]opyright|\([Cc]\)|©)(?:\([Cc]\)|[\s\d,©–-])+(\p{Lu}[\p{L}.-]*(?: \p{Lu}[\p{L}.-]*\p{L})+)/u;
const CREDITS = /^(licen[cs]e|copying|copyright|authors|notice|readme|(package|composer)\.json)/i;
const CREDIT_BYTES = 65_536;
const MOST_NEIGHBOURS = 20;
const NAMED_LICENCE = /^(?:([\w-]+)\.licen[cs]e|(?:licen[cs]e|copying)[.-]([\w-]+))(?:\.md|\.txt)?$/i;
const VENDOR_DIR = /"vendor-dir"\s*:\s*"([^"]*)"/;

export class OtherAuthors {
  private readonly installed = new Map<Folder, string[]>();

  constructor(private readonly reader: Reader) {}

  /** A notice names a holder whom neither the project's credits nor the code beside the copy know. */
  holdsCopyright(notice: string, folder: Folder, copy: readonly IndexedFile[]): boolean {
    const holder = HOLDER.exec(notice)?.[1];
    if (!holder) return false;
    const root = [...upwardFrom(folder)].at(-1) ?? folder;
    const credits = root.files.filter(({ name }) => CREDITS.test(name));
    const neighbours = folder.files.filter((file) => !copy.includes(file) && file.extension === copy[0]?.extension);
    return (
      credits.length > 0 &&
      !credits.some((file) => this.reader.text(file, CREDIT_BYTES).includes(holder)) &&
      !neighbours.slice(0, MOST_NEIGHBOURS).some((file) => this.reader.text(file, HEAD_BYTES).includes(holder))
    );
  }

  /** The files that a stranger's licence is named after, as `zip.c` and `zip_data.c` beside `LICENSE.zip`. */
  licensedApart(folder: Folder, isCode: (file: IndexedFile) => boolean): IndexedFile[] {
    const licences = folder.files.filter(({ name }) => NAMED_LICENCE.test(name));
    return licences.flatMap((licence) => {
      const match = NAMED_LICENCE.exec(licence.name);
      const stem = match?.[1] ?? match?.[2];
      const copy = folder.files.filter(
        (file) => isCode(file) && (file.name.startsWith(`${stem}.`) || file.name.startsWith(`${stem}_`)),
      );
      return copy.length > 0 && this.holdsCopyright(this.reader.text(licence, HEAD_BYTES), folder, copy) ? copy : [];
    });
  }

  /** Composer may be told to install into any folder, even among the project's own code. */
  isInstalledPackage(folder: Folder): boolean {
    return this.installedAt(folder.parent).includes(folder.path);
  }

  private installedAt(folder: Folder | undefined): string[] {
    if (!folder) return [];
    return cached(this.installed, folder, () => {
      const above = this.installedAt(folder.parent);
      const manifest = folder.files.find(({ name }) => name === 'composer.json');
      const text = manifest ? this.reader.text(manifest, CREDIT_BYTES) : '';
      const place = VENDOR_DIR.exec(text)?.[1];
      if (place === undefined) return above;
      const required = [...text.matchAll(/"([\w.-]+\/[\w.-]+)"\s*:/g)];
      return [...above, ...required.map(([, name = '']) => posix.join(folder.path, place, name, '/'))];
    });
  }
}

import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import type { MadeFile } from '../../survey/made.ts';
import type { Files } from '../../system/files.ts';
import { composed } from '../../text/accents.ts';
import { redactFile } from '../../text/secrets/redact.ts';
import type { RecoveredFile } from './makers.ts';

const FOLDER = 'folder';
const LONGEST_NAME_BYTES = 200;

function safeName(name: string): string {
  const letters = [...name.replace(/[\p{Cc}<>:"|?*]/gu, '_').replace(/^\.git$/i, '_git')].slice(-120);
  while (Buffer.byteLength(letters.join('')) > LONGEST_NAME_BYTES) letters.shift();
  return letters.join('');
}

/** Any name becomes one that stays in its folder, and that every file system takes. */
export function safePlace(path: string): string {
  const parts = path.split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part));
  return parts.map(safeName).join('/') || 'unnamed';
}

/** One run's files. Maps often share sources, and now and then give one name to different texts, or to a folder too. */
export class Draft {
  /** A file's digest, or `FOLDER`. */
  private readonly taken = new Map<string, string>();

  constructor(
    private readonly files: Files,
    readonly folder: string,
  ) {}

  /** Gives the folder that the file will be in. Asked ahead, it keeps that name from any file. */
  reserveFolder(wanted: string): string {
    const names = wanted.split('/').slice(0, -1);
    return names.reduce((above, name) => `${this.claim(above, name, FOLDER)}/`, '');
  }

  async put(wanted: string, { original, content, isThirdParty, mayBe, shortName }: RecoveredFile): Promise<MadeFile> {
    const digest = createHash('sha256').update(content).digest('hex');
    const place = this.claim(this.reserveFolder(wanted), wanted.slice(wanted.lastIndexOf('/') + 1), digest);
    this.files.makeFolder(dirname(join(this.folder, place)));
    const redacted = redactFile(Buffer.from(content));
    await this.files.writeFrom(join(this.folder, place), [redacted]);
    return { place, bytes: redacted.length, original, mayBe, shortName, ...(isThirdParty && { isThirdParty }) };
  }

  private claim(above: string, name: string, holder: string): string {
    const keyOf = (place: string): string => composed(place).toLowerCase();
    let place = above + name;
    for (let copy = 2; (this.taken.get(keyOf(place)) ?? holder) !== holder; copy++)
      place = above + name.replace(/(\.[^.]+)?$/, `~${copy}$1`);
    this.taken.set(keyOf(place), holder);
    return place;
  }
}

// A target without a history gets one commit, so that git can show what an agent changed.
import type { Masker } from '../../masks/masks.ts';
import { attempt } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { data, inlineFile, SCRATCH_REF } from './import-text.ts';
import { asGitText } from './original.ts';
import { digest, type FilteredHistory, type HistoryStore } from './store.ts';

/** By place in the copy: where the original lies, or what a link says. */
export type CopiedFiles = ReadonlyMap<string, { location: string; link?: string }>;

/** A larger file is left to lie beside the repository. */
const LARGEST_FILE = 32 * 2 ** 20;
const BRANCH = 'refs/heads/main';

export class Snapshot {
  /** Changes whenever a file does. */
  readonly id: string;
  /** As git spells them. */
  readonly passedOver: string[] = [];
  private readonly items: { place: string; location: string; link: string | undefined; mode: string }[] = [];

  constructor(
    private readonly system: System,
    copied: CopiedFiles,
    isLeftOut: (place: string) => boolean,
  ) {
    const stamps: unknown[] = [];
    for (const [place, { location, link }] of copied) {
      const stats = attempt(() => system.files.statLink(location));
      if (!stats || isLeftOut(place)) continue;
      const mode = link !== undefined ? '120000' : stats.mode & 0o100 ? '100755' : '100644';
      if (stats.size > LARGEST_FILE) this.passedOver.push(asGitText(place));
      else this.items.push({ place, location, link, mode });
      stamps.push(place, stats.size, stats.ctimeMs);
    }
    this.id = digest(stamps);
  }

  async write(store: HistoryStore, masker: Masker): Promise<FilteredHistory> {
    await store.init('sha1');
    const commit = new Map([[BRANCH, ':1']]);
    await store.import(this.importText(masker), commit);
    return { refs: commit, branch: BRANCH, ids: new Set(commit.values()), format: 'sha1', snapshot: this.id };
  }

  private async *importText(masker: Masker): AsyncGenerator<string> {
    const { files, now } = this.system;
    const who = `discover <> ${Math.floor(now().getTime() / 1000)} +0000`;
    let text = `commit ${SCRATCH_REF}\nmark :1\ncommitter ${who}\n${data('Start from the files as they were\n')}`;
    for (const { place, location, link, mode } of this.items) {
      const bytes = link === undefined ? attempt(() => files.readWhole(location, LARGEST_FILE)) : Buffer.from(link);
      if (bytes)
        text += inlineFile(asGitText(place), mode, (link === undefined && masker.mask(bytes, location)) || bytes);
      if (text.length < 2 ** 16) continue;
      yield text;
      text = '';
    }
    yield `${text}\ndone\n`;
  }
}

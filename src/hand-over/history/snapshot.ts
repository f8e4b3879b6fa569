// A target without a history gets one commit, so that git can show what an agent changed.
import { join } from 'node:path';
import type { Masker } from '../../masks/masks.ts';
import { attempt } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { digest } from '../digest.ts';
import { data, inlineFile, quoted, SCRATCH_REF } from './import-text.ts';
import { asGitText } from './original.ts';
import type { FilteredHistory, HistoryStore } from './store.ts';

/** By place in the copy: where the original lies, or what a link says. */
export type CopiedFiles = ReadonlyMap<string, { location: string; link?: string }>;

/** A larger file is left to lie beside the repository. */
const LARGEST_FILE = 32 * 2 ** 20;
const BRANCH = 'refs/heads/main';
/** In the store, and cleared with it. */
const STATE = 'snapshot-1.json';

interface Item {
  place: string;
  location: string;
  link: string | undefined;
  mode: string;
  stamp: string;
}

/** What the store's last snapshot was made from. */
interface State {
  key: string;
  tree: string;
  stamps: [place: string, stamp: string][];
}

export class Snapshot {
  /** Changes whenever a file does. */
  readonly id: string;
  /** As git spells them. */
  readonly passedOver: string[] = [];
  private readonly items: Item[] = [];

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
      else this.items.push({ place, location, link, mode, stamp: [stats.size, stats.ctimeMs, link].join(' ') });
      stamps.push(place, stats.size, stats.ctimeMs);
    }
    this.id = digest(stamps);
  }

  /** With a `key` for the rules, only the files that changed since the last snapshot under those rules are read. */
  async write(store: HistoryStore, masker: Masker, key?: string): Promise<FilteredHistory> {
    const { files } = this.system;
    const path = join(store.gitFolder, STATE);
    const since = key === undefined ? undefined : this.changesSince(path, key);
    if (!since) await store.init('sha1');
    const commit = new Map([[BRANCH, ':1']]);
    await store.import(this.importText(masker, since?.changed ?? this.items, since?.tree), commit);
    if (key !== undefined) {
      const tree = (await store.git(['rev-parse', `${commit.get(BRANCH)}^{tree}`])).trim();
      const state: State = { key, tree, stamps: this.items.map(({ place, stamp }) => [place, stamp]) };
      replaceFiles(files, [{ path, content: JSON.stringify(state) }]);
    }
    return { refs: commit, branch: BRANCH, ids: new Set(commit.values()), format: 'sha1', snapshot: this.id };
  }

  /** Undefined when a file has gone too, as the store must then forget it. */
  private changesSince(path: string, key: string): { tree: string; changed: Item[] } | undefined {
    return attempt(() => {
      const state: State = JSON.parse(String(this.system.files.readWhole(path, 2 ** 28)));
      if (state.key !== key) return undefined;
      const stamps = new Map(state.stamps);
      const changed = this.items.filter(({ place, stamp }) => stamps.get(place) !== stamp);
      for (const { place } of this.items) stamps.delete(place);
      return stamps.size === 0 ? { tree: state.tree, changed } : undefined;
    });
  }

  private async *importText(masker: Masker, items: Item[], tree?: string): AsyncGenerator<string> {
    const { files, now } = this.system;
    const who = `discover <> ${Math.floor(now().getTime() / 1000)} +0000`;
    let text = `commit ${SCRATCH_REF}\nmark :1\ncommitter ${who}\n${data('Start from the files as they were\n')}`;
    if (tree) text += `M 040000 ${tree} ""\n`;
    for (const { place, location, link, mode } of items) {
      const bytes = link === undefined ? attempt(() => files.readWhole(location, LARGEST_FILE)) : Buffer.from(link);
      if (bytes)
        text += inlineFile(asGitText(place), mode, (link === undefined && masker.mask(bytes, location)) || bytes);
      else if (tree) text += `D ${quoted(asGitText(place))}\n`;
      if (text.length < 2 ** 16) continue;
      yield text;
      text = '';
    }
    yield `${text}\ndone\n`;
  }
}

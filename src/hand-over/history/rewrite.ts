// Writes input for `git fast-import`. Text here has a character for each byte.
import type { Masker } from '../../masks/masks.ts';
import { pathFromGit, type Repository } from '../../survey/git/changes.ts';
import { present, unique } from '../../text/lists.ts';
import { data, NEUTRAL, parts, person, quoted, SCRATCH_REF } from './import-text.ts';
import type { Entry } from './ledger.ts';
import { contentsOf, type Version } from './original.ts';
import type { Verdict } from './verdict.ts';

export interface Rewrite {
  repository: Repository;
  masker: Masker;
  verdict: Verdict;
  baseline: string;
  /**
   * What stands for each of the original's commits and tags: its rewritten self, else its nearest ancestor that stays,
   * else nothing. New ones are entered as marks.
   */
  standIns: Map<string, string>;
  onMask(): void;
  onProgress(count: number): void;
}

export interface Tag {
  name: string;
  id: string;
  commit: string;
  isNeutral: boolean;
}

const BASELINE = 'Start from the files as they were\n\nThe earlier history is left out.\n';

export function touchesClosed([, , changes]: Entry, { isClosed }: Verdict): boolean {
  return changes.some(([, from, before, to, after]) => isClosed(from, before) || isClosed(to, after));
}

/** A commit of which no change is left goes. */
export async function* rewritten(entries: Entry[], tags: Tag[], rewrite: Rewrite): AsyncGenerator<string> {
  const { repository, masker, verdict, baseline, standIns } = rewrite;
  const { isKept } = verdict;
  const mask = (bytes: Buffer, path: string): Buffer | undefined => {
    const result = masker.mask(bytes, path);
    if (result) rewrite.onMask();
    return result;
  };
  const masked = (text: string): string => mask(Buffer.from(text, 'latin1'), '')?.toString('latin1') ?? text;
  let marks = 0;

  const versions = new Map<string, Version>();
  for (const [, , changes] of entries)
    for (const [, , , path, blob, mode] of changes)
      if (mode.startsWith('100') && isKept(path, blob)) versions.set(blob + path, { path, blob });
  const toScan = [...versions.values()];
  const maskedBlobs = new Map<string, string>();
  let done = 0;
  const blobs = toScan.map(({ blob }) => blob);
  for await (const content of contentsOf(repository, blobs)) {
    const { path = '', blob = '' } = toScan[done++] ?? {};
    rewrite.onProgress(done);
    const bytes = mask(content, pathFromGit(path));
    if (!bytes) continue;
    maskedBlobs.set(blob + path, `:${++marks}`);
    yield `blob\nmark :${marks}\n${data(bytes.toString('latin1'))}`;
  }

  let text = '';
  done = 0;
  const ids = [...entries.map(([id]) => id), ...tags.map(({ id }) => id)];
  for await (const object of contentsOf(repository, ids)) {
    const [heading, message] = parts(object);
    const [entry, tag] = [entries[done], tags[done++ - entries.length]];
    if (entry) text += commit(entry, heading, message);
    else if (tag && standIns.get(tag.commit)) {
      standIns.set(tag.id + tag.name, `:${++marks}`);
      const words = tag.isNeutral ? '' : masked(message.replace(/^-----BEGIN \w+ SIGNATURE-----\n.*/ms, ''));
      text += `tag ${tag.name.slice('refs/tags/'.length)}\nmark :${marks}\nfrom ${standIns.get(tag.commit)}\n`;
      text += person('tagger', heading) + data(words);
    }
    if (text.length < 2 ** 16) continue;
    yield text;
    text = '';
  }
  yield `${text}done\n`;

  function commit(entry: Entry, heading: string, message: string): string {
    const [id, parents, changes] = entry;
    let [deleted, modified] = ['', ''];
    for (const [letter, from, before, to, after, mode] of changes) {
      const stays = isKept(to, after);
      if (stays) modified += `M ${mode} ${maskedBlobs.get(after + to) ?? after} ${quoted(to)}\n`;
      if (letter !== 'C' && (from !== to || !stays) && isKept(from, before)) deleted += `D ${quoted(from)}\n`;
    }
    const base = standIns.get(parents[0] ?? '') ?? '';
    standIns.set(id, deleted || modified ? `:${++marks}` : base);
    if (!deleted && !modified) return '';
    const ownWords = id === baseline ? BASELINE : touchesClosed(entry, verdict) && NEUTRAL;
    const [first, ...others] = unique(present(parents.map((parent) => standIns.get(parent))));
    return present([
      !first && `reset ${SCRATCH_REF}\n`,
      `commit ${SCRATCH_REF}\nmark :${marks}\n${person('author', heading)}${person('committer', heading)}`,
      /^encoding .+/m.exec(heading)?.[0].concat('\n'),
      data(ownWords || masked(message)),
      first && `from ${first}\n`,
      ...others.map((other) => `merge ${other}\n`),
      !base && 'deleteall\n',
      // Deletions go first, since a folder may take the name of a file.
      `${deleted}${modified}\n`,
    ]).join('');
  }
}

// When a copy's history must be replaced, brings along the work that was done on it.
import type { Masker } from '../../masks/masks.ts';
import { present, unique } from '../../text/lists.ts';
import { data, inlineFile, NEUTRAL, parts, person, quoted, SCRATCH_REF } from './import-text.ts';
import { asLines, type Change, contentsById, type GitReader, SUBMODULE, type Version } from './original.ts';
import type { FilteredHistory, HistoryStore } from './store.ts';
import type { Rules } from './verdict.ts';
import type { Work } from './work.ts';

/** Ids are those of the new history. */
export interface Carried {
  refs: Map<string, string>;
  /** The name of a branch, or an id. */
  head: string;
  /** A commit with what is staged. */
  staged: string;
  stashes: { id: string; rest: string }[];
  /** Whether some of the work could not come along. */
  isPartial: boolean;
}

async function versionsUpTo(repository: Pick<GitReader, 'text'>, tips: string[]): Promise<Map<string, Version>> {
  const flags = ['--raw', '-z', '--no-abbrev', '--no-renames', '--root', '--diff-merges=first-parent', '--no-color'];
  const listed = tips.length > 0 ? await repository.text(['log', '--format=', ...flags, '--stdin'], asLines(tips)) : '';
  const rows = [...listed.matchAll(/:\d+ \d+ \w+ (\w+) ([A-Z])\0([^\0]*)\0/g)].filter(([, , letter]) => letter !== 'D');
  return new Map(rows.map(([, blob = '', , path = '']) => [blob + path, { path, blob }]));
}

/** The versions that the copy was given, and that the new history does not have. */
export async function lostVersions(work: Work, store: HistoryStore, history: FilteredHistory): Promise<Version[]> {
  const [had, has] = await Promise.all([
    versionsUpTo(work, work.given.tips),
    versionsUpTo({ text: (args, input) => store.git(args, input) }, present([...history.ids])),
  ]);
  return [...had].flatMap(([key, version]) => (has.has(key) ? [] : version));
}

export interface Carrying {
  store: HistoryStore;
  history: FilteredHistory;
  rules: Rules;
  masker: Masker;
  lost: Version[];
  /** The repository is from before the masks, so any file or message may hold a secret. */
  isUnmasked: boolean;
  /** What stands in the new history for a commit that we gave. */
  successorOf(commit: string): string | undefined;
}

/** Makes each of the agent's commits again in the store, less its changes to what is now closed. */
export async function carryOver(work: Work, carrying: Carrying): Promise<Carried | undefined> {
  const { store, history, rules, masker, lost, isUnmasked, successorOf } = carrying;
  const { given } = work;
  const refs = work.refs();
  const head = refs.get('HEAD');
  if (!head) return undefined;
  const [stashes, staged] = [work.stashes(), await work.staged(head)];
  const isBranchOfOurs = (name: string, id: string): boolean => given.refs[name] === id && name !== work.head;
  const own = [...refs].filter(([name, id]) => /^refs\/(heads|tags)\//.test(name) && !isBranchOfOurs(name, id));
  const entries = await work.entriesTo([staged, ...own.map(([, id]) => id), ...stashes.map(({ id }) => id)]);
  const changes = entries.flatMap(([, , own]) => own);

  const [lostPaths, lostBlobs] = [new Set(lost.map(({ path }) => path)), new Set(lost.map(({ blob }) => blob))];
  const isClosed = (path: string): boolean =>
    rules.isOffLimits(path) ||
    (lostPaths.has(path) && (!rules.isAllowed(path) || (history.closedPaths?.has(path) ?? false)));
  // What was made from a closed file is closed too, under any name.
  const tainted = new Set<string>();
  const isBarred = ([, from, before, to, after]: Change): boolean =>
    [from, to].some((path) => isClosed(path) || tainted.has(path)) ||
    tainted.has(after) ||
    (!rules.isAllowed(to) && (lostBlobs.has(before) || lostBlobs.has(after)));
  for (const change of changes) if (isBarred(change)) for (const one of present(change.slice(3, 5))) tainted.add(one);

  const blobs = changes.map((change) => !isBarred(change) && change[5] !== SUBMODULE && change[4]);
  const contents = await contentsById(work, present([...entries.map(([id]) => id), ...blobs]));
  const contentOf = (id: string): Buffer => contents.get(id) ?? Buffer.alloc(0);
  const remade = new Map<string, string>();
  const newIdOf = (id: string): string | undefined => remade.get(id) ?? successorOf(id);
  const cut = new Set<string>();
  const commits = entries.flatMap(([id, parents, own]) => {
    const bases = parents.map(newIdOf);
    if (bases.some((base) => !base)) {
      cut.add(id);
      return [];
    }
    const kept = own.filter((change) => !isBarred(change));
    if (kept.length < own.length) cut.add(id);
    const [heading, message] = parts((isUnmasked && masker.mask(contentOf(id))) || contentOf(id));
    const [first, ...others] = unique(bases);
    remade.set(id, `:${remade.size + 1}`);
    return present([
      `reset ${SCRATCH_REF}\ncommit ${SCRATCH_REF}\nmark ${remade.get(id)}\n`,
      person('author', heading) + person('committer', heading) + data(cut.has(id) ? NEUTRAL : message),
      first && `from ${first}\n`,
      ...others.map((other) => `merge ${other}\n`),
      ...kept.map(([letter, from]) => (letter === 'D' || letter === 'R') && `D ${quoted(from)}\n`),
      ...kept.map(([, , , to, after, mode]) => {
        if (!after || mode === SUBMODULE) return after && `M ${mode} ${after} ${quoted(to)}\n`;
        // It may have been lost because more is masked in it now.
        const masked = (isUnmasked || lostPaths.has(to)) && masker.mask(contentOf(after), to);
        return inlineFile(to, mode, masked || contentOf(after));
      }),
      '\n',
    ]).join('');
  });
  await store.import([...commits, 'done\n'], remade);

  const [newHead, newStaged] = [newIdOf(head), newIdOf(staged)];
  if (!newHead || !newStaged) return undefined;
  const carriedRefs = new Map(own.flatMap(([name, id]) => present([newIdOf(id)]).map((to) => [name, to] as const)));
  const isIdle = given.refs[work.head] === head && !history.refs.has(work.head);
  // The name of a branch that we gave and no longer give may tell of what is off-limits.
  if (isIdle) carriedRefs.delete(work.head);
  const carriedStashes = stashes.flatMap(({ id, rest }) => {
    // Git words a stash after the commit that it was made on, whose message may be gone.
    const words = cut.has(id) ? rest.replace(/\t.*/, '\tWIP') : rest.replace(/\t(WIP on \S+).*/, '\t$1');
    return present([remade.get(id)]).map((to) => ({ id: to, rest: isUnmasked ? masker.maskText(words) : words }));
  });
  return {
    refs: carriedRefs,
    head: carriedRefs.has(work.head) ? work.head : newHead,
    staged: newStaged,
    stashes: carriedStashes,
    isPartial: cut.size > 0 || carriedRefs.size + Number(isIdle) < own.length,
  };
}

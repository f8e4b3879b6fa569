// Decides which versions of which files a copy's history may hold.
import type { Entry } from './ledger.ts';
import type { Change, Version } from './original.ts';

/** Paths are as git spells them. */
export interface Rules {
  isAllowed(path: string): boolean;
  isOffLimits(path: string): boolean;
  isLeftOut(path: string): boolean;
  onlyAllowed: boolean;
  /** Versions that the copy was given and that have gone from the original. Their past may stay, as the copy has it. */
  gone: Version[];
  /** The size of each off-limits file. */
  closedFiles: Map<string, number>;
  sizeOf(path: string): number | undefined;
  /** Whether the allowed file at this path holds this very content. */
  holds(version: Version): boolean;
}

export interface Verdict {
  /** Each path of which a version is closed and not kept. */
  closedPaths: Set<string>;
  isKept(path: string, blob: string): boolean;
  /** Off-limits itself, or a twin or an earlier version of what is. */
  isClosed(path: string, blob: string): boolean;
}

interface Node extends Version {
  /** The next version with the same content. */
  twin: Node | undefined;
  /** What it was made from, by an edit, a move or a copy. */
  sources: Node[];
  /** The same file: edited either way, or under an earlier name. */
  kin: Node[];
  isClosed: boolean;
  isOfAllowed: boolean;
}

const EMPTY_BLOB = /^(e69de29bb2d1d6434b8b29ae775ad8c2e48c5391$|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f77491)/;

/** The content of every version that can turn out closed, and some more. Most histories have next to none. */
function suspectBlobs(changes: Change[], versions: Version[], moved: Version[], rules: Rules): Set<string> {
  const laterNames = new Set<string>();
  const sources = new Map<string, string[]>();
  for (const [, from, before, to, after] of changes) {
    if (!before || !after) continue;
    if (from !== to && rules.isOffLimits(from)) laterNames.add(to);
    if (!sources.get(after)?.push(before)) sources.set(after, [before]);
  }
  const suspects = new Set(moved.map(({ blob }) => blob));
  const note = (path: string, blob: string): void => {
    if (blob && (rules.isOffLimits(path) || laterNames.has(path))) suspects.add(blob);
  };
  for (const [, from, before, to, after] of changes) {
    note(from, before);
    note(to, after);
  }
  for (const { path, blob } of versions) note(path, blob);
  for (const blob of suspects) for (const source of sources.get(blob) ?? []) suspects.add(source);
  return suspects;
}

/** `tracked` is the index, and `staged` leads to it from the checked-out commit. `moved` may be off-limits now. */
export function judge(entries: Entry[], staged: Change[], tracked: Version[], moved: Version[], rules: Rules): Verdict {
  const byBlob = new Map<string, Node>();
  const byName = new Map<string, Map<string, Node>>();
  const find = (path: string, blob: string): Node | undefined => byName.get(path)?.get(blob);
  const closing: Node[] = [];
  const nodeOf = (path: string, blob: string): Node => {
    const known = find(path, blob);
    if (known) return known;
    const node = { path, blob, twin: byBlob.get(blob), sources: [], kin: [], isClosed: false, isOfAllowed: false };
    byBlob.set(blob, node);
    byName.set(path, (byName.get(path) ?? new Map<string, Node>()).set(blob, node));
    if (rules.isOffLimits(path)) closing.push(node);
    return node;
  };
  const link = ([letter, from, before, to, after]: Change): void => {
    const [old, now] = [before && nodeOf(from, before), after && nodeOf(to, after)];
    if (!old || !now) return;
    now.sources.push(old);
    if (letter !== 'C') now.kin.push(old);
    if (from === to) old.kin.push(now);
    // What was made from a closed file is open only if the user has it as an allowed one.
    else if (rules.isOffLimits(from) && !rules.isAllowed(to)) laterNames.add(to);
  };
  const laterNames = new Set<string>();
  const changes = entries.flatMap(([, , own]) => own).concat(staged);
  // Where all that is not closed may stay, the other versions need no node.
  const suspects = rules.onlyAllowed ? undefined : suspectBlobs(changes, tracked.concat(rules.gone), moved, rules);
  const matters = (blob: string): boolean => !suspects || suspects.has(blob);
  for (const change of changes) if (matters(change[2]) || matters(change[4])) link(change);
  const allowed = tracked
    .filter(({ blob }) => matters(blob))
    .map(({ path, blob }) => nodeOf(path, blob))
    .filter(({ path }) => rules.isAllowed(path));
  for (const path of laterNames) for (const node of byName.get(path)?.values() ?? []) closing.push(node);

  for (const { path, blob } of moved) closing.push(nodeOf(path, blob));

  const present = new Set(allowed);
  for (const { path, blob } of rules.gone) allowed.push(nodeOf(path, blob));
  const followed = new Set<string>();
  const held = new Set<Node>();
  for (const node of closing) {
    if (node.isClosed) continue;
    node.isClosed = true;
    for (const source of node.sources) closing.push(source);
    if (followed.has(node.blob) || EMPTY_BLOB.test(node.blob)) continue;
    followed.add(node.blob);
    const twins: Node[] = [];
    for (let twin = byBlob.get(node.blob); twin; twin = twin.twin) twins.push(twin);
    // What the copy's files hold anyway gives nothing away.
    const holders = twins.filter((twin) => present.has(twin) && rules.holds(twin));
    for (const holder of holders) held.add(holder);
    if (holders.length === 0) for (const twin of twins) closing.push(twin);
  }

  // A file that is gone may have been moved to an off-limits place without git's knowledge, and its name taken by another.
  for (const node of rules.onlyAllowed ? allowed : []) {
    if (node.isOfAllowed || rules.isOffLimits(node.path)) continue;
    node.isOfAllowed = true;
    for (const other of node.kin) allowed.push(other);
  }

  return {
    closedPaths: new Set(closing.flatMap((node) => (held.has(node) ? [] : node.path))),
    isClosed: (path, blob) => matters(blob) && (find(path, blob)?.isClosed ?? false),
    isKept: (path, blob) => {
      if (!matters(blob)) return blob !== '' && !rules.isLeftOut(path);
      const node = find(path, blob);
      if (!node || (node.isClosed && !held.has(node)) || rules.isLeftOut(path)) return false;
      return node.isOfAllowed || !rules.onlyAllowed;
    },
  };
}

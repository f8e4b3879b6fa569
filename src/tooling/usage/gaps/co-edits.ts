import { looksSecret } from '../../../file-index/secrets.ts';
import { code } from '../../../text/markdown.ts';
import { nameOf } from '../../../text/paths.ts';
import { printable } from '../../../text/printable.ts';
import { counted, shortList } from '../../../text/wording.ts';
import { BoundedCounts, type CallTime, Occurrences, type UnrankedGap } from './counts.ts';
import type { ExistingAutomation } from './existing-automation.ts';
import type { Remedy } from './usage-gap.ts';

const LEAST_SESSIONS = 3;
const LEAST_FILES = 3;
/** Of the sessions that edit a file. One lone edit in four does not undo a habit. */
const LEAST_SHARE = 0.75;
const MOST_FILES = 10_000;
const MOST_IN_A_SESSION = 200;
const MOST_NAMED = 6;

const WORKTREE = /^(.*\/)?(\.worktrees|\.claude\/worktrees)\/[^/]+\/|^worktrees\/[^/]+\//;
const BELOW_MAIN_TREE = /(?<=\/)(\.worktrees|\.claude\/worktrees)\/.*/;
const CONFIG =
  /\.(jsonc?|ya?ml|toml|ini|cfg|conf|properties|xml|plist|gradle)$|[.]config\.\w+$|(^|\/)(\.\w+rc(\.\w+)?|\.env\.\w+|go\.mod|Dockerfile|Makefile|Gemfile|requirements\.txt)$/;
const CODE =
  /\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|c|cc|cpp|h|hpp|cs|php|exs?|scala|dart|vue|svelte|sh|sql|lua|zig)$/;
const TOKEN = /(?=[A-Za-z]*\d[A-Za-z]*\d)[A-Za-z\d]{16,}/;

/** A folder in which files are edited. It ends in a slash. */
export interface EditedFolder {
  folder: string;
  /** Set when it belongs to another project than the one that is analysed. */
  isForeign?: boolean;
}

type Edited = Set<FileTally>;

class FileTally extends Occurrences {
  path = '';
  /** What each of its sessions edited. */
  readonly visits: Edited[] = [];
}

interface Group {
  members: FileTally[];
  /** The sessions that edited them all. */
  shared: Edited[];
}

/** Files that are nearly always edited in the same sessions. */
export class CoEdits {
  private readonly files = new BoundedCounts(MOST_FILES, () => new FileTally());
  private edited: Edited = new Set();

  constructor(private readonly isOffLimits: (path: string) => boolean) {}

  beginSession(): void {
    this.edited = new Set();
  }

  /** A file beneath none of the roots is no project's. */
  see(file: string, roots: EditedFolder[], moment: CallTime): void {
    const root = roots.find(({ folder }) => file.startsWith(folder));
    if (root === undefined || this.edited.size >= MOST_IN_A_SESSION) return;
    const path = file.slice(root.folder.length).replace(WORKTREE, '');
    const owner = root.isForeign ? root.folder.replace(BELOW_MAIN_TREE, '') : '';
    if (this.isOffLimits(owner + path)) return;
    const tally = this.files.of(owner + path);
    tally.path ||= owner ? `${nameOf(owner.slice(0, -1))}/${path}` : path;
    tally.add(moment);
    if (tally.visits.length === tally.sessions) return;
    tally.visits.push(this.edited);
    this.edited.add(tally);
  }

  findings(coverage: ExistingAutomation, hasFile: (path: string) => boolean): UnrankedGap[] {
    const frequent = [...this.files.rows.values()].filter(
      ({ sessions, path }) => sessions >= LEAST_SESSIONS && mayBeNamed(path),
    );
    const free = new Set(frequent.sort((a, b) => a.sessions - b.sessions));
    const findings: UnrankedGap[] = [];
    for (const file of frequent) {
      if (!free.has(file)) continue;
      const companions = companionsOf(file, free);
      const set = largestSet(file, companions);
      const group = set.members.length >= LEAST_FILES ? set : pairedWithCode(file, companions);
      if (group && !coverage.namesAll(group.members.map(({ path }) => nameOf(path))))
        findings.push(findingOf(group, hasFile));
      if (group === set) for (const member of set.members) free.delete(member);
    }
    return findings;
  }
}

function isNearlyAlways(shared: number, { sessions }: FileTally): boolean {
  return shared >= LEAST_SESSIONS && shared >= LEAST_SHARE * sessions;
}

/** The files that are nearly always edited when this one is, the most faithful first. */
function companionsOf(file: FileTally, among: Set<FileTally>): FileTally[] {
  const meetings = new Map<FileTally, number>();
  for (const edited of file.visits) for (const other of edited) meetings.set(other, (meetings.get(other) ?? 0) + 1);
  return [...meetings]
    .filter(([other, count]) => other !== file && among.has(other) && isNearlyAlways(count, file))
    .sort(([a, ofA], [b, ofB]) => ofB - ofA || a.sessions - b.sessions)
    .map(([other]) => other);
}

function joined({ members, shared }: Group, file: FileTally): Group {
  return { members: [...members, file], shared: shared.filter((edited) => edited.has(file)) };
}

const alone = (file: FileTally): Group => ({ members: [file], shared: file.visits });

function largestSet(file: FileTally, companions: FileTally[]): Group {
  return companions.reduce((group, other) => {
    const larger = joined(group, other);
    return larger.members.every((member) => isNearlyAlways(larger.shared.length, member)) ? larger : group;
  }, alone(file));
}

/** Code that changes in most sessions anyway says nothing about the config file. */
function pairedWithCode(file: FileTally, companions: FileTally[]): Group | undefined {
  if (!CONFIG.test(file.path)) return undefined;
  const code = companions.find(
    ({ path, sessions }) => CODE.test(path) && !CONFIG.test(path) && sessions <= 2 * file.sessions,
  );
  return code && joined(alone(file), code);
}

function mayBeNamed(path: string): boolean {
  const parts = path.split('/');
  if (path.length > 200 || parts.includes('..') || printable(path) !== path || TOKEN.test(path)) return false;
  return !looksSecret(path);
}

function remedyFor(paths: string[]): Remedy {
  const listed = paths.map(code).join(', ');
  const slug =
    nameOf(paths[0] ?? '')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return {
    form: 'skill',
    name: ['change', ...slug.slice(0, 3)].join('-').slice(0, 48),
    description: `Keeps files in step that change together. Use before editing any of ${listed}.`,
    orders: [
      `These files change together: ${listed}.`,
      'Read them all, make the change in each, and say why if one needs none.',
    ],
  };
}

function findingOf({ members, shared: { length: sessions } }: Group, hasFile: (path: string) => boolean): UnrankedGap {
  const isSet = members.length >= LEAST_FILES;
  const paths = members.map(({ path }) => path);
  const last = Math.min(...members.map((member) => member.last));
  const apart = new Set(members.flatMap(({ visits }) => visits)).size - sessions;
  return {
    gap: {
      kind: 'co-edit',
      subject: shortList(isSet ? paths.sort() : paths, MOST_NAMED),
      count: sessions,
      evidence: `edited together in ${counted(sessions, 'session')}, and ${apart === 0 ? 'never apart' : `apart in ${apart}`}`,
      candidate: isSet
        ? `Add a skill that changes these ${paths.length} files as a unit and checks that none was missed.`
        : 'Add a sync-config skill that updates the config file and the code together and checks that they agree.',
      // A name with other signs could be taken for an order.
      ...(paths.every((path) => /^[\w./()[\]@+-]+$/.test(path) && hasFile(path)) && { remedy: remedyFor(paths) }),
    },
    form: 'skill',
    commands: [],
    tally: { count: sessions, sessions, last },
    worth: isSet ? 1 : 0.9,
  };
}

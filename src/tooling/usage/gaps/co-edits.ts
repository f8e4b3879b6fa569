import { looksSecret } from '../../../file-index/secrets.ts';
import { extensionOf } from '../../../file-index/tree.ts';
import { nameOf } from '../../../text/paths.ts';
import { printable } from '../../../text/printable.ts';
import { counted, shortList } from '../../../text/wording.ts';
import type { Coverage } from './coverage.ts';
import { type Finding, type Moment, Tallies, Tally } from './tally.ts';

const LEAST_SESSIONS = 3;
const LEAST_FILES = 3;
const MOST_FILES = 10_000;
const MOST_IN_A_SESSION = 200;
const MOST_NAMED = 6;

const WORKTREE = /^(.*\/)?(\.worktrees|\.claude\/worktrees)\/[^/]+\/|^worktrees\/[^/]+\//;
const CONFIG =
  /\.(jsonc?|ya?ml|toml|ini|cfg|conf|properties|xml|plist|gradle)$|[.]config\.\w+$|(^|\/)(\.\w+rc(\.\w+)?|\.env\.\w+|go\.mod|Dockerfile|Makefile|Gemfile|requirements\.txt)$/;
const CODE =
  /\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|c|cc|cpp|h|hpp|cs|php|exs?|scala|dart|vue|svelte|sh|sql|lua|zig)$/;
const TOKEN = /(?=[A-Za-z]*\d[A-Za-z]*\d)[A-Za-z\d]{16,}/;

class FileTally extends Tally {
  readonly path: string;
  /** The files that were edited in every session in which this one was, itself among them. */
  companions: FileTally[] = [];

  constructor(path: string) {
    super();
    this.path = path;
  }
}

/** Files that are always edited in the same sessions. */
export class CoEdits {
  private readonly files = new Tallies(MOST_FILES, (path) => new FileTally(path));
  private readonly edited = new Set<FileTally>();

  /** `roots` end in a slash. A file beneath none of them is not the project's. */
  see(file: string, roots: string[], moment: Moment): void {
    const root = roots.find((it) => file.startsWith(it));
    if (root === undefined || this.edited.size >= MOST_IN_A_SESSION) return;
    const tally = this.files.of(file.slice(root.length).replace(WORKTREE, ''));
    tally.add(moment);
    this.edited.add(tally);
  }

  endSession(): void {
    const all = [...this.edited];
    for (const file of all) {
      file.companions = file.sessions === 1 ? all : file.companions.filter((it) => this.edited.has(it));
    }
    this.edited.clear();
  }

  findings(coverage: Coverage): Finding[] {
    const files = new Set(
      [...this.files.rows.values()].filter(({ sessions, path }) => sessions >= LEAST_SESSIONS && mayBeNamed(path)),
    );
    const grouped = new Set<FileTally>();
    const findings: Finding[] = [];
    for (const file of files) {
      if (grouped.has(file)) continue;
      const companions = file.companions.filter((it) => files.has(it));
      const equals = companions.filter(({ sessions }) => sessions === file.sessions);
      const isSet = equals.length >= LEAST_FILES;
      const members = isSet ? equals : pairedWithCode(file, companions);
      if (members.length === 0) continue;
      if (isSet) for (const member of members) grouped.add(member);
      const paths = members.map(({ path }) => path);
      if (!coverage.namesAll(paths.map(nameOf))) findings.push(findingOf(isSet ? paths.sort() : paths, file, isSet));
    }
    return findings;
  }
}

/** Code that changes in most sessions anyway says nothing about the config file. */
function pairedWithCode(file: FileTally, companions: FileTally[]): FileTally[] {
  if (!CONFIG.test(file.path)) return [];
  const [code] = companions
    .filter(({ path, sessions }) => CODE.test(path) && !CONFIG.test(path) && sessions <= 2 * file.sessions)
    .sort((a, b) => a.sessions - b.sessions);
  return code ? [file, code] : [];
}

function mayBeNamed(path: string): boolean {
  const parts = path.split('/');
  const name = parts.at(-1) ?? '';
  const extension = extensionOf(name);
  if (path.length > 200 || parts.includes('..') || printable(path) !== path || TOKEN.test(path)) return false;
  return !['', ...parts.slice(0, -1)].some((folder) => looksSecret(name, extension, folder));
}

function findingOf(paths: string[], { sessions, last }: FileTally, isSet: boolean): Finding {
  const subject = shortList(paths, MOST_NAMED);
  return {
    gap: {
      kind: 'co-edit',
      subject,
      count: sessions,
      evidence: isSet
        ? `edited together in ${counted(sessions, 'session')}, and never apart`
        : `the config file changed in ${counted(sessions, 'session')}, always with this code`,
      candidate: isSet
        ? `Add a skill that changes these ${paths.length} files as a unit and checks that none was missed.`
        : 'Add a sync-config skill that updates the config file and the code together and checks that they agree.',
    },
    tally: { count: sessions, sessions, last },
    worth: isSet ? 1 : 0.9,
    habits: paths,
  };
}

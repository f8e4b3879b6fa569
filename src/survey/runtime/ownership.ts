import type { RunningProcess } from '../../system/sockets.ts';
import { present, words } from '../../text/lists.ts';
import type { Listener } from './services.ts';

interface Territory {
  /** The target's real folder, with a closing slash. */
  location: string;
  home: string;
  isPathOffLimits(absolutePath: string): boolean;
}

/** `off-limits` is the target's too, but runs from a part of it that must not be mentioned. */
export type ProcessOwner = Listener['owner'] | 'off-limits';

const SHELLS = new Set(words('sh bash dash zsh fish ksh csh tcsh ash nu pwsh'));

// People start these in a project's folder, but they are not the project. The tunnels among them may lead to production.
const BYSTANDERS = new Set(
  words(`ssh sshd autossh kubectl socat ngrok cloudflared cloud-sql-proxy cloud_sql_proxy session-manager-plugin
    tmux screen script login su sudo less more man tail cat tee grep sleep watch top htop git lazygit gitstatusd
    vi vim nvim nano emacs hx code cursor zed idea electron claude codex gemini aider discover
    gopls rust-analyzer clangd watchman ssh-agent gpg-agent chrome chromium firefox lsof docker podman`),
);

// They hold ports for containers, so only the engine can say whose the port is.
const PORT_FORWARDER =
  /^(docker-proxy|dockerd|com\.docker|vpnkit|rootlesskit|rootlessport|slirp4netns|pasta|gvproxy|conmon|orbstack)/i;

// An editor's language servers and extensions run as plain `node` or `java`, from the editor's own folders.
const EDITOR_FOLDER = /\/\.(vscode|cursor|windsurf)(-server)?\/|\/(JetBrains|nvim\/mason)\//;

/** This run, what it started, what started it, and its pipeline. A server among the last two has a life of its own. */
function processesOfThisRun(processes: RunningProcess[], ownPid: number, listeners: Set<number>): Set<number> {
  const parents = new Map(processes.map(({ pid, parent }) => [pid, parent]));
  const lineage = (pid: number): Set<number> => {
    const line = new Set([pid]);
    for (const member of line) line.add(parents.get(member) ?? member);
    return line;
  };
  const ancestors = lineage(ownPid);
  const isOurs = ({ pid, isInOurPipeline }: RunningProcess): boolean =>
    lineage(pid).has(ownPid) || (!listeners.has(pid) && (ancestors.has(pid) || isInOurPipeline === true));
  return new Set(processes.filter(isOurs).map(({ pid }) => pid));
}

function standingOf({ program, folder, runs }: RunningProcess, territory: Territory): ProcessOwner {
  const { location, home, isPathOffLimits } = territory;
  const name = program.toLowerCase().replace(/^-/, '');
  if (PORT_FORWARDER.test(name) || (folder === undefined && runs.length === 0)) return 'unknown';
  if (BYSTANDERS.has(name) || runs.some((path) => EDITOR_FOLDER.test(path))) return 'other';
  // Everything starts in the home folder or the root, and a shell merely sits where it was left.
  const isFolderTelling = !`${home}/`.startsWith(location) && !SHELLS.has(name);
  const places = present([folder?.replace(/\/?$/, '/'), ...runs]).filter((path) => path.startsWith(location));
  const runsFromTarget = location !== '/' && runs.some((path) => path.startsWith(location));
  if (!runsFromTarget && !(isFolderTelling && places.length > 0)) return 'other';
  return places.some((path) => isPathOffLimits(path)) ? 'off-limits' : 'target';
}

/** A process is the target's only if it runs in or from the target's folder. */
export function judgeProcesses(
  table: { processes: RunningProcess[]; sockets: { pid?: number }[]; ownPid: number },
  territory: Territory,
): Map<number, ProcessOwner> {
  const listeners = new Set(present(table.sockets.map(({ pid }) => pid)));
  const thisRun = processesOfThisRun(table.processes, table.ownPid, listeners);
  return new Map(table.processes.map((it) => [it.pid, thisRun.has(it.pid) ? 'other' : standingOf(it, territory)]));
}

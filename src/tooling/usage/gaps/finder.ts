import { resolve } from 'node:path';
import type { CallObserver, ToolCall } from '../../../agents/activity.ts';
import { EDIT_TOOLS, wasRefused } from '../../../agents/tool-names.ts';
import { looksSecret } from '../../../file-index/secrets.ts';
import type { PathTest } from '../../../file-index/without-off-limits.ts';
import type { CatalogEntry } from '../../catalog/artifact.ts';
import type { BodyOf } from '../bodies.ts';
import { type Action, actionsIn } from '../shell/actions.ts';
import { CoEdits, type EditedFolder } from './co-edits.ts';
import { RepeatedCommands } from './commands.ts';
import { BoundedCounts, type CallTime, LEAST_SESSIONS } from './counts.ts';
import type { DeclaredCommands } from './declared-commands.ts';
import { RecurringErrors } from './errors.ts';
import { ExistingAutomation } from './existing-automation.ts';
import { rankGaps } from './ranking.ts';
import { withRemedies } from './remedies.ts';
import type { UsageGap } from './usage-gap.ts';
import { Workflows } from './workflows.ts';

const MOST_REMEMBERED = 4000;
/** Longer commands seldom come twice. */
const LONGEST_REMEMBERED = 160;

interface Project extends DeclaredCommands {
  folder: string;
  /** Whether a recorded folder is its own, or a worktree's. */
  holds(cwd: string): boolean;
  isOffLimits?: PathTest;
}

/** Watches the calls of a history go by, and keeps only counts of their patterns. */
export class GapFinder implements CallObserver {
  private readonly commands = new RepeatedCommands();
  private readonly workflows = new Workflows();
  private readonly errors = new RecurringErrors();
  private readonly coEdits = new CoEdits((path) => this.hides(path));
  private readonly remembered = new Map<string, Action[]>();
  /** One copy of each pattern, which is quick to compare and to look up. */
  private readonly patterns = new BoundedCounts(MOST_REMEMBERED, (text) => ({ text, count: 0 }));
  private readonly paths = new BoundedCounts(MOST_REMEMBERED, () => ({ count: 0, isOurs: false }));
  /** The project, and the folder in which the transcript began, which may be a worktree elsewhere. */
  private roots: EditedFolder[] = [];
  private sessionId: string | undefined;
  private session = 0;
  private newest = 0;
  private followsEdit = false;

  constructor(private readonly project: Project) {}

  begin(session: string): void {
    this.roots = [{ folder: asFolder(this.project.folder) }];
    if (session === this.sessionId) return;
    this.coEdits.beginSession();
    this.sessionId = session;
    this.session++;
  }

  see({ tool, time, cwd, command, file, error }: ToolCall): void {
    const { session, followsEdit } = this;
    const moment = { session, time };
    const hasFailed = error !== undefined;
    const actions = command === undefined ? undefined : this.actionsOf(command);
    if (time > this.newest) this.newest = time;
    if (cwd && this.roots.length === 1) this.roots.push({ folder: asFolder(cwd), isForeign: !this.project.holds(cwd) });
    if (hasFailed) this.errors.see({ session, time, tool, error, actions, followsEdit });
    if (wasRefused(error)) return;
    if (actions) {
      for (const action of actions) {
        this.commands.see(action, { session, time, hasFailed, followsEdit, isAtRoot: cwd === this.project.folder });
        this.workflows.seeAction(action, moment, hasFailed);
        this.followsEdit = false;
      }
    } else if (!EDIT_TOOLS.has(tool)) this.workflows.seeTool(tool, moment, hasFailed);
    else if (!hasFailed) this.seeEdit(file, moment);
  }

  end(): void {
    this.workflows.breakOff();
    this.followsEdit = false;
  }

  /** Best first. */
  gaps(active: CatalogEntry[], stackGaps: UsageGap[], bodyOf: BodyOf): UsageGap[] {
    const { project } = this;
    const coverage = new ExistingAutomation(active, bodyOf, project);
    const findings = [this.commands, this.workflows, this.errors, this.coEdits]
      .flatMap((kind) => kind.findings(coverage, project.hasFile))
      .filter(({ tally }) => tally.sessions >= LEAST_SESSIONS)
      .map((finding) => ({ ...finding, commands: finding.commands.map(this.commands.known) }));
    return rankGaps(withRemedies(findings, project), stackGaps, this.newest);
  }

  private seeEdit(file: string | undefined, moment: CallTime): void {
    this.followsEdit = true;
    this.workflows.seeTool('Edit', moment, false);
    if (file) this.coEdits.see(file.replaceAll('\\', '/'), this.roots, moment);
  }

  /** The path is the project's, or absolute. */
  private hides(path: string): boolean {
    return this.project.isOffLimits?.(resolve(this.project.folder, path)) ?? false;
  }

  private readonly isOurs = (path: string): boolean => {
    const row = this.paths.of(path);
    if (row.count++ === 0) row.isOurs = !looksSecret(path) && !this.hides(path) && this.project.hasFile(path);
    return row.isOurs;
  };

  private namesHidden(pattern: string): boolean {
    // Resolving a network path would contact its host.
    return pattern.split(/[\s=]+/).some((word) => /[./]/.test(word) && !/^[\\/]{2}/.test(word) && this.hides(word));
  }

  private actionsOf(command: string): Action[] {
    const isShort = command.length <= LONGEST_REMEMBERED;
    const known = isShort ? this.remembered.get(command) : undefined;
    if (known) return known;
    const actions = actionsIn(command, this.project.tasks, this.isOurs).filter(
      ({ pattern }) => !this.namesHidden(pattern),
    );
    for (const action of actions) action.pattern = this.patterns.of(action.pattern).text;
    if (this.remembered.size >= MOST_REMEMBERED) this.remembered.clear();
    if (isShort) this.remembered.set(command, actions);
    return actions;
  }
}

function asFolder(path: string): string {
  return path.replaceAll('\\', '/').replace(/\/?$/, '/');
}

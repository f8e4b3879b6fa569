import { absoluteFor, type Caller } from '../../command/caller.ts';
import { withoutOffLimits } from '../../file-index/without-off-limits.ts';
import { ArgumentError, causeOf } from '../../system/errors.ts';
import { decodeOrRefuse } from '../../text/decode.ts';
import { present } from '../../text/lists.ts';
import { readCatalog, withNotCheckedOut } from '../catalog/catalog.ts';
import { unreadNotices } from '../catalog/report.ts';
import { limitedProject } from '../limits.ts';
import type { ScoutOptions } from '../options.ts';
import { type AuditedTask, logGaps, type Verification, verifyLog } from './audit-log.ts';
import { automationLogPath, logProcedures, PROCEDURE_VERDICTS } from './automation-log.ts';
import type { ScoutFinding } from './finding.ts';
import { Scout } from './scout.ts';
import { agentNamed } from './sources/agent-skills.ts';
import { namedCatalogs } from './sources/named-catalogs.ts';
import { ToolSources } from './sources/tool-sources.ts';
import { type ListedTool, toolNamed } from './verdicts.ts';

/** By the job that was asked for: a task, an audit, a verification, or a procedure to log. */
export type ScoutResult = { formatVersion: 1 } & (
  | ScoutFinding
  | { results: (ScoutFinding & { task: string })[] }
  | { valid: boolean; lines: number; problems: Verification['problems'] }
  | { log: string; verdict: string }
  | { installed: ListedTool[]; catalog: ListedTool[] }
);

export type ScoutOutcome =
  | { job: 'task'; finding: ScoutFinding; choose(id: string): ScoutFinding; shortlist(): ListedTool[] }
  | { job: 'list'; installed: ListedTool[]; catalog: ListedTool[] }
  | { job: 'audit'; audited: AuditedTask[]; gaps: number }
  | { job: 'verify'; verification: Verification }
  | { job: 'log'; log: string; verdict: string };

const LARGEST_TASK_FILE = 2 ** 24;

function checkJobs(options: ScoutOptions): void {
  const { task, logProcedure, verdict, catalog } = options;
  const jobs = (['task', 'audit', 'verify', 'logProcedure', 'list'] as const).filter(
    (job) => (options[job] ?? false) !== false,
  );
  if (jobs.length > 1) {
    throw new ArgumentError(
      (option) =>
        `${jobs.map((job) => (job === 'task' ? 'a task' : option(job))).join(' and ')} are separate jobs. Give one of them.`,
    );
  }
  if (verdict !== undefined && logProcedure === undefined) {
    throw new ArgumentError(
      (option) => `${option('verdict')} belongs to a procedure. Add ${option('logProcedure')}, or leave it out.`,
    );
  }
  if (options.pick !== undefined && jobs.some((job) => job !== 'task'))
    throw new ArgumentError((option) => `${option('pick')} belongs to a task. Give one, or leave it out.`);
  if ((jobs.length === 0 && options.pick === undefined) || task?.trim() === '') {
    throw new ArgumentError(
      (option) =>
        `Name a task, such as "verify a webhook signature", or give ${option('list')}, ${option('audit')}, ${option('verify')} or ${option('logProcedure')}.`,
    );
  }
  if (catalog?.some((path) => path.trim() === '')) {
    throw new ArgumentError(
      (option) => `${option('catalog')} is empty. Give a marketplace, a folder of skills, a JSON list or a git URL.`,
    );
  }
}

function readTasks(caller: Caller, typed: string): string[] {
  try {
    const bytes = caller.system.files.readWhole(absoluteFor(caller, typed), LARGEST_TASK_FILE);
    if (!bytes) throw new Error('it does not exist');
    const text = decodeOrRefuse(bytes);
    if (text.includes('\0')) throw new Error('it is not text');
    const tasks = present(text.split('\n').map((line) => line.trim()));
    if (tasks.length === 0) throw new Error('it holds no task');
    return tasks;
  } catch (error) {
    throw new ArgumentError(
      (option) =>
        `Cannot use ${option('audit')} ${typed}: ${causeOf(error)}. Give a text file with a task on each line.`,
    );
  }
}

async function logProcedure(
  { system }: Caller,
  project: string,
  procedure: string,
  typedVerdict: string | undefined,
): Promise<ScoutOutcome> {
  if (procedure.trim() === '')
    throw new ArgumentError((option) => `${option('logProcedure')} is empty. Describe the steps that were done.`);
  const verdict = PROCEDURE_VERDICTS.find((known) => known === typedVerdict);
  if (!verdict) {
    throw new ArgumentError(
      (option) => `${option('logProcedure')} needs ${option('verdict')} with one of ${PROCEDURE_VERDICTS.join(', ')}.`,
    );
  }
  await logProcedures(system, project, [{ procedure, verdict }]);
  return { job: 'log', log: automationLogPath(project), verdict };
}

export async function runScout(asker: Caller, options: ScoutOptions): Promise<ScoutOutcome> {
  checkJobs(options);
  const agent = agentNamed(options.agent);
  const { project, isOffLimits } = limitedProject(asker, options);
  // For the list of tasks and the logs. The catalog and the scout have a guard of their own.
  const system = { ...asker.system, files: withoutOffLimits(asker.system.files, isOffLimits) };
  const caller = { ...asker, system };
  if (options.logProcedure !== undefined) return logProcedure(caller, project, options.logProcedure, options.verdict);
  const installed = readCatalog(asker.system, project, { onlyInstalled: true, isOffLimits });
  const catalog = await withNotCheckedOut(asker.system, installed);
  const named = await namedCatalogs(asker, options.catalog);
  const sources = new ToolSources(asker.system, catalog, { agent, isOffLimits, ...named });
  const scout = new Scout(sources);
  caller.notify(...unreadNotices(sources.unknown));
  if (catalog.hidden.length > 0) caller.notify('Some of the agent tooling is off-limits, and was not considered.');
  if (options.list) {
    if (!sources.hasCatalog) caller.notify('There is no catalog on this machine, so only what is installed is listed.');
    return { job: 'list', ...scout.list() };
  }
  if (options.verify) {
    const unknown = sources.hasCatalog ? 'is in no catalog' : 'could not be checked, because there is no catalog';
    const idProblem = (id: string): string | undefined =>
      toolNamed(sources, id) ? undefined : `the id "${id}" ${unknown}`;
    return { job: 'verify', verification: verifyLog(system.files, project, idProblem) };
  }
  if (options.audit !== undefined) {
    const audited = readTasks(caller, options.audit).map((task) => ({ task, finding: scout.judge(task) }));
    return { job: 'audit', audited, gaps: await logGaps(system, project, audited) };
  }
  const task = options.task?.trim() ?? '';
  const choose = (id: string): ScoutFinding => {
    const finding = scout.pick(task, id.trim().replace(/^\//, ''));
    if (finding) return finding;
    throw new ArgumentError(
      (option) =>
        `"${id}" is neither installed nor in a catalog. Pick an id from the candidates, or from ${option('list')}.`,
    );
  };
  const finding = options.pick === undefined ? scout.judge(task) : choose(options.pick);
  return { job: 'task', finding, choose, shortlist: () => scout.shortlist(task) };
}

function tellIfUnchecked({ notify }: Caller, findings: ScoutFinding[]): void {
  const unchecked = findings.find(({ verdict }) => verdict === null);
  notify(...present([unchecked?.why, unchecked?.advice]));
}

export async function scout(caller: Caller, options: ScoutOptions): Promise<ScoutResult> {
  const outcome = await runScout(caller, options);
  switch (outcome.job) {
    case 'task':
      tellIfUnchecked(caller, [outcome.finding]);
      return { formatVersion: 1, ...outcome.finding };
    case 'audit': {
      const results = outcome.audited.map(({ task, finding }) => ({ task, ...finding }));
      tellIfUnchecked(caller, results);
      return { formatVersion: 1, results };
    }
    case 'verify': {
      const { lines = 0, problems } = outcome.verification;
      return { formatVersion: 1, valid: problems.length === 0, lines, problems };
    }
    case 'list':
      return { formatVersion: 1, installed: outcome.installed, catalog: outcome.catalog };
    case 'log':
      return { formatVersion: 1, log: outcome.log, verdict: outcome.verdict };
  }
}

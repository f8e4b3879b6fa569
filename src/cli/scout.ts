import { createInterface } from 'node:readline';
import { readCatalog } from '../agents/catalog/catalog.ts';
import { logGaps, verifyLog } from '../agents/scout/audit-log.ts';
import { automationLogPath, logProcedures, PROCEDURE_VERDICTS } from '../agents/scout/automation-log.ts';
import type { Finding } from '../agents/scout/finding.ts';
import { Scout } from '../agents/scout/scout.ts';
import { auditReport, findingReport, verificationReport } from '../reports/agents/scout.ts';
import { unreadNotices } from '../reports/agents/tools.ts';
import { ArgumentError, causeOf } from '../system/errors.ts';
import { decodeOrRefuse } from '../text/decode.ts';
import { asJson } from '../text/json.ts';
import { present } from '../text/lists.ts';
import { asLines, type Context, EXIT, notify } from './context.ts';
import { projectFolder, typedToAbsolute } from './typed-paths.ts';

export interface ScoutFlags {
  project?: string;
  json?: boolean;
  catalog?: string[];
  audit?: string;
  verify?: boolean;
  logProcedure?: string;
  verdict?: string;
}

const LARGEST_TASK_FILE = 2 ** 24;
const EXAMPLE = 'discover scout "verify a webhook signature"';

function checkArguments(words: string[], { audit, verify, logProcedure, verdict, catalog }: ScoutFlags): void {
  const jobs = present([
    words.length > 0 && 'a task',
    audit !== undefined && '--audit',
    verify && '--verify',
    logProcedure !== undefined && '--log-procedure',
  ]);
  if (jobs.length > 1) throw new ArgumentError(`${jobs.join(' and ')} are separate jobs. Give one of them.`);
  if (verdict !== undefined && logProcedure === undefined)
    throw new ArgumentError('--verdict belongs to a procedure. Add --log-procedure TEXT, or leave it out.');
  if (jobs.length === 0 || (words.length > 0 && words.join('').trim() === ''))
    throw new ArgumentError(`Name a task, as in ${EXAMPLE}, or give --audit FILE, --verify or --log-procedure TEXT.`);
  if (catalog?.some((path) => path.trim() === ''))
    throw new ArgumentError('--catalog is empty. Give a marketplace, a folder of skills or a JSON list.');
}

function readTasks(context: Context, typed: string): string[] {
  try {
    const bytes = context.system.files.readWhole(typedToAbsolute(context, typed), LARGEST_TASK_FILE);
    if (!bytes) throw new Error('it does not exist');
    const text = decodeOrRefuse(bytes);
    if (text.includes('\0')) throw new Error('it is not text');
    const tasks = present(text.split('\n').map((line) => line.trim()));
    if (tasks.length === 0) throw new Error('it holds no task');
    return tasks;
  } catch (error) {
    throw new ArgumentError(
      `Cannot use --audit ${typed}: ${causeOf(error)}. Give a text file with a task on each line.`,
    );
  }
}

/** Resolves to the chosen id, to undefined for neither, and to null on Ctrl+C. */
function askWhich(
  { stdin, stdout }: NonNullable<Context['terminal']>,
  ids: string[],
): Promise<string | undefined | null> {
  stdout.write(asLines(['', ...ids.map((id, index) => `  ${index + 1}  ${id}`), '']));
  const prompt = createInterface({ input: stdin, output: stdout, prompt: 'Which fits? [1, 2, or Enter for neither] ' });
  return new Promise((resolve) => {
    const finish = (answer: string | undefined | null): void => {
      resolve(answer);
      prompt.close();
    };
    prompt.on('line', (line) => {
      const typed = line.trim();
      const id = ids.find((known, index) => typed === known || typed === String(index + 1));
      if (id || typed === '') finish(id);
      else prompt.prompt();
    });
    prompt.on('SIGINT', () => finish(null));
    prompt.on('close', () => {
      stdout.write('\n');
      resolve(undefined);
    });
    prompt.prompt();
  });
}

async function answerTask(context: Context, finder: Scout, task: string, flags: ScoutFlags): Promise<number> {
  const finding = finder.judge(task);
  if (flags.json) {
    if (finding.verdict === null) notify(context, ...present([finding.why, finding.advice]));
    context.stdout(asJson({ formatVersion: 1, ...finding }));
  } else if (finding.verdict === 'AMBIGUOUS' && context.terminal) {
    context.stdout(asLines(findingReport({ ...finding, advice: undefined })));
    const ids = finding.candidates.slice(0, 2).map(({ id }) => id);
    const choice = await askWhich(context.terminal, ids);
    if (choice === null) return EXIT.interrupted;
    context.stdout(asLines(choice ? findingReport(finder.judge(task, choice)) : ['Say more, and ask again.']));
  } else context.stdout(asLines(findingReport(finding)));
  return EXIT.done;
}

async function audit(
  context: Context,
  finder: Scout,
  project: string,
  file: string,
  flags: ScoutFlags,
): Promise<number> {
  const audited = readTasks(context, file).map((task) => ({ task, finding: finder.judge(task) }));
  const gaps = await logGaps(context.system, project, audited);
  const results = audited.map(({ task, finding }): Finding & { task: string } => ({ task, ...finding }));
  const unchecked = results.find(({ verdict }) => verdict === null);
  if (flags.json) notify(context, ...present([unchecked?.why, unchecked?.advice]));
  context.stdout(flags.json ? asJson({ formatVersion: 1, results }) : asLines(auditReport(audited, gaps)));
  return EXIT.done;
}

function verify(context: Context, finder: Scout, project: string, flags: ScoutFlags): number {
  const unknown = finder.hasCatalog ? 'is in no catalog' : 'could not be checked, because there is no catalog';
  const verification = verifyLog(context.system.files, project, (id) =>
    finder.locate(id).id === undefined ? `the id "${id}" ${unknown}` : undefined,
  );
  const { lines = 0, problems } = verification;
  const valid = problems.length === 0;
  context.stdout(
    flags.json ? asJson({ formatVersion: 1, valid, lines, problems }) : asLines(verificationReport(verification)),
  );
  return valid ? EXIT.done : EXIT.failed;
}

async function logProcedure(context: Context, project: string, procedure: string, flags: ScoutFlags): Promise<number> {
  if (procedure.trim() === '') throw new ArgumentError('--log-procedure is empty. Describe the steps that were done.');
  const verdict = PROCEDURE_VERDICTS.find((known) => known === flags.verdict);
  if (!verdict)
    throw new ArgumentError(`--log-procedure needs --verdict with one of ${PROCEDURE_VERDICTS.join(', ')}.`);
  await logProcedures(context.system, project, [{ procedure, verdict }]);
  const log = automationLogPath(project);
  context.stdout(flags.json ? asJson({ formatVersion: 1, log, verdict }) : asLines([`Added to ${log}.`]));
  return EXIT.done;
}

/** `discover scout` */
export async function scout(context: Context, words: string[], flags: ScoutFlags): Promise<number> {
  checkArguments(words, flags);
  const project = projectFolder(context, flags.project);
  if (flags.logProcedure !== undefined) return logProcedure(context, project, flags.logProcedure, flags);
  const catalog = readCatalog(context.system, project, { onlyInstalled: true });
  const catalogs = flags.catalog?.map((path) => typedToAbsolute(context, path));
  const finder = new Scout(context.system, catalog, { catalogs });
  notify(context, ...unreadNotices(finder.unknown));
  if (flags.verify) return verify(context, finder, project, flags);
  if (flags.audit !== undefined) return audit(context, finder, project, flags.audit, flags);
  return answerTask(context, finder, words.join(' ').trim(), flags);
}

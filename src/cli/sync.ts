import { createInterface } from 'node:readline';
import { readCatalog } from '../agents/catalog/catalog.ts';
import { applySync, undoSync } from '../agents/sync/apply.ts';
import { checkSync } from '../agents/sync/status.ts';
import { syncReport } from '../reports/agents/sync.ts';
import { unreadNotices } from '../reports/agents/tools.ts';
import { ArgumentError, UserError } from '../system/errors.ts';
import { asJson } from '../text/json.ts';
import { shellWord } from '../text/printable.ts';
import { asLines, type Context, EXIT, notify } from './context.ts';
import { projectFolder } from './typed-paths.ts';

export interface SyncFlags {
  project?: string;
  json?: boolean;
  check?: boolean;
  yes?: boolean;
  undo?: boolean;
}

type Answer = 'yes' | 'no' | 'interrupted';

function ask({ stdin, stdout }: NonNullable<Context['terminal']>, question: string): Promise<Answer> {
  const prompt = createInterface({ input: stdin, output: stdout });
  let answer: Answer | undefined;
  const finish = (given: Answer): void => {
    answer = given;
    prompt.close();
  };
  prompt.on('SIGINT', () => finish('interrupted'));
  prompt.question(`\n${question} [y/N] `, (typed) => finish(/^y(es)?$/i.test(typed.trim()) ? 'yes' : 'no'));
  return new Promise((resolve) =>
    prompt.on('close', () => {
      if (answer === undefined || answer === 'interrupted') stdout.write('\n');
      resolve(answer ?? 'no');
    }),
  );
}

async function undo(context: Context, project: string, flags: SyncFlags): Promise<number> {
  const { path, wasRemoved } = await undoSync(context.system, project);
  const outcome = wasRemoved ? `Removed ${path}, which the last sync had created.` : `Restored ${path}.`;
  if (!flags.json) context.stdout(asLines([outcome]));
  else {
    notify(context, outcome);
    await sync(context, { project: flags.project, json: true });
  }
  return EXIT.done;
}

/** `discover sync` */
export async function sync(context: Context, flags: SyncFlags): Promise<number> {
  const { system, terminal } = context;
  if (flags.check && (flags.yes || flags.undo))
    throw new ArgumentError(`--check writes nothing, and --${flags.undo ? 'undo' : 'yes'} writes. Give one of them.`);
  const project = projectFolder(context, flags.project);
  if (flags.undo) return undo(context, project, flags);

  const catalog = readCatalog(system, project, { withUser: false, onlyInstalled: true });
  notify(context, ...unreadNotices(catalog.unknown));
  const status = await checkSync(system, catalog);
  const { path, discrepancies } = status;
  const command = `discover sync${flags.project === undefined ? '' : ` --project ${shellWord(flags.project)}`}`;
  const finish = (inSync: boolean, ...closing: string[]): number => {
    context.stdout(flags.json ? asJson({ formatVersion: 1, inSync, discrepancies }) : asLines(closing));
    return inSync ? EXIT.done : EXIT.failed;
  };
  if (flags.json) notify(context, ...status.cautions);
  else context.stdout(asLines(syncReport(status, system.now())));
  if (status.inSync) return finish(true);

  if (!flags.yes) {
    if (flags.check || flags.json || !terminal)
      return finish(false, '', 'Actions', `  Nothing was changed. To apply this, run: ${command} --yes`);
    const answer = await ask(terminal, `${status.file.bytes ? 'Update' : 'Create'} ${path}?`);
    if (answer === 'interrupted') return EXIT.interrupted;
    if (answer === 'no') return finish(false, 'Nothing was changed.');
  } else if (status.file.leavesProject)
    throw new UserError(`--yes changes no file outside the project. Run ${command} in a terminal to confirm it.`);
  await applySync(system, status);
  return finish(true, '', `${status.file.bytes ? 'Updated' : 'Created'} ${path}. To go back, run: ${command} --undo`);
}

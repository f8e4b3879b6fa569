import { applyChanges } from '../hand-over/changes/apply.ts';
import type { Changes } from '../hand-over/changes/changes.ts';
import type { ApplyOptions } from '../hand-over/changes/options.ts';
import { workCommitsOf } from '../hand-over/history/work.ts';
import { commandFor } from '../hand-over/next-command.ts';
import { applyLines } from './apply-lines.ts';
import { type Context, EXIT, finish, type Terminal } from './context.ts';

/** Opens the review of a copy that has changes, and says afterwards what came of it. */
export async function review(
  context: Context,
  terminal: Terminal,
  changes: Changes,
  flags: ApplyOptions,
): Promise<number> {
  const { copy, files, diffOf } = changes;
  const { reviewChanges } = await import('../wizard/changes/screen.tsx');
  const commits = await workCommitsOf(context.system, copy);
  let applying: ReturnType<typeof applyChanges> | undefined;
  const apply = (paths: string[], branch?: string): ReturnType<typeof applyChanges> => {
    applying = applyChanges(changes, paths, branch);
    return applying;
  };
  const subject = { name: copy.name, task: copy.task, commits, files, diffOf, apply };
  const ending = await reviewChanges(terminal, context.system.env, subject, flags.branch);
  // Ctrl-C closes the screen, but an apply that has begun goes through.
  const result = typeof ending === 'string' ? await applying?.catch(() => undefined) : ending;
  const status = ending === 'interrupted' ? EXIT.interrupted : EXIT.done;
  const again = `To review them: ${commandFor('diff', copy.name, flags)}`;
  if (!result || result.conflicts.length > 0)
    return finish(context, [`Nothing was applied. The changes wait in the copy ${copy.name}.`, again], status);
  return finish(context, applyLines(result), status);
}

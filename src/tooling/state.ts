import { join } from 'node:path';
import { causeOf, UserError } from '../system/errors.ts';
import type { Files } from '../system/files.ts';
import { withLock } from '../system/safe-writes.ts';

/** Runs a change to the project's state under a lock. It refuses a link, which a cloned repository could aim anywhere. */
export async function changeState<Result>(files: Files, project: string, change: () => Result): Promise<Result> {
  const folder = stateFolder(project);
  if (files.linkTarget(folder)) throw new UserError(`${folder} is a link. Make it a real folder, and try again.`);
  try {
    files.makeFolder(folder);
    return await withLock(files, join(folder, '.lock'), change);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot write in ${folder}: ${causeOf(error)}. Mend that, and try again.`);
  }
}

/** Where the tooling commands keep a project's settings, backups, logs and answers. */
export function stateFolder(project: string): string {
  return join(project, '.discover');
}

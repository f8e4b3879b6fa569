import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileToEdit } from './folders.js';
import { inTurn, warmUp } from './measure.js';
import { temporaryFolder } from './sandbox.js';

/** The survey cache distrusts files that are newer than this. */
const SETTLING_MILLISECONDS = 3000;

/** The cost of a survey after one edit, with the workspace and the cache of the survey before. It edits a duplicate. */
export async function timeRerun(sandbox, runs, folder, { isOurs = false } = {}) {
  const target = isOurs ? folder : join(temporaryFolder(), basename(folder));
  if (!isOurs) cpSync(folder, target, { recursive: true, verbatimSymlinks: true });
  const file = join(target, await fileToEdit(sandbox, target));
  const edit = () => {
    const content = readFileSync(file);
    // It may be a link to the original.
    rmSync(file);
    writeFileSync(file, Buffer.concat([content, Buffer.from('\n')]));
  };
  const command = sandbox.scan(target, '--yes');
  edit();
  await setTimeout(SETTLING_MILLISECONDS);
  await sandbox.run(command);
  const megabytes = await warmUp(sandbox, command, { isRerun: true });
  const rerun = async () => {
    edit();
    return (await sandbox.run(command, { isRerun: true })).milliseconds;
  };
  const [milliseconds] = await inTurn(runs, [rerun]);
  if (!isOurs) rmSync(target, { recursive: true, force: true });
  return { milliseconds, megabytes };
}

import { basename } from 'node:path';
import { checkFileCount, copiesOf } from '../folders.js';
import { timeCommands } from '../measure.js';
import { comparison, grouped } from '../report.js';
import { onPath, Sandbox } from '../sandbox.js';

export async function tree({ folders: [folder], copies, runs }) {
  if (!onPath('find')) return 'Skipped: find is not on the PATH.';
  const sandbox = new Sandbox();
  const target = copiesOf(folder, copies);
  const checked = await checkFileCount(sandbox, folder, target, copies);
  const find = ['find', target, '-type', 'f'];
  const files = (await sandbox.output(find)).split('\n').length - 1;
  const [ours, theirs] = await timeCommands(sandbox, runs, [sandbox.scan(target, '--yes'), find]);
  const work = `\`--yes\` on ${copies > 1 ? `${copies} copies of ` : ''}${basename(folder)}, ${grouped(files)} files`;
  return `${comparison([{ work, ours, beside: '`find -type f`', theirs }])}\n\n${checked}`;
}

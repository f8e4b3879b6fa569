import { basename } from 'node:path';
import { checkFileCount, copiesOf } from '../folders.js';
import { timeCommands } from '../measure.js';
import { comparison, grouped } from '../report.js';
import { timeRerun } from '../rerun.js';
import { floor, onPath, Sandbox } from '../sandbox.js';

export async function tree({ folders: [folder], copies, runs, services }) {
  if (!onPath('find')) return 'Skipped: find is not on the PATH.';
  const sandbox = new Sandbox({ services });
  const target = copiesOf(folder, copies);
  const checked = await checkFileCount(sandbox, folder, target, copies);
  const find = ['find', target, '-type', 'f'];
  const files = (await sandbox.output(find)).split('\n').length - 1;
  const [ours, theirs, bare] = await timeCommands(sandbox, runs, [sandbox.scan(target, '--yes'), find, floor(target)]);
  const rerun = await timeRerun(sandbox, runs, target, { isOurs: copies > 1 });
  const work = `\`--yes\` on ${copies > 1 ? `${copies} copies of ` : ''}${basename(folder)}, ${grouped(files)} files`;
  const rows = [
    { work, ours, beside: '`find -type f`', theirs },
    { work: 'The same', ours, beside: 'The floor', theirs: bare },
    { work: 'A rerun after one edit', ours: rerun, beside: '`find -type f`', theirs },
  ];
  return `${comparison(rows)}\n\n${checked}`;
}

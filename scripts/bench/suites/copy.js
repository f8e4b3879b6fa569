import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { checkAnswer, inTurn } from '../measure.js';
import { comparison, grouped } from '../report.js';
import { discover, onPath, Sandbox, temporaryFolder } from '../sandbox.js';

export async function copy({ folders: [folder], runs }) {
  if (!onPath('cp') || !onPath('find')) return 'Skipped: cp or find is not on the PATH.';
  const sandbox = new Sandbox();
  const root = temporaryFolder();
  const [workspace, made] = [join(root, 'workspace'), join(root, 'copy')];
  await sandbox.run(discover(folder, '--yes', '--no-web', '--no-services', '--workspace', workspace));
  const make = discover('make', 'copy', made, '--workspace', workspace, '--json');
  const { files } = JSON.parse(await sandbox.output(make));
  const notOurs = ['-path', `${made}/.git`, '-prune', '-o', '!', '-type', 'd', '!', '-regex', '.*/\\.discover/[^/]*'];
  checkAnswer('files', files, (await sandbox.output(['find', made, ...notOurs, '-print'])).split('\n').length - 1);
  const timed = async (command) => (await sandbox.run(command)).milliseconds;
  const afresh = (command) => () => {
    rmSync(made, { recursive: true, force: true });
    return timed(command);
  };
  const sides = [afresh(['cp', '-r', folder, made]), afresh(make), () => timed(make)];
  const [theirs, first, again] = (await inTurn(runs, sides)).map((milliseconds) => ({ milliseconds }));
  return comparison([
    { work: `\`make copy\` of ${basename(folder)}, ${grouped(files)} files`, ours: first, beside: '`cp -r`', theirs },
    { work: 'A refresh with nothing changed', ours: again, beside: 'The same', theirs },
  ]);
}

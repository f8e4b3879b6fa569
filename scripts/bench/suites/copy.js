import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { checkAnswer, inTurn } from '../measure.js';
import { comparison, grouped } from '../report.js';
import { discover, onPath, Sandbox, temporaryFolder } from '../sandbox.js';

const CHANGING = 'changed-by-the-benchmark.txt';

export async function copy({ folders: [folder], runs }) {
  if (!onPath('cp') || !onPath('find')) return 'Skipped: cp or find is not on the PATH.';
  const sandbox = new Sandbox();
  const root = temporaryFolder();
  const [original, workspace, made] = ['original', 'workspace', 'copy'].map((name) => join(root, name));
  // The refresh needs a changed file, and the user's folder must stay as it is.
  await sandbox.run(['cp', '-RP', folder, original]);
  writeFileSync(join(original, CHANGING), '');
  await sandbox.run(discover(original, '--yes', '--no-web', '--no-services', '--workspace', workspace));
  const make = discover('make', 'copy', made, '--workspace', workspace, '--json');
  const { files } = JSON.parse(await sandbox.output(make));
  const notOurs = ['-path', `${made}/.git`, '-prune', '-o', '!', '-type', 'd', '!', '-regex', '.*/\\.discover/[^/]*'];
  checkAnswer('files', files, (await sandbox.output(['find', made, ...notOurs, '-print'])).split('\n').length - 1);
  const timed = async (command) => (await sandbox.run(command)).milliseconds;
  const afresh = (command) => () => {
    rmSync(made, { recursive: true, force: true });
    return timed(command);
  };
  const refresh = async () => {
    appendFileSync(join(original, CHANGING), 'One more line.\n');
    const milliseconds = await timed(make);
    const [found, expected] = [made, original].map((top) => readFileSync(join(top, CHANGING)).length);
    checkAnswer('bytes in the changed file', found, expected);
    return milliseconds;
  };
  const sides = [afresh(['cp', '-r', original, made]), afresh(make), refresh];
  const [theirs, first, again] = (await inTurn(runs, sides)).map((milliseconds) => ({ milliseconds }));
  return comparison([
    { work: `\`make copy\` of ${basename(folder)}, ${grouped(files)} files`, ours: first, beside: '`cp -r`', theirs },
    { work: 'A refresh with one file changed', ours: again, beside: 'The same', theirs },
  ]);
}

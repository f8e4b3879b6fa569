import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkAnswer, median } from '../measure.js';
import { cost, grouped, ratio, table } from '../report.js';
import { discover, Sandbox, temporaryFolder } from '../sandbox.js';
import { runOf, WRITE } from './packets.js';

const SIZES = [300, 3000];
const EVERY = { secret: 10, edit: 5 };
const GIT = ['git', '-c', 'user.name=bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0'];
const EDIT = 'export const isEdited = true;\n';

/** A repository of one commit. Returns the paths of its files. */
async function generate(sandbox, project, count) {
  const paths = Array.from({ length: count }, (_, file) => `src/part${Math.floor(file / 50)}/rates${file}.js`);
  for (const [file, path] of paths.entries()) {
    const lines = Array.from({ length: 40 }, (_, line) => `export const rate${line} = ${file * 40 + line};\n`);
    if (file % EVERY.secret === 0) lines.unshift(`const token = 'ghp_${randomBytes(18).toString('hex')}';\n`);
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), lines.join(''));
  }
  for (const step of [['init'], ['add', '.'], ['commit', '-m', 'Start']])
    await sandbox.run([...GIT, '-C', project, ...step]);
  return paths;
}

/** Takes a new project through the whole hand-over, and gives the time of each step by its name. */
async function handOver(count) {
  const sandbox = new Sandbox();
  const root = temporaryFolder();
  const [project, workspace] = [join(root, 'project'), join(root, 'workspace')];
  const paths = await generate(sandbox, project, count);
  await sandbox.run(discover(project, '--yes', ...sandbox.scope, '--workspace', workspace));
  const times = {};
  const timed = async (work, command) => {
    const { milliseconds, output } = await sandbox.run(command, { keepsOutput: true });
    times[work] = milliseconds;
    return output;
  };
  const here = (...args) => discover(...args, '--workspace', workspace);

  const copy = JSON.parse(await timed('`make copy`', here('make', 'copy', '--json')));
  checkAnswer('masked files', copy.masked.length, count / EVERY.secret);

  const edited = paths.filter((_, file) => file % EVERY.edit === 0);
  for (const path of edited) appendFileSync(join(copy.path, path), EDIT);
  const patch = await timed('`diff`', here('diff'));
  checkAnswer('edits in the patch', patch.split(`+${EDIT}`).length - 1, edited.length);

  await timed('`apply`', here('apply', '--yes'));
  const texts = edited.map((path) => readFileSync(join(project, path), 'utf8'));
  const applied = texts.filter((text) => text.endsWith(EDIT) && !text.includes('MASKED_'));
  checkAnswer('edits applied', applied.length, edited.length);

  const cut = JSON.parse(await sandbox.output(here('make', 'packets', '--budget', '25000', '--json')));
  const { packets } = JSON.parse(await timed('`run`', runOf(workspace, WRITE, '--jobs', '1', '--json')));
  checkAnswer('packets done', packets.filter(({ state }) => state === 'done').length, cut.packets.length);
  return times;
}

export async function growth({ runs }) {
  const samples = SIZES.map(() => []);
  for (let run = 0; run < runs; run++)
    for (const [index, count] of SIZES.entries()) samples[index].push(await handOver(count));
  const rows = Object.keys(samples[0][0]).map((work) => {
    const [small, large] = samples.map((all) => ({ milliseconds: median(all.map((times) => times[work])) }));
    return [work, cost(small), cost(large), ratio(large, small)];
  });
  return table(['Work', ...SIZES.map((count) => `${grouped(count)} files`), 'Growth'], rows);
}

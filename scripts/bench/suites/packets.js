import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkAnswer, inTurn, median } from '../measure.js';
import { cost, grouped, table } from '../report.js';
import { discover, Sandbox, temporaryFolder } from '../sandbox.js';
import { Terminal } from '../terminal.js';
import { pressOften } from './keys.js';

const [FEW, MANY] = [50, 2500];
const BUDGET = 5000;
export const WRITE = `printf '# Rates\\n\\nThis file holds one table of rates, which nothing changes at run time.\\n' > "$DISCOVER_OUTPUT"`;

/** A surveyed project in which each file fills a packet. */
async function surveyed(sandbox, count) {
  const root = temporaryFolder();
  const [project, workspace] = [join(root, 'project'), join(root, 'workspace')];
  for (let file = 0; file < count; file++) {
    const folder = join(project, 'src', `part${Math.floor(file / 50)}`);
    const lines = Array.from({ length: 500 }, (_, line) => `export const rate${line} = ${file * line};\n`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `rates${file}.js`), lines.join(''));
  }
  await sandbox.run(discover(project, '--yes', ...sandbox.scope, '--workspace', workspace));
  const cut = discover('make', 'packets', '--budget', String(BUDGET), '--json', '--workspace', workspace);
  const { packets } = JSON.parse(await sandbox.output(cut));
  checkAnswer('packets of source', packets.filter(({ sourceType }) => sourceType === 'source').length, count);
  return { workspace, total: packets.length };
}

export const runOf = (workspace, script, ...flags) =>
  discover('run', 'exec', '--yes', ...flags, '--workspace', workspace, '--', 'sh', '-c', script);

/** The whole command, with a program that takes no time, shared out among its packets. */
async function costOfPacket(sandbox) {
  const { workspace, total } = await surveyed(sandbox, FEW);
  const command = runOf(workspace, WRITE, '--jobs', '1', '--json');
  const { milliseconds, output } = await sandbox.run(command, { keepsOutput: true });
  checkAnswer('packets done', JSON.parse(output).packets.filter(({ state }) => state === 'done').length, total);
  return milliseconds / total;
}

const position = (screen) => /[\d,]+\/[\d,]+ ┓/.exec(screen)?.[0];
const doneOn = (screen) => Number(/(\d+) of [\d,]+ done/.exec(screen)?.[1] ?? 0);

async function largeBoard(sandbox) {
  const { workspace } = await surveyed(sandbox, MANY);
  const terminal = new Terminal(sandbox, runOf(workspace, `sleep 1; ${WRITE}`));
  try {
    const shown = await terminal.until(position);
    await terminal.until((screen) => doneOn(screen) > 0);
    return { opening: shown - terminal.started, presses: await pressOften(terminal, 'j', position) };
  } finally {
    await terminal.close();
  }
}

export async function packets({ runs }) {
  const sandbox = new Sandbox();
  const [each] = await inTurn(runs, [() => costOfPacket(sandbox)]);
  const { opening, presses } = await largeBoard(sandbox);
  const rows = [
    [`Each of ${FEW} packets, one at a time, with the survey and the copy`, each],
    [`Until a board of ${grouped(MANY)} packets shows, one run`, opening],
    [`A key on that board while packets run (${presses.length} presses)`, median(presses)],
    ['The slowest of those keys', Math.max(...presses)],
  ];
  return table(
    ['Work', 'discover'],
    rows.map(([work, milliseconds]) => [work, cost({ milliseconds })]),
  );
}

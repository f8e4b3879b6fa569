import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkAnswer, inTurn, timeCommands } from '../measure.js';
import { comparison } from '../report.js';
import { CHECKOUT, discover, node, Sandbox } from '../sandbox.js';
import { Terminal } from '../terminal.js';

const BARE_NODE = node('-e', '0');

async function firstFrame(sandbox) {
  const terminal = new Terminal(sandbox, sandbox.scan(CHECKOUT));
  try {
    return (await terminal.until((screen) => screen.includes('q quit'))) - terminal.started;
  } finally {
    await terminal.close();
  }
}

async function bareNodeInTerminal(sandbox) {
  const terminal = new Terminal(sandbox, BARE_NODE);
  return (await terminal.ended) - terminal.started;
}

export async function start({ runs }) {
  const sandbox = new Sandbox();
  const { version } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
  checkAnswer('as the version', (await sandbox.output(discover('--version'))).trim(), version);
  const [ours, theirs] = await timeCommands(sandbox, runs, [discover('--version'), BARE_NODE]);
  await firstFrame(sandbox);
  const times = await inTurn(runs, [() => firstFrame(sandbox), () => bareNodeInTerminal(sandbox)]);
  const [frame, bare] = times.map((milliseconds) => ({ milliseconds }));
  return comparison([
    { work: '`--version`', ours, beside: '`node -e 0`', theirs },
    { work: "The wizard's first frame", ours: frame, beside: '`node -e 0` in a terminal', theirs: bare },
  ]);
}

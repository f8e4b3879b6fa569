// `npm run bench`: times whole processes beside a yardstick, and prints Markdown.
import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { machineLine } from './report.js';
import { BenchError, CHECKOUT } from './sandbox.js';
import { copy } from './suites/copy.js';
import { growth } from './suites/growth.js';
import { keys } from './suites/keys.js';
import { packets } from './suites/packets.js';
import { peers } from './suites/peers.js';
import { start } from './suites/start.js';
import { tools } from './suites/tools.js';
import { tree } from './suites/tree.js';
import { usage } from './suites/usage.js';

const HELP = `Usage: npm run bench -- [SUITE] [--runs 5]

  tree FOLDER [--copies N]            discover --yes, beside find -type f and the floor
  copy FOLDER                         discover make copy, beside cp -r
  growth                              make copy, diff, apply and run on 300 files and on 3,000; once, without --runs
  peers FOLDER...                     discover --yes, beside the floor and each peer on the PATH
  usage [--megabytes 400] [--dense]   discover usage, beside readline and JSON.parse; dense logs have short lines
  start                               --version and the wizard's first frame, beside node -e 0
  keys FOLDER [--copies N]            a key during the scan and toggling a folder, beside a key when idle
  run                                 discover run's own cost for each packet, and a key on a board of 2,500
  tools                               discover tools on 1,000 artifacts

The floor is a bare script that lists a tree and reads each source file's head. For tree and peers, --services
lets discover look at this machine's ports and containers, as it usually does.
Without a suite: start, tools, and tree and peers on this checkout.`;

/** `folders` is the most that a suite takes, and `runs` its own usual number. */
const SUITES = new Map([
  ['tree', { run: tree, folders: 1, options: ['copies', 'services'] }],
  ['copy', { run: copy, folders: 1, options: [] }],
  ['growth', { run: growth, folders: 0, options: [], runs: 1 }],
  ['peers', { run: peers, folders: Number.POSITIVE_INFINITY, options: ['services'] }],
  ['usage', { run: usage, folders: 0, options: ['megabytes', 'dense'] }],
  ['start', { run: start, folders: 0, options: [] }],
  ['keys', { run: keys, folders: 1, options: ['copies'] }],
  ['run', { run: packets, folders: 0, options: [] }],
  ['tools', { run: tools, folders: 0, options: [] }],
]);
const QUICK = { names: ['start', 'tools', 'tree', 'peers'], folders: 0, options: [] };
const OPTIONS = {
  runs: { type: 'string' },
  copies: { type: 'string' },
  megabytes: { type: 'string' },
  dense: { type: 'boolean' },
  services: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
};

function folderAt(path) {
  // npm runs scripts in the checkout, and says where it was called.
  const folder = resolve(process.env.INIT_CWD ?? '.', path);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${path} is not a folder.`);
  return realpathSync(folder);
}

function planOf({ values, positionals: [name, ...paths] }) {
  const suite = name === undefined ? QUICK : SUITES.get(name);
  if (!suite) throw new Error(`There is no suite "${name}".`);
  if (suite.folders > 0 && paths.length === 0) throw new Error(`${name} needs a folder.`);
  if (paths.length > suite.folders) throw new Error(`${name} takes ${suite.folders ? 'one' : 'no'} folder.`);
  const stray = Object.keys(values).find((option) => option !== 'runs' && !suite.options.includes(option));
  if (stray) throw new Error(`--${stray} does not apply to ${name ?? 'the quick suites'}.`);
  const count = (option, usual) => {
    if (!/^[1-9]\d*$/.test(values[option] ?? usual)) throw new Error(`--${option} needs a whole number above 0.`);
    return Number(values[option] ?? usual);
  };
  return {
    names: suite.names ?? [name],
    folders: (name ? paths : [CHECKOUT]).map(folderAt),
    runs: count('runs', suite.runs ?? 5),
    copies: count('copies', 1),
    megabytes: count('megabytes', 400),
    dense: values.dense,
    services: values.services,
  };
}

function planFromArguments() {
  try {
    const parsed = parseArgs({ options: OPTIONS, allowPositionals: true });
    if (!parsed.values.help) return planOf(parsed);
    console.log(HELP);
    process.exit(0);
  } catch (error) {
    console.error(`bench: ${error.message}\n\n${HELP}`);
    process.exit(2);
  }
}

const plan = planFromArguments();
// Exiting removes the temporary folders.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(130));
console.log(`${machineLine()}. Times are medians of ${plan.runs}, after a warm-up that gives the peak memory.`);
try {
  for (const name of plan.names) console.log(`\n${await SUITES.get(name).run(plan)}`);
} catch (error) {
  if (!(error instanceof BenchError)) throw error;
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
}

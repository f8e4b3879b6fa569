import { existsSync } from 'node:fs';
import { devNull } from 'node:os';
import { basename, join, relative } from 'node:path';
import { checkFileCount } from '../folders.js';
import { median, timeCommands } from '../measure.js';
import { cost, ratio, table } from '../report.js';
import { timeRerun } from '../rerun.js';
import { floor, onPath, Sandbox } from '../sandbox.js';

const PEERS = [
  { name: 'onefetch', args: (folder) => [folder], needsGit: true },
  { name: 'tokei', args: (folder) => [folder] },
  { name: 'syft', args: (folder) => ['scan', `dir:${folder}`, '--quiet'] },
  { name: 'repomix', args: (folder) => [folder, '--stdout'] },
  // It puts its working folder before every path.
  { name: 'stack-analyser', args: (folder, cwd) => [relative(cwd, folder), '--output', relative(cwd, devNull)] },
];

function rowOf(name, [ours, ...others]) {
  return [name, cost(ours), ...others.map((theirs) => (theirs ? `${cost(theirs)} (${ratio(ours, theirs)})` : '–'))];
}

function medianOf(costs) {
  if (!costs.every(Boolean)) return undefined;
  const of = (key) => median(costs.map((each) => each[key]));
  return { milliseconds: of('milliseconds'), megabytes: of('megabytes') };
}

export async function peers({ folders, runs, services }) {
  const installed = PEERS.filter(({ name }) => onPath(name));
  const notes = PEERS.filter(({ name }) => !onPath(name)).map(({ name }) => `Skipped: ${name} is not on the PATH.`);
  const sandbox = new Sandbox({ services });
  const [results, reruns] = [[], []];
  for (const folder of folders) {
    notes.push(`${basename(folder)}: ${await checkFileCount(sandbox, folder)}`);
    const able = installed.filter(({ needsGit }) => !needsGit || existsSync(join(folder, '.git')));
    const commands = able.map(({ name, args }) => [name, ...args(folder, sandbox.cwd)]);
    const [ours, bare, ...theirs] = await timeCommands(sandbox, runs, [
      sandbox.scan(folder, '--yes'),
      floor(folder),
      ...commands,
    ]);
    results.push([ours, bare, ...installed.map((peer) => theirs[able.indexOf(peer)])]);
    reruns.push([await timeRerun(sandbox, runs, folder), ...results.at(-1).slice(1)]);
  }
  const tableOf = (work, all) => {
    const rows = all.map((costs, index) => rowOf(basename(folders[index]), costs));
    const medians = all[0].map((_, column) => medianOf(all.map((costs) => costs[column])));
    if (folders.length > 1) rows.push(rowOf('Median', medians));
    return table([work, 'discover', 'The floor', ...installed.map(({ name }) => name)], rows);
  };
  const tables = [tableOf('First survey', results), '', tableOf('Rerun after one edit', reruns)];
  return [...tables, '', "In brackets: discover's time over theirs.", ...notes].join('\n');
}

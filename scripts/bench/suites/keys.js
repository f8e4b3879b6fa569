import { setTimeout } from 'node:timers/promises';
import { checkFileCount, copiesOf } from '../folders.js';
import { median } from '../measure.js';
import { comparison, grouped } from '../report.js';
import { BenchError, Sandbox } from '../sandbox.js';
import { Terminal } from '../terminal.js';

const PRESSES = 20;
/** About as fast as people type, and longer than a frame. */
const PAUSE = 80;

const showsHelp = (screen) => screen.includes('Help: keys');
const isScanned = (screen) => screen.includes('❯ Continue');
const isWalking = (screen) => !/Filesystem +done/.test(screen);
const chosenRow = (screen) => /❯ \[.*?┃/.exec(screen)?.[0];

async function pressTwice(terminal, key, read) {
  const times = [];
  while (times.length < 2) {
    await setTimeout(PAUSE);
    times.push(await terminal.press(key, read));
  }
  return times;
}

export async function pressOften(terminal, key, read) {
  const times = [];
  while (times.length < PRESSES) times.push(...(await pressTwice(terminal, key, read)));
  return times;
}

/** The help hides the scan, so a pair of presses counts only if the scan still runs after it. */
async function pressDuringScan(terminal) {
  const times = [];
  for (;;) {
    const pair = await pressTwice(terminal, '?', showsHelp);
    await terminal.until((screen) => screen.includes('1 Filesystem'));
    if (!isWalking(terminal.screen())) return times;
    times.push(...pair);
  }
}

/** Of the folders on the Exclude step's first page. */
async function chooseBiggestFolder(terminal) {
  while (!terminal.screen().includes('[Exclude]')) {
    await terminal.press('\r');
    await setTimeout(PAUSE);
  }
  const size = ([, , files]) => Number(files.replaceAll(',', ''));
  const rows = [...terminal.screen().matchAll(/(▸ \S+\/)[^┃]*? ([\d,]+) +(?:[\d.]+[kM]? )?┃/g)];
  const [biggest] = rows.sort((a, b) => size(b) - size(a));
  if (!biggest) throw new BenchError('There is no folder to toggle. Name a folder that holds others.');
  while (!chosenRow(terminal.screen())?.includes(biggest[1])) await terminal.press('j', chosenRow);
  return size(biggest);
}

async function journey(sandbox, target) {
  const terminal = new Terminal(sandbox, sandbox.scan(target));
  try {
    await terminal.until((screen) => screen.includes('q quit'));
    const scanning = await pressDuringScan(terminal);
    await terminal.until(isScanned);
    const idle = await pressOften(terminal, '?', showsHelp);
    const files = await chooseBiggestFolder(terminal);
    return { scanning, idle, files, toggling: await pressOften(terminal, ' ', chosenRow) };
  } finally {
    await terminal.close();
  }
}

export async function keys({ folders: [folder], copies, runs }) {
  const sandbox = new Sandbox();
  const target = copiesOf(folder, copies);
  const checked = await checkFileCount(sandbox, folder, target, copies);
  const journeys = [];
  while (journeys.length < runs) journeys.push(await journey(sandbox, target));
  const times = (state) => journeys.flatMap((each) => each[state]);
  const row = (work, state) => ({
    work: `${work} (${times(state).length} presses)`,
    ours: { milliseconds: median(times(state)) },
    beside: '`?` when idle',
    theirs: { milliseconds: median(times('idle')) },
  });
  const toggling = row(`Toggling a folder of ${grouped(journeys[0].files)} files`, 'toggling');
  if (times('scanning').length === 0)
    return `${comparison([toggling])}\n\n${checked}\nThe scan ended before a key could be timed. Try --copies 10.`;
  return `${comparison([row('`?` during the scan', 'scanning'), toggling])}\n\n${checked}`;
}

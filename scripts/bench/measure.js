import { existsSync } from 'node:fs';
import { BenchError } from './sandbox.js';

const TIME = '/usr/bin/time';
const MEMORY_REPORT =
  process.platform === 'linux'
    ? { flags: ['-f', 'peak %M'], pattern: /peak (\d+)\s*$/, perMegabyte: 2 ** 10 }
    : {
        flags: ['-l'],
        pattern: /(\d+) +maximum resident/,
        perMegabyte: process.platform === 'darwin' ? 2 ** 20 : 2 ** 10,
      };

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function checkAnswer(what, found, expected) {
  if (found !== expected) throw new BenchError(`Wrong answer, so not timed: ${found} ${what} instead of ${expected}.`);
}

/** Runs a command once, and gives its peak memory in megabytes if `time` can tell. */
export async function warmUp(sandbox, command, options) {
  if (!existsSync(TIME)) return void (await sandbox.run(command, options));
  const { flags, pattern, perMegabyte } = MEMORY_REPORT;
  const { errors } = await sandbox.run([TIME, ...flags, ...command], options);
  return pattern.exec(errors)?.[1] / perMegabyte || undefined;
}

/** Gives each side's median. The sides take turns, so that a busy moment of the machine slows them alike. */
export async function inTurn(runs, sides) {
  const samples = sides.map(() => []);
  for (let run = 0; run < runs; run++) for (const [index, side] of sides.entries()) samples[index].push(await side());
  return samples.map(median);
}

/** Each command's median time and peak memory. */
export async function timeCommands(sandbox, runs, commands) {
  const peaks = [];
  for (const command of commands) peaks.push(await warmUp(sandbox, command));
  const sides = commands.map((command) => async () => (await sandbox.run(command)).milliseconds);
  return (await inTurn(runs, sides)).map((milliseconds, index) => ({ milliseconds, megabytes: peaks[index] }));
}

import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { discover } from './command.ts';
import { call, filler, writeTranscript } from './transcripts.ts';

export async function usageOf(scene, ...args) {
  return JSON.parse((await discover(scene, 'usage', '--json', ...args)).stdout);
}

export function quietSessions(scene, count) {
  for (let made = 0; made < count; made++) writeTranscript(scene, filler());
  return scene;
}

/** Six sessions that each run the same command. */
export function habit(scene, command, error?) {
  for (let made = 0; made < 6; made++) writeTranscript(scene, [...filler(), call('Bash', { command }, error)]);
  return scene;
}

/** Makes every file older than the 30 days for which a new tool is spared. */
export function aged(scene) {
  for (const path of readdirSync(scene.root, { recursive: true })) utimesSync(join(scene.root, path), 1.6e9, 1.6e9);
  return scene;
}

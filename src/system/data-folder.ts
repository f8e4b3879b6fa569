import { isAbsolute, join } from 'node:path';
import type { System } from './system.ts';

/** Our folder among the user's data. Unlike the cache, what it holds cannot be made again. */
export function dataFolder({ env, home, platform }: Pick<System, 'env' | 'home' | 'platform'>): string {
  const isWindows = platform === 'win32';
  const chosen = isWindows ? env.APPDATA : env.XDG_DATA_HOME;
  const usual = isWindows ? 'AppData/Roaming' : platform === 'darwin' ? 'Library/Application Support' : '.local/share';
  return join(chosen && isAbsolute(chosen) ? chosen : join(home, usual), 'discover');
}

import { isAbsolute, join } from 'node:path';
import type { System } from './system.ts';

/** Our folder in the user's cache. Anything in it may be deleted at any time. */
export function cacheFolder({ env, home, platform }: Pick<System, 'env' | 'home' | 'platform'>): string {
  const isWindows = platform === 'win32';
  const chosen = isWindows ? env.LOCALAPPDATA : env.XDG_CACHE_HOME;
  const usual = isWindows ? 'AppData/Local' : platform === 'darwin' ? 'Library/Caches' : '.cache';
  return join(chosen && isAbsolute(chosen) ? chosen : join(home, usual), 'discover');
}

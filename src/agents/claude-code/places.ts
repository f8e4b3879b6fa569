import { join, resolve } from 'node:path';
import type { System } from '../../system/system.ts';

/** Where Claude Code keeps the user's own things. */
export interface UserPlaces {
  config: string;
  stateFile: string;
  plugins: string;
  /** A folder for each project, with its transcripts and memory. */
  projects: string;
}

export function userPlaces({ env, home }: System): UserPlaces {
  const folderIn = (variable: string): string | undefined => {
    const folder = env[variable]?.trim().replace(/^~(?=$|[\\/])/, () => home);
    return folder ? resolve(folder) : undefined;
  };
  const chosen = folderIn('CLAUDE_CONFIG_DIR');
  const config = chosen ?? join(home, '.claude');
  return {
    config,
    stateFile: join(chosen ?? home, '.claude.json'),
    plugins: folderIn('CLAUDE_CODE_PLUGIN_CACHE_DIR') ?? join(config, 'plugins'),
    projects: join(config, 'projects'),
  };
}

import { homedir } from 'node:os';
import { type Files, realFiles } from './files.ts';
import { type Environment, type Programs, realPrograms } from './programs.ts';

/** Everything outside this process. It is passed down from the command line, so a test can supply its own. */
export interface System {
  files: Files;
  programs: Programs;
  env: Environment;
  home: string;
  platform: NodeJS.Platform;
  now(): Date;
}

export function realSystem(): System {
  const { env, platform } = process;
  return { files: realFiles, programs: realPrograms(env), env, home: homedir(), platform, now: () => new Date() };
}

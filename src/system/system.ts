import { homedir } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { type Files, realFiles } from './files.ts';
import { type Foreground, realForeground } from './foreground.ts';
import { type Http, realHttp } from './http.ts';
import { type Environment, type Programs, realPrograms } from './programs.ts';
import { realSockets, type Sockets } from './sockets.ts';

/** Everything outside this process. It is passed down from the command line, so a test can supply its own. */
export interface System {
  files: Files;
  programs: Programs;
  foreground: Foreground;
  http: Http;
  sockets: Sockets;
  env: Environment;
  home: string;
  platform: NodeJS.Platform;
  /** The hash of the built command. Without one, a survey uses no cache. */
  build?: string;
  now(): Date;
  /** Resolves early when the signal aborts. */
  pause(milliseconds: number, signal: AbortSignal): Promise<void>;
}

export function realSystem(): System {
  const { env, platform } = process;
  const programs = realPrograms(env);
  return {
    files: realFiles,
    programs,
    foreground: realForeground(env),
    http: realHttp(env),
    sockets: realSockets(realFiles, programs, platform),
    env,
    home: homedir(),
    platform,
    build: Reflect.get(globalThis, Symbol.for('discover.build')),
    now: () => new Date(),
    pause: (milliseconds, signal) => setTimeout(milliseconds, undefined, { signal }).catch(() => undefined),
  };
}

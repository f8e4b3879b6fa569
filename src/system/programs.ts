import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { loadExeca, loadPlainSpawn, type Streams } from './child.ts';
import { realFiles } from './files.ts';

export type Environment = Record<string, string | undefined>;

export interface ProgramResult {
  outcome: 'ok' | 'failed' | 'missing' | 'timed-out';
  stdout: string;
  stderr: string;
}

export interface RunOptions extends Streams {
  /** Left out, only the signal stops it. */
  seconds?: number;
  signal?: AbortSignal;
  env?: Environment;
  /** Gets its standard error as it comes, which also starts `seconds` again. */
  onProgress?(text: string): void;
  /** Skips execa, for speed. Only for a real executable: on Windows, a script would not start. */
  spawnsPlainly?: boolean;
}

export interface Programs {
  isInstalled(name: string): boolean;
  run(name: string, args: string[], options: RunOptions): Promise<ProgramResult>;
}

const isWindows = process.platform === 'win32';

export function locate(name: string, env: Environment): string | undefined {
  // A relative entry in PATH would let the target supply its own `git`.
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  const suffixes = isWindows ? ['.exe', '.cmd', '.bat'] : [''];
  const candidates = folders.flatMap((folder) => suffixes.map((suffix) => join(folder, name + suffix)));
  return candidates.find((path) => {
    const stats = realFiles.stat(path);
    return stats?.isFile() && (isWindows || (stats.mode & 0o111) !== 0);
  });
}

export function realPrograms(env: Environment): Programs {
  async function run(name: string, args: string[], options: RunOptions): Promise<ProgramResult> {
    const program = locate(name, env);
    if (!program) return { outcome: 'missing', stdout: '', stderr: '' };
    const start = await (options.spawnsPlainly ? loadPlainSpawn() : loadExeca());
    if (options.signal?.aborted) return { outcome: 'timed-out', stdout: '', stderr: '' };
    // Its own process group, so that stopping it also stops what it started. execa's time limit, cancel signal and
    // clean-up end only the program itself, and execa then waits for whatever still holds its output.
    const child = start(
      program,
      args,
      { cwd: tmpdir(), env: { ...env, ...options.env }, detached: !isWindows },
      options,
    );
    child.stderr.on('data', (chunk: Buffer) => {
      if (options.onProgress) timer?.refresh();
      options.onProgress?.(String(chunk));
    });
    // On Windows a killed program shows no signal, so we note it ourselves.
    let wasStopped = false;
    const stop = (): void => {
      wasStopped = true;
      try {
        if (child.pid) process.kill(isWindows ? child.pid : -child.pid, 'SIGKILL');
      } catch {
        // It ended by itself in the meantime.
      }
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const timer = options.seconds === undefined ? undefined : setTimeout(stop, options.seconds * 1000);
    options.signal?.addEventListener('abort', stop);
    // First in line, so that nothing still writes where other handlers clean up.
    if (running.size === 0) process.prependListener('exit', stopAll);
    running.add(stop);
    const { failed, stdout, stderr } = await child.result;
    clearTimeout(timer);
    options.signal?.removeEventListener('abort', stop);
    running.delete(stop);
    if (running.size === 0) process.off('exit', stopAll);
    return { outcome: wasStopped ? 'timed-out' : failed ? 'failed' : 'ok', stdout, stderr };
  }

  return { isInstalled: (name) => locate(name, env) !== undefined, run };
}

const running = new Set<() => void>();

function stopAll(): void {
  for (const stop of running) stop();
}

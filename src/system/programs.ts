import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { starterOf } from './child.ts';
import { realFiles } from './files.ts';

export type Environment = Record<string, string | undefined>;

export interface ProgramResult {
  outcome: 'ok' | 'failed' | 'missing' | 'timed-out';
  stdout: string;
  stderr: string;
}

interface RunOptions {
  /** Left out, only the signal stops it. */
  seconds?: number;
  signal?: AbortSignal;
  env?: Environment;
  /** Gets its standard error as it comes, which also starts `seconds` again. */
  onProgress?(text: string): void;
  input?: Readable;
  /** For more than fits in memory: it gets what would have been `stdout` in the result. The caller ends it. */
  output?: Writable;
}

export interface Programs {
  isInstalled(name: string): boolean;
  run(name: string, args: string[], options: RunOptions): Promise<ProgramResult>;
}

const isWindows = process.platform === 'win32';
const MOST_OUTPUT = 400 * 2 ** 20;

export function findProgram(name: string, env: Environment): string | undefined {
  // A relative entry in PATH would let the target supply its own `git`.
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  const suffixes = isWindows ? ['.exe', '.cmd', '.bat'] : [''];
  const candidates = folders.flatMap((folder) => suffixes.map((suffix) => join(folder, name + suffix)));
  return candidates.find((path) => {
    const stats = realFiles.stat(path);
    return stats?.isFile() && (isWindows || (stats.mode & 0o111) !== 0);
  });
}

/** Closes a stream that gives too much, which makes its writer fail. */
function collect(stream: Readable): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size > MOST_OUTPUT) stream.destroy();
    else chunks.push(chunk);
  });
  return () => Buffer.concat(chunks).toString();
}

export function realPrograms(env: Environment): Programs {
  async function run(name: string, args: string[], options: RunOptions): Promise<ProgramResult> {
    const program = findProgram(name, env);
    if (!program) return { outcome: 'missing', stdout: '', stderr: '' };
    const start = await starterOf(program);
    if (options.signal?.aborted) return { outcome: 'timed-out', stdout: '', stderr: '' };
    // Its own process group, so that stopping it also stops what it started. execa's time limit, cancel signal and
    // clean-up end only the program itself, and execa then waits for whatever still holds its output.
    const settings = { cwd: tmpdir(), env: { ...env, ...options.env }, detached: !isWindows };
    const { child, succeeded } = start(args, settings);
    // A program that stops reading says why in its own result.
    child.stdin.on('error', () => {});
    if (options.input) options.input.pipe(child.stdin);
    else child.stdin.end();
    if (options.output) child.stdout.pipe(options.output, { end: false });
    const [stdout, stderr] = [options.output ? () => '' : collect(child.stdout), collect(child.stderr)];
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
    const outcome = (await succeeded) ? 'ok' : 'failed';
    clearTimeout(timer);
    options.signal?.removeEventListener('abort', stop);
    running.delete(stop);
    if (running.size === 0) process.off('exit', stopAll);
    return { outcome: wasStopped ? 'timed-out' : outcome, stdout: stdout(), stderr: stderr() };
  }

  return { isInstalled: (name) => findProgram(name, env) !== undefined, run };
}

const running = new Set<() => void>();

function stopAll(): void {
  for (const stop of running) stop();
}

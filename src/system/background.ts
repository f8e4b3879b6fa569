import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import { causeOf } from './errors.ts';
import { attempt } from './files.ts';
import { GUARDIAN, MARK_VARIABLE } from './guardian.ts';
import { type Environment, findProgram } from './programs.ts';

interface BackgroundOptions {
  cwd: string;
  env: Environment;
  input: string;
  signal: AbortSignal;
  onLine(line: string, stream: 'stdout' | 'stderr'): void;
}

/** `status` is missing when it was killed. `fault` says why it never started. */
export interface Ending {
  status?: number | undefined;
  fault?: string;
}

/** Runs programs without a terminal. Nothing that one starts outlives it, or us. */
export interface Background {
  run(command: string[], options: BackgroundOptions): Promise<Ending>;
  close(): void;
}

/** For output that is still held open by a process which could not be found. */
const LAST_WORDS_MS = 1000;

export function openBackground(inherited: Environment): Background {
  const guardian = spawn(process.execPath, ['-e', GUARDIAN], {
    cwd: tmpdir(),
    env: { ...inherited, NODE_OPTIONS: '' },
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const awaited = new Map<string, () => void>();
  let isGone = false;
  const onGone = (): void => {
    isGone = true;
    for (const answer of awaited.values()) answer();
  };
  guardian.on('error', onGone).on('exit', onGone);
  guardian.stdin.on('error', onGone);
  createInterface({ input: guardian.stdout }).on('line', (mark) => awaited.get(mark)?.());
  const tell = (line: string): void => void guardian.stdin.write(`${line}\n`);

  async function endFamily(mark: string, pid: number | undefined): Promise<void> {
    if (!isGone)
      await new Promise<void>((resolve) => {
        awaited.set(mark, resolve);
        tell(`end ${mark}`);
      });
    awaited.delete(mark);
    if (isGone && pid) attempt(() => process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL'));
  }

  async function run([name = '', ...args]: string[], options: BackgroundOptions): Promise<Ending> {
    const { cwd, env, input, signal, onLine } = options;
    // Loading it adds a global, which importing the library must not do.
    const { execa } = await import('execa');
    if (signal.aborted) return {};
    const mark = randomUUID();
    tell(`watch ${mark}`);
    const child = execa(findProgram(name, inherited) ?? name, args, {
      ...{ cwd, env: { ...inherited, ...env, [MARK_VARIABLE]: mark }, extendEnv: false },
      ...{ detached: process.platform !== 'win32', reject: false, buffer: false, cleanup: false },
    });
    if (child.pid === undefined) {
      await endFamily(mark, undefined);
      return { fault: causeOf(await child) };
    }
    tell(`watch ${mark} ${child.pid}`);
    child.stdin.on('error', () => {}).end(input);
    for (const stream of ['stdout', 'stderr'] as const)
      createInterface({ input: child[stream] })
        .on('line', (line) => onLine(line, stream))
        .on('error', () => {});
    const status = await new Promise<number | undefined>((resolve) => {
      child.once('exit', (code) => resolve(code ?? undefined));
      signal.addEventListener('abort', () => resolve(undefined), { once: true });
    });
    await endFamily(mark, child.pid);
    await Promise.race([child, pause(LAST_WORDS_MS, undefined, { ref: false })]);
    child.stdout.destroy();
    child.stderr.destroy();
    return { status };
  }

  return { run, close: () => void guardian.stdin.end() };
}

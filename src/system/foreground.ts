import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { causeOf, UserError } from './errors.ts';
import { attempt } from './files.ts';
import { type Environment, findProgram } from './programs.ts';

/** Gives the terminal to a program until it ends. Resolves to its exit status, as a shell would report it. */
export type Foreground = (command: string[], options: { cwd: string; env: Environment }) => Promise<number>;

// The terminal sends these to the program as well, which decides what they mean.
const FROM_THE_KEYBOARD = ['SIGINT', 'SIGQUIT'] as const;
const PASSED_ON = ['SIGTERM', 'SIGHUP'] as const;

/** Returns the way to give the signal back to its earlier listeners. */
export function takeOver(signal: NodeJS.Signals, listener: () => void): () => void {
  const earlier = process.listeners(signal);
  process.removeAllListeners(signal).on(signal, listener);
  return () => {
    for (const restored of earlier) process.on(signal, restored);
    process.off(signal, listener);
  };
}

/** bubblewrap passes no signal on, so it goes to the program inside. */
function pastSandbox(pid: number): number {
  const read = (name: string): string => attempt(() => readFileSync(`/proc/${pid}/${name}`, 'utf8')) ?? '';
  const child = read('comm') === 'bwrap\n' && Number.parseInt(read(`task/${pid}/children`), 10);
  return child ? pastSandbox(child) : pid;
}

export function realForeground(inherited: Environment): Foreground {
  return async ([name = '', ...args], { cwd, env }) => {
    const { execa } = await import('execa');
    const options = { cwd, env: { ...inherited, ...env }, extendEnv: false, reject: false, cleanup: false };
    const giveBack = [
      ...FROM_THE_KEYBOARD.map((signal) => takeOver(signal, () => {})),
      ...PASSED_ON.map((signal) =>
        takeOver(signal, () => attempt(() => child.pid && process.kill(pastSandbox(child.pid), signal))),
      ),
    ];
    const child = execa(findProgram(name, inherited) ?? name, args, { ...options, stdio: 'inherit' });
    const result = await child;
    for (const restore of giveBack) restore();
    if (result.signal) return 128 + constants.signals[result.signal];
    if (result.exitCode !== undefined) return result.exitCode;
    throw new UserError(`Cannot start ${name}: ${causeOf(result)}. Check that it runs by itself, and try again.`);
  };
}

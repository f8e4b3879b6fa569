import { PassThrough, Readable } from 'node:stream';
import type { Environment, ProgramResult } from './programs.ts';
import type { System } from './system.ts';

export const GIT_SECONDS = 20;

// Each of these settings lets a repository's own config name a program for git to run.
const DISARMING_FLAGS = [
  '--no-pager',
  '--no-optional-locks',
  ...['core.fsmonitor=false', 'log.showSignature=false', 'core.hooksPath=/dev/null'].flatMap((set) => ['-c', set]),
];

// These say where git and the user's own config are. The others, set by a hook say, would point at another repository.
const KEPT_VARIABLE = /^GIT_(EXEC_PATH|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+))$/;

function gitEnvironment(inherited: Environment): Environment {
  const dropped = Object.keys(inherited).filter((name) => name.startsWith('GIT_') && !KEPT_VARIABLE.test(name));
  return {
    ...Object.fromEntries(dropped.map((name) => [name, undefined])),
    // A partial clone would fetch what it lacks. Older versions of git know only the second way to forbid that.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_TERMINAL_PROMPT: '0',
    // Otherwise git writes to a pipe once per commit.
    GIT_FLUSH: '0',
    // We recognise its errors by their English words.
    LC_ALL: 'C',
  };
}

/** Never pass `status` or `diff`: they run the repository's filters whatever the flags say. */
export function runGit(system: System, folder: string, args: string[], signal?: AbortSignal): Promise<ProgramResult> {
  const options = { seconds: GIT_SECONDS, signal, env: gitEnvironment(system.env), spawnsPlainly: true };
  return system.programs.run('git', [...DISARMING_FLAGS, '-C', folder, ...args], options);
}

/** Git did not do what it was asked. The message is its own reason. */
export class GitError extends Error {}

export interface StreamOptions {
  signal?: AbortSignal;
  /** Spelled as the output is. */
  input?: Iterable<string> | AsyncIterable<string>;
}

/** Git's output as it comes, a character for each byte, with no time limit. Git ends when the reader stops. */
export async function* streamGit(
  system: System,
  folder: string,
  args: string[],
  { signal, input: pieces }: StreamOptions = {},
): AsyncGenerator<string> {
  const reader = new AbortController();
  const output = new PassThrough({ encoding: 'latin1' });
  const input = pieces && Readable.from(pieces).map(asBytes);
  input?.on('error', (error) => output.destroy(error));
  const running = system.programs.run('git', [...DISARMING_FLAGS, '-C', folder, ...args], {
    signal: signal ? AbortSignal.any([signal, reader.signal]) : reader.signal,
    env: gitEnvironment(system.env),
    spawnsPlainly: true,
    input,
    output,
  });
  const ended = running.finally(() => output.end());
  try {
    yield* output;
    const { outcome, stderr } = await ended;
    signal?.throwIfAborted();
    if (outcome !== 'ok') throw new GitError(/^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? `git ${outcome}`);
  } finally {
    reader.abort();
    input?.destroy();
    await ended;
  }
}

function asBytes(text: string): Buffer {
  return Buffer.from(text, 'latin1');
}

/** All of `streamGit`'s output. */
export async function gitText(...call: Parameters<typeof streamGit>): Promise<string> {
  let text = '';
  for await (const piece of streamGit(...call)) text += piece;
  return text;
}

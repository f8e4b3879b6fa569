import { PassThrough, Readable } from 'node:stream';
import { withoutTokens } from '../text/urls.ts';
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
  const options = { seconds: GIT_SECONDS, signal, env: gitEnvironment(system.env) };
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

const SILENT_SECONDS = 120;
const NETWORK_VARIABLE = /^GIT_(SSH|ASKPASS|SSL_|PROXY_|HTTP_|CONFIG_PARAMETERS)/;

/** Resolves to git's output, or rejects with a `GitError`. It gives up after `seconds` of silence. */
export type FetchingGit = (folder: string | undefined, args: string[], seconds?: number) => Promise<string>;

/** Git with the network and the user's own credentials. It has no terminal, so neither it nor SSH can prompt. */
export function fetchingGit(
  system: System,
  { url, secretUrl }: { url: string; secretUrl: string },
  signal: AbortSignal | undefined,
  onLine: (line: string) => void,
): FetchingGit {
  const settings = [
    ['gc.auto', '0'],
    ['maintenance.auto', 'false'],
    ['submodule.recurse', 'false'],
    ['core.logAllRefUpdates', 'false'],
  ];
  // In the environment a password reaches no file and no process list. A helper would save it.
  if (secretUrl !== url) settings.push([`url.${secretUrl}.insteadOf`, url]);
  if (/^[^/]*\/\/[^/@]*:[^/]*@/.test(secretUrl)) settings.push(['credential.helper', '']);
  const first = Number(system.env.GIT_CONFIG_COUNT) || 0;
  const env = {
    ...gitEnvironment(system.env),
    ...Object.fromEntries(Object.entries(system.env).filter(([name]) => NETWORK_VARIABLE.test(name))),
    ...Object.fromEntries(
      settings.flatMap(([key, value], at) => [
        [`GIT_CONFIG_KEY_${first + at}`, key],
        [`GIT_CONFIG_VALUE_${first + at}`, value],
      ]),
    ),
    GIT_CONFIG_COUNT: String(first + settings.length),
    GIT_ALLOW_PROTOCOL: 'file:git:http:https:ssh',
    GCM_INTERACTIVE: 'never',
    SSH_ASKPASS_REQUIRE: 'never',
  };
  const onProgress = (text: string): void => {
    const line = text.match(/[A-Z][a-z ]+: +\d+%/g)?.at(-1);
    if (line) onLine(line);
  };
  return async (folder, args, seconds = SILENT_SECONDS) => {
    const all = [...DISARMING_FLAGS, ...(folder ? ['-C', folder] : []), ...args];
    const { outcome, stdout, stderr } = await system.programs.run('git', all, { seconds, signal, env, onProgress });
    signal?.throwIfAborted();
    if (outcome === 'ok') return stdout;
    if (outcome !== 'failed')
      throw new GitError(outcome === 'missing' ? 'git is not installed' : `no answer within ${seconds} s`);
    const reason =
      /^(?:fatal: |error: |ssh: |(?=.*(?:Permission denied|Host key)))(.*?)\.?\r?$/m.exec(stderr)?.[1] ?? 'git failed';
    const needsLogin = /could not read (Username|Password)/.test(reason);
    throw new GitError(
      needsLogin ? 'it wants a login, or does not exist' : withoutTokens(reason.replace(/(?<=:\/\/)[^/\s]*@/g, '')),
    );
  };
}

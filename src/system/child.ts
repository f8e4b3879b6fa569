import type { Readable, Writable } from 'node:stream';

interface Child {
  pid: number | undefined;
  stdout: Readable;
  stderr: Readable;
  /** Never rejects. */
  result: Promise<{ failed: boolean; stdout: string; stderr: string }>;
}

/** For more than fits in memory. Only a plain spawn takes them. */
export interface Streams {
  input?: Readable;
  /** Gets what would have been `stdout` in the result. The caller ends it. */
  output?: Writable;
}

interface StartOptions {
  cwd: string;
  env: Record<string, string | undefined>;
  detached: boolean;
}

type Start = (program: string, args: string[], options: StartOptions, streams: Streams) => Child;

const MOST_OUTPUT = 400 * 2 ** 20;

/** For any program, the scripts and Windows shims among them. */
export async function loadExeca(): Promise<Start> {
  const { execa } = await import('execa');
  return (program, args, options) => {
    const child = execa(program, args, {
      ...options,
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
      maxBuffer: MOST_OUTPUT,
      stripFinalNewline: false,
    });
    const result = child.then(({ failed, stdout = '', stderr = '' }) => ({ failed, stdout, stderr }));
    return { pid: child.pid, stdout: child.stdout, stderr: child.stderr, result };
  };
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

/** For the executables that every survey runs. Through execa, git alone makes a small survey 18% slower. */
export async function loadPlainSpawn(): Promise<Start> {
  const { spawn } = await import('node:child_process');
  return (program, args, options, { input, output }) => {
    const child = spawn(program, args, { ...options, windowsHide: true });
    // A program that stops reading says why in its own result.
    child.stdin.on('error', () => {});
    if (input) input.pipe(child.stdin);
    else child.stdin.end();
    if (output) child.stdout.pipe(output, { end: false });
    const [stdout, stderr] = [output ? () => '' : collect(child.stdout), collect(child.stderr)];
    const result: Child['result'] = new Promise((resolve) => {
      const end = (status: unknown): void => resolve({ failed: status !== 0, stdout: stdout(), stderr: stderr() });
      child.on('error', end).on('close', end);
    });
    return { pid: child.pid, stdout: child.stdout, stderr: child.stderr, result };
  };
}

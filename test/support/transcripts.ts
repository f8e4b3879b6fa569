import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import type { Scene } from './scene.ts';

export interface TestCall {
  id: string;
  name: string;
  input: object;
  error?: string;
}

interface TranscriptOptions {
  /** A command that the user typed, without its slash. */
  typed?: string;
  cwd?: string;
  /** The path of the parent's transcript. */
  subagentOf?: string;
  branch?: string;
  /** Written last, with the usual fields of a record filled in. */
  extraRecords?: object[];
}

const START = Date.UTC(2026, 0, 5, 10);

export function call(name: string, input: object = {}, error?: string): TestCall {
  return { id: `toolu_${randomUUID().replaceAll('-', '')}`, name, input, error };
}

/** Enough calls to make a session valid. */
export function filler(): TestCall[] {
  return Array.from({ length: 5 }, () => call('Read', { file_path: `/elsewhere/${randomUUID()}` }));
}

export function message(role: string, content: unknown) {
  return { type: role, message: { id: 'msg_1', role, content } };
}

/** The record of a call and that of its result. */
export function exchange({ id, name, input, error }: TestCall) {
  return [
    message('assistant', [{ type: 'tool_use', id, name, input }]),
    message('user', [
      { type: 'tool_result', tool_use_id: id, content: error ?? 'ok', ...(error && { is_error: true }) },
    ]),
  ];
}

/** Writes one transcript under the scene's home, a minute per record. Returns its path. */
export function writeTranscript(scene: Scene, calls: TestCall[], options: TranscriptOptions = {}): string {
  const { typed, cwd = scene.project, subagentOf, branch = 'main', extraRecords = [] } = options;
  const sessionId = subagentOf ? basename(subagentOf, '.jsonl') : randomUUID();
  const prompt = typed
    ? `<command-message>${typed}</command-message>\n<command-name>/${typed}</command-name>`
    : 'Go on.';
  const lines = [message('user', prompt), ...calls.flatMap(exchange), ...extraRecords].map((record, minute) =>
    JSON.stringify({
      isSidechain: Boolean(subagentOf),
      cwd,
      sessionId,
      gitBranch: branch,
      uuid: randomUUID(),
      timestamp: new Date(START + minute * 60_000).toISOString(),
      ...record,
    }),
  );
  const path = subagentOf
    ? join(subagentOf.replace(/\.jsonl$/, ''), 'subagents', `agent-${randomUUID().slice(0, 8)}.jsonl`)
    : join(scene.home, '.claude', 'projects', cwd.replace(/[^A-Za-z0-9]/g, '-').slice(0, 200), `${sessionId}.jsonl`);
  scene.write({ [path]: `${lines.join('\n')}\n` }, '');
  return path;
}

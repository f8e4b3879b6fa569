import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeTranscripts } from '../../../../scripts/bench/transcripts.js';
import { LONGEST_LINE } from '../../../../src/agents/claude-code/transcripts/lines.ts';
import { readActivity } from '../../../../src/agents/claude-code/transcripts/read.ts';
import { realFiles } from '../../../../src/system/files.ts';
import { needs } from '../../../support/platform.ts';
import { Scene } from '../../../support/scene.ts';
import { call, exchange, filler, message, writeTranscript } from '../../../support/transcripts.ts';

async function read(scene, options = {}) {
  const transcripts = [];
  const observer = { begin: () => transcripts.push([]), see: (seen) => transcripts.at(-1).push(seen), end() {} };
  const activity = await readActivity(scene.system, { project: scene.project, observer, ...options });
  return { ...activity, transcripts, calls: transcripts.flat() };
}

const counts = (uses) => Object.fromEntries([...uses].map(([name, { count }]) => [name, count]));
const toolsOf = async (scene, options) => [...(await read(scene, options)).toolCalls.keys()].sort();
const rewrite = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));
const inProgress = (record) => ({ type: 'progress', data: { type: 'agent_progress', message: record } });

describe('whose transcripts they are', () => {
  test('the recorded folder decides, not the name that it is stored under', async () => {
    const scene = new Scene();
    const project = join(scene.root, 'my_app');
    const folders = { Own: 'my_app', Below: 'my_app/web', Alike: 'my-app', Sibling: 'my_app-old', Above: '' };
    for (const [tool, name] of Object.entries(folders))
      writeTranscript(scene, [call(tool)], { cwd: join(scene.root, name) });
    expect(await toolsOf(scene, { project })).toEqual(['Below', 'Own']);
    expect(await toolsOf(scene, { project, allProjects: true })).toHaveLength(5);
  });

  test.each([
    ['cut names', `/${'a'.repeat(210)}/one`, `/${'a'.repeat(210)}/one/web`, `/${'a'.repeat(210)}/two`],
    ['Windows paths', 'C:\\Work\\app', 'c:\\work\\app\\web', 'C:\\Work\\app2'],
  ])('%s are told apart', async (_, project, own, other) => {
    const scene = new Scene();
    writeTranscript(scene, [call('Own')], { cwd: own });
    writeTranscript(scene, [call('Other')], { cwd: other });
    expect(await toolsOf(scene, { project })).toEqual(['Own']);
  });

  test('worktrees and links share one history, from whichever it is asked for', async () => {
    const scene = new Scene().commit();
    const [outside, link] = [join(scene.root, 'feature'), join(scene.root, 'link')];
    scene.git('worktree', 'add', outside);
    symlinkSync(scene.project, link, 'junction');
    writeTranscript(scene, [call('Main')]);
    writeTranscript(scene, [call('Outside')], { cwd: outside });
    writeTranscript(scene, [call('Linked')], { cwd: link });
    for (const project of [scene.project, outside, link])
      expect(await toolsOf(scene, { project })).toEqual(['Linked', 'Main', 'Outside']);
  });

  test('subagents in every layout follow their parent, and are not sessions', async () => {
    const scene = new Scene();
    const parent = writeTranscript(scene, [call('Parent')]);
    const subagent = (tool) => writeTranscript(scene, [call(tool)], { subagentOf: parent, cwd: '/elsewhere' });
    const workflow = join(dirname(subagent('Nested')), 'workflows', 'w1');
    mkdirSync(workflow, { recursive: true });
    renameSync(subagent('Workflow'), join(workflow, 'agent-2.jsonl'));
    renameSync(subagent('Beside'), join(dirname(parent), 'agent-3.jsonl'));
    const { sessions, calls } = await read(scene);
    expect(sessions.found).toBe(1);
    expect(calls.map(({ tool }) => tool)).toEqual(['Parent', 'Beside', 'Nested', 'Workflow']);
  });

  test('a limit keeps the newest sessions with their subagents', async () => {
    const scene = new Scene();
    const newer = writeTranscript(scene, [call('New')]);
    writeTranscript(scene, [call('Helper')], { subagentOf: newer });
    rewrite(writeTranscript(scene, [call('Old')]), (text) => text.replaceAll('2026-01', '2025-12'));
    expect(await toolsOf(scene, { maxSessions: 1 })).toEqual(['Helper', 'New']);
  });
});

describe('what counts', () => {
  test('a copied call or typed command counts once', async () => {
    const scene = new Scene();
    const path = writeTranscript(scene, filler(), { typed: 'ship' });
    writeFileSync(join(dirname(path), 'fork.jsonl'), readFileSync(path, 'utf8').repeat(2));
    const { toolCalls, typedCommands } = await read(scene);
    expect([counts(toolCalls), counts(typedCommands)]).toEqual([{ Read: 5 }, { ship: 1 }]);
  });

  test('a call in a progress record counts only where no log has it', async () => {
    const scene = new Scene();
    const [logged, unlogged] = [call('Grep'), call('Glob', {}, 'No such folder')];
    const parent = writeTranscript(scene, [], { extraRecords: [logged, unlogged].flatMap(exchange).map(inProgress) });
    writeTranscript(scene, [logged], { subagentOf: parent });
    expect((await read(scene)).transcripts).toMatchObject([
      [],
      [{ tool: 'Grep' }],
      [{ tool: 'Glob', error: 'No such folder' }],
    ]);
  });

  test('skills and agents count by name, unless it is unknown or garbled', async () => {
    const scene = new Scene();
    writeTranscript(scene, [
      call('Skill', { skill: 'kit:plan' }),
      call('Skill', { skill: 'paln' }, '<tool_use_error>Unknown skill: paln</tool_use_error>'),
      call('Skill', { skill: 'use the key abc=1' }),
      call('Task', { subagent_type: 'critic' }),
      call('Agent', { subagent_type: 'critic' }),
      call('Agent'),
      call('Agent', { subagent_type: '\u001b[2J' }),
      call('Bash" command="ls'),
    ]);
    const { toolCalls, skillCalls, agentCalls } = await read(scene);
    expect([toolCalls, skillCalls, agentCalls].map(counts)).toEqual([
      { Skill: 3, Task: 1, Agent: 3 },
      { 'kit:plan': 1 },
      { critic: 2, 'general-purpose': 1 },
    ]);
  });

  test('quoting a call or a command is not making one', async () => {
    const scene = new Scene();
    const [quoted] = exchange(call('Bash'));
    const tag = '<command-name>/ship</command-name>';
    const outputs = [JSON.stringify(quoted), tag, quoted.message.content, [{ type: 'text', text: tag }]];
    const extraRecords = [
      ...outputs.map((content) => ({ ...message('user', [{ type: 'tool_result', content }]), toolUseResult: quoted })),
      message('user', `What does ${tag} mean?`),
      message('assistant', [{ type: 'text', text: tag }]),
    ];
    writeTranscript(scene, [], { extraRecords });
    const { calls, typedCommands, unreadableLines } = await read(scene);
    expect([calls, typedCommands.size, unreadableLines]).toEqual([[], 0, 0]);
  });

  test('a valid session has two minutes and five calls', async () => {
    const scene = new Scene();
    const endingAt = (time) => (text) => text.replace(/T10:(?!00)[\d:.]+/g, `T10:${time}`);
    rewrite(writeTranscript(scene, filler()), endingAt('02:00.000'));
    rewrite(writeTranscript(scene, filler()), endingAt('01:59.999'));
    writeTranscript(scene, filler().slice(1));
    expect((await read(scene)).sessions).toMatchObject({ found: 3, valid: 1, first: Date.UTC(2026, 0, 5, 10) });
  });

  test('offered tools, hook events and kinds of branch are noted', async () => {
    const scene = new Scene();
    const extraRecords = [
      { type: 'attachment', attachment: { type: 'deferred_tools_delta', addedNames: ['LSP', 'mcp__db__query'] } },
      { type: 'progress', data: { type: 'hook_progress', hookEvent: 'SessionStart' } },
      { type: 'system', subtype: 'compact_boundary', gitBranch: 'released-notes' },
    ];
    writeTranscript(scene, [], { branch: 'hotfix/cart', extraRecords });
    const { offeredTools, events, branchKinds, calls } = await read(scene);
    expect([...offeredTools, ...events, ...branchKinds, ...calls]).toEqual([
      'mcp__db__query',
      'SessionStart',
      'PreCompact',
      'PostCompact',
      'hotfix',
    ]);
  });
});

describe('damaged and large logs', () => {
  test('a line past the limit is skipped, and a huge call within it is read', async () => {
    const scene = new Scene();
    const path = writeTranscript(scene, [call('Write', { content: '"é\\'.repeat(2e6), file_path: '/a' })]);
    appendFileSync(path, Buffer.alloc(LONGEST_LINE + 2 ** 20, 'x'));
    appendFileSync(path, `\n{not json}\n{"type":"new-kind"}\n${JSON.stringify(exchange(call('Read'))[0])}`);
    expect(await read(scene)).toMatchObject({ unreadableLines: 2, calls: [{ file: '/a' }, { tool: 'Read' }] });
  });

  test('a named pipe is unknown, and the rest is read', async () => {
    needs('pipes');
    const scene = new Scene();
    const subject = join(dirname(writeTranscript(scene, filler())), 'pipe.jsonl');
    execFileSync('mkfifo', [subject]);
    expect(await read(scene)).toMatchObject({
      sessions: { found: 1 },
      unknown: [{ subject, reason: 'it is not a regular file' }],
    });
  });

  test("the benchmark's logs add up, and a signal stops the reading", async () => {
    const scene = new Scene();
    const written = writeTranscripts(join(scene.home, '.claude'), scene.project, 12);
    let progress = { bytes: 0, totalBytes: -1 };
    const { sessions, calls } = await read(scene, { onProgress: (latest) => (progress = latest) });
    expect({ sessions: sessions.found, toolCalls: calls.length }).toEqual(written);
    expect(progress.bytes).toBe(progress.totalBytes);
    const stop = new AbortController();
    const observer = { begin() {}, see() {}, end: () => stop.abort() };
    expect((await read(scene, { observer, signal: stop.signal })).sessions.found).toBeLessThan(2);
  });

  test('any spelling, tear and chunk size reads as a plain parse does', async () => {
    const scene = new Scene();
    const path = writeTranscript(scene, []);
    const opening = readFileSync(path, 'utf8');
    const pieces = [
      '"',
      '\\',
      '\n',
      '}',
      ']',
      '{',
      ',',
      ':',
      'é',
      '😀',
      '\u0001',
      'tool_use',
      '"is_error":true',
      'ls ',
    ];
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
    const step = fc.record({
      command: text,
      error: text,
      padding: fc.nat(4200),
      spaced: fc.boolean(),
      tear: fc.option(fc.nat(), { freq: 2 }),
    });
    const property = fc.asyncProperty(
      fc.array(step),
      fc.integer({ min: 1, max: 900 }),
      fc.constantFrom('\n', '\r\n'),
      async (steps, chunk, newline) => {
        const lines = steps.flatMap(({ command, error, padding, spaced, tear }) => {
          const input = { description: 'x'.repeat(padding) + command.repeat(600), command };
          const [made, result] = exchange(call('Bash', input, error || undefined)).map((record) =>
            JSON.stringify(record, null, spaced ? 1 : 0).replaceAll('\n', ''),
          );
          return [tear === null ? made : made.slice(0, 1 + (tear % made.length)), result];
        });
        writeFileSync(path, `\uFEFF${opening}${lines.join(newline)}`);
        scene.system.files.open = (name) => {
          const file = realFiles.open(name);
          return { ...file, readInto: (buffer, offset) => file.readInto(buffer, offset, chunk) };
        };
        const blocks = lines.flatMap((line) => {
          try {
            return JSON.parse(line).message.content;
          } catch {
            return [];
          }
        });
        const errorOf = (id) => blocks.find((block) => block.tool_use_id === id && block.is_error)?.content;
        const { calls, unreadableLines } = await read(scene);
        expect(unreadableLines).toBe(lines.length - blocks.length);
        expect(calls.map(({ command, error }) => [command, error])).toEqual(
          blocks.filter(({ id }) => id).map(({ id, input }) => [input.command, errorOf(id)]),
        );
      },
    );
    await fc.assert(property, { seed: 8, numRuns: 80 });
  });
});

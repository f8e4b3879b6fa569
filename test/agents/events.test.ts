import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LAUNCHABLE_AGENTS } from '../../src/agents/agents.ts';
import type { System } from '../../src/system/system.ts';
import { aLaunch } from '../support/agent-launch.ts';

function agent(name) {
  const row = LAUNCHABLE_AGENTS.find(({ program }) => program === name);
  if (!row) throw new Error(name);
  return row;
}

function heard(name, lines) {
  const read = agent(name).eventReader();
  const events = lines.map((line) => read(typeof line === 'string' ? line : JSON.stringify(line)));
  const sum = (key) => events.reduce((total, event) => total + (event[key] ?? 0), 0);
  return {
    activities: events.flatMap(({ activity }) => activity ?? []),
    tokens: sum('tokens'),
    cost: sum('cost'),
    errors: events.flatMap(({ error }) => error?.kind ?? []),
  };
}

const usage = { input_tokens: 70, output_tokens: 10 };
const says = (block) => ({ type: 'assistant', message: { id: 'one', usage, content: [block] } });
const retry = (status) => ({ type: 'system', subtype: 'api_retry', error_status: status, error: 'some_error' });
const logged = (small, words) =>
  `timestamp=1 level=ERROR run=1 small=${small} agent=a error.error="AI_Error: ${words}"`;

test('Claude Code: each token counts once, and talk of a key is no error', () => {
  const lines = [
    says({ text: 'It returns 401 for a bad API key' }),
    says({ name: 'Read', input: { file_path: 'tax.py' } }),
    { type: 'result', usage: { ...usage, cache_read_input_tokens: 20 }, total_cost_usd: 0.5 },
  ];
  const activities = ['It returns 401 for a bad API key', 'Read tax.py'];
  expect(heard('claude', lines)).toEqual({ activities, tokens: 100, cost: 0.5, errors: [] });
});

test('Codex: a warning is no error, and cached tokens are part of the input', () => {
  const lines = [
    { type: 'item.completed', item: { type: 'error', message: 'This model is unknown.' } },
    { type: 'item.started', item: { command: "/bin/bash -lc 'cat tax.py'" } },
    { type: 'turn.completed', usage: { ...usage, cached_input_tokens: 50 } },
  ];
  expect(heard('codex', lines)).toEqual({ activities: ['cat tax.py'], tokens: 80, cost: 0, errors: [] });
});

test("Gemini CLI: a tool's failure is not the agent's", () => {
  const lines = [
    { type: 'tool_use', tool_name: 'read_file', parameters: { file_path: 'tax.py' } },
    { type: 'tool_result', error: { message: 'Unauthorized' } },
    { type: 'result', stats: { total_tokens: 80 } },
  ];
  expect(heard('gemini', lines)).toEqual({ activities: ['read_file tax.py'], tokens: 80, cost: 0, errors: [] });
});

test('OpenCode: the steps add up, and a title that fails is no error', () => {
  const step = { type: 'step_finish', part: { cost: 0.25, tokens: { input: 5, output: 2, cache: { read: 3 } } } };
  const tool = { type: 'tool_use', part: { tool: 'bash', state: { input: { command: 'ls' } } } };
  const lines = [tool, step, logged(true, 'Unauthorized'), step];
  expect(heard('opencode', lines)).toEqual({ activities: ['bash ls'], tokens: 20, cost: 0.5, errors: [] });
});

test.each([
  ['claude', 'shared', { type: 'result', is_error: true, result: 'Not logged in' }],
  ['claude', 'other', { ...retry(401), attempt: 1 }],
  ['claude', 'shared', { ...retry(401), attempt: 3 }],
  ['claude', 'rate-limit', retry(429)],
  ['claude', 'other', retry(500)],
  ['codex', 'shared', { type: 'turn.failed', error: { message: 'Missing environment variable: `KEY`.' } }],
  ['codex', 'shared', { type: 'error', message: 'unexpected status 401' }],
  ['codex', 'rate-limit', { type: 'error', message: 'last status: 429' }],
  ['codex', 'other', { type: 'error', message: 'lost http://localhost:401/' }],
  ['gemini', 'shared', 'When using this, set GEMINI_API_KEY.'],
  ['gemini', 'shared', 'Error when talking to it, see a.json Error: {"code":401}'],
  ['gemini', 'rate-limit', 'Attempt 2 failed with status 429.'],
  ['gemini', 'other', 'Attempt 2 failed with status 500.'],
  ['opencode', 'shared', { type: 'error', error: { data: { message: 'No.', statusCode: 401 } } }],
  ['opencode', 'rate-limit', logged(false, 'Over the rate limit')],
])('%s tells of an error of the kind %s: %j', (name, kind, line) => {
  expect(heard(name, [line]).errors).toEqual([kind]);
});

test('an endpoint that stays out of reach is a shared fault, and one that comes back is not', () => {
  const five = Array(5).fill(retry(null));
  expect(heard('claude', [...five, retry(null)]).errors.at(-1)).toBe('shared');
  expect(heard('claude', [...five, says({ text: 'Back' }), ...five]).errors).not.toContain('shared');
});

test.each(LAUNCHABLE_AGENTS)('$name: no line breaks the count', ({ program }) => {
  const type = fc.constantFrom('assistant', 'result', 'error', 'tool_use', 'step_finish', 'turn.completed');
  const any = fc.jsonValue({ maxDepth: 2 });
  const line = fc.oneof(fc.string(), fc.record({ type, message: any, part: any, error: any, usage: any }));
  fc.assert(
    fc.property(fc.array(line), (lines) => Number.isFinite(heard(program, lines).tokens)),
    { seed: 1, numRuns: 30 },
  );
});

test('headless, Claude Code and Gemini CLI get a shell only in the sandbox', () => {
  const args = (name, isSandboxed) =>
    agent(name).launch({ platform: 'linux' } as System, aLaunch({ isHeadless: true, isSandboxed })).args;
  expect([true, false].map((it) => args('claude', it).includes('Bash'))).toEqual([true, false]);
  expect([true, false].map((it) => args('gemini', it).includes('--approval-mode=yolo'))).toEqual([true, false]);
});

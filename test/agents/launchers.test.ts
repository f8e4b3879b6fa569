import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { launchClaudeCode } from '../../src/agents/claude-code/launcher.ts';
import { launchCodex } from '../../src/agents/codex/launcher.ts';
import type { System } from '../../src/system/system.ts';
import { aLaunch } from '../support/agent-launch.ts';

const on = (platform) => ({ platform }) as System;
const host = { kind: 'host', host: 'wiki.example.test' };
const claude = (changes, platform = 'linux') =>
  JSON.parse(launchClaudeCode(on(platform), aLaunch(changes)).files['claude-settings.json'] ?? '');
function codex(changes, platform = 'linux') {
  const { args } = launchCodex(on(platform), aLaunch(changes));
  return parse(args.filter((_, at) => args[at - 1] === '-c').join('\n'));
}

test('in the sandbox, Claude Code needs rules only for addresses', () => {
  const restrictions = [{ kind: 'path', path: '/shop/private/' }, host];
  expect(claude({ restrictions }).permissions.deny).toEqual(['WebFetch(domain:wiki.example.test)']);
});

test.each([
  ['/shop/[id]/', '//shop/[[]id]/**'],
  ['/shop/a*b/', '//shop/a?b/**'],
  ['/shop/end /', '//shop/end?/**'],
  ['C:/Shop/private/', '//c/Shop/private/**'],
])("without the sandbox, %s is closed in Claude Code's spelling", (path, pattern) => {
  const { deny } = claude({ isSandboxed: false, restrictions: [{ kind: 'path', path }] }).permissions;
  expect(deny).toEqual([`Read(${pattern})`, `Edit(${pattern})`]);
});

test("Codex uses no daemon, distrusts the project, and takes the user's arguments last", () => {
  const { args } = launchCodex(on('linux'), aLaunch({ args: ['exec', 'Hello'] }));
  expect([args[0], ...args.slice(-2)]).toEqual(['--no-daemon', 'exec', 'Hello']);
  expect(codex({ restrictions: [host] })).toEqual({
    projects: { '/home/me/app': { trust_level: 'untrusted' } },
    default_permissions: ':workspace',
    approval_policy: 'never',
    web_search: 'disabled',
  });
});

test("on macOS an agent's own sandbox is off inside ours, and only there", () => {
  expect([claude({}, 'darwin').sandbox, codex({}, 'darwin').sandbox_mode]).toEqual([
    { enabled: false },
    'danger-full-access',
  ]);
  const bare = { isSandboxed: false };
  expect([claude(bare, 'darwin').sandbox, codex(bare, 'darwin').sandbox_mode]).toEqual([undefined, undefined]);
});

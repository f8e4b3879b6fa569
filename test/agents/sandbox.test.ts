import { realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { launchClaudeCode } from '../../src/agents/claude-code/launcher.ts';
import { launchCodex } from '../../src/agents/codex/launcher.ts';
import type { Launch, StartInstructions } from '../../src/agents/launcher.ts';
import { realFiles } from '../../src/system/files.ts';
import type { System } from '../../src/system/system.ts';
import { forwardSlashes } from '../../src/target/target.ts';
import { Scene } from '../support/scene.ts';

const machine = (platform = 'linux', installed = ['bwrap', 'socat']) =>
  ({ files: realFiles, platform, programs: { isInstalled: (name: string) => installed.includes(name) } }) as System;
const paths = (...all: string[]) => all.map((path) => ({ kind: 'path' as const, path }));
const launch = (changes: Partial<Launch> = {}): Launch => ({
  cwd: '/cache/copy',
  isInPlace: false,
  restrictions: paths('/shop/private/'),
  findings: '/shop/workspace/findings',
  readable: [],
  rulesFolder: '/cache/rules',
  prompt: 'Begin.',
  args: [],
  ...changes,
});
const settings = ({ files }: StartInstructions) => JSON.parse(files['claude-settings.json'] ?? '');
const config = ({ args }: StartInstructions) => parse(args.filter((_, at) => args[at - 1] === '-c').join('\n'));
const closedToCodex = (start: StartInstructions) =>
  Object.keys(JSON.parse(JSON.stringify(config(start))).permissions.discover.filesystem);

test('Claude Code is sandboxed, can write its findings, and cannot change its rules', () => {
  const start = launchClaudeCode(machine(), launch());
  expect(start.args).toEqual([
    '--setting-sources',
    'user',
    '--settings',
    join('/cache/rules/claude-settings.json'),
    'Begin.',
  ]);
  expect(settings(start)).toMatchObject({
    permissions: {
      deny: ['Read(//shop/private/**)', 'Edit(//shop/private/**)', 'Edit(//cache/rules/**)'],
      allow: ['Edit(//cache/copy/**)', 'Edit(//shop/workspace/findings/**)'],
    },
    sandbox: { enabled: true, allowUnsandboxedCommands: false },
  });
  expect(start.open).toEqual([]);
});

test("Codex gets a profile, distrusts the project, and takes the user's arguments last", () => {
  const start = launchCodex(machine(), launch({ prompt: undefined, args: ['exec', 'Hello'] }));
  expect(config(start)).toEqual({
    default_permissions: 'discover',
    permissions: { discover: { extends: ':workspace', filesystem: { '/shop/private': 'deny' } } },
    projects: { '/cache/copy': { trust_level: 'untrusted' } },
    approval_policy: 'never',
  });
  expect(start.args.slice(-4)).toEqual(['--add-dir', '/shop/workspace/findings', 'exec', 'Hello']);
  expect(start.open).toEqual([]);
});

test.each([
  ['[id]', '[[]id]/**', '[[]id]/**'],
  ['why?', 'why?/**', 'why[?]/**'],
  ['a*b', 'a?b/**', 'a[*]b/**'],
  ['a\\b', 'a?b/**', 'a\\b'],
  ['end ', 'end?/**', 'end '],
  ['"é" (1)', '"é" (1)/**', '"é" (1)'],
])('a folder named %s is closed in the spelling of each agent', (name, forClaude, forCodex) => {
  const odd = launch({ restrictions: paths(`/shop/${name}/`) });
  expect(settings(launchClaudeCode(machine(), odd)).permissions.deny).toContain(`Read(//shop/${forClaude})`);
  expect(closedToCodex(launchCodex(machine(), odd))).toEqual([`/shop/${forCodex}`]);
});

test('thousands of paths become their folder for the copy, and are refused in place', () => {
  const restrictions = paths('/shop/.env', ...Array.from({ length: 5000 }, (_, at) => `/shop/src/${at}/a_test.go`));
  expect(closedToCodex(launchCodex(machine(), launch({ restrictions })))).toEqual(['/shop/.env', '/shop/src']);
  for (const launcher of [launchClaudeCode, launchCodex])
    expect(() => launcher(machine(), launch({ restrictions, isInPlace: true }))).toThrow('5001 paths are off-limits');
});

test('for the copy, a glob closes all of the original but the findings', () => {
  const scene = new Scene({ 'docs/a.md': '', 'b.md': '', 'out/findings/c.md': '' });
  const base = `${forwardSlashes(scene.project)}/`;
  const start = launchCodex(
    machine(),
    launch({ restrictions: [{ kind: 'glob', base, pattern: '**/*.md' }], findings: `${base}out/findings` }),
  );
  expect(closedToCodex(start).sort()).toEqual([`${base}b.md`, `${base}docs`]);
});

test('what is open is said only where it applies', () => {
  const inPlace = launch({ cwd: new Scene({ '.git/HEAD': '' }).project, isInPlace: true });
  expect(launchCodex(machine(), inPlace).open).toEqual([expect.stringContaining('git history')]);
  expect(
    launchCodex(machine(), { ...inPlace, restrictions: [...inPlace.restrictions, { kind: 'git-history' }] }).open,
  ).toEqual([]);
  expect(launchClaudeCode(machine('linux', ['bwrap']), launch()).open).toEqual([
    expect.stringContaining('Without socat'),
  ]);
  expect(launchClaudeCode(machine('darwin', []), launch()).open).toEqual([]);
});

test.each([
  [launchClaudeCode, ['--settings=mine.json'], '--settings'],
  [launchCodex, ['exec', '-s', 'workspace-write'], '-s'],
  [launchCodex, ['-c', 'default_permissions="mine"'], 'default_permissions'],
])('an argument that replaces our rules is named (%#)', (launcher, args, name) => {
  expect(launcher(machine(), launch({ args })).open).toEqual([expect.stringContaining(`Your ${name} `)]);
});

test.skipIf(process.platform === 'win32')('Codex is given what an off-limits link leads to', () => {
  const { project } = new Scene({ values: '' });
  symlinkSync('values', join(project, '.env'));
  const start = launchCodex(
    machine(),
    launch({ cwd: project, isInPlace: true, restrictions: paths(join(project, '.env')) }),
  );
  expect(closedToCodex(start)).toEqual([realpathSync(join(project, 'values'))]);
});

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { launchGemini } from '../../../src/agents/gemini/launcher.ts';
import { aLaunch, closedPaths } from '../../support/agent-launch.ts';
import { Scene } from '../../support/scene.ts';

const rulesOf = (changes) =>
  parse(launchGemini(new Scene().system, aLaunch(changes)).files['gemini-policy.toml'] ?? '').rule as Record<
    string,
    string
  >[];

function decision(rules, tool, args) {
  const pairs = Object.keys(args)
    .sort()
    .map((key) => `\0"${key}":${JSON.stringify(args[key])}\0`);
  const applies = ({ toolName, argsPattern }) =>
    (toolName === '*' || [toolName].flat().includes(tool)) && new RegExp(argsPattern).test(`{${pairs.join(',')}}`);
  return rules.filter(applies).sort((a, b) => b.priority - a.priority)[0]?.decision;
}

test("the user's own policies are still loaded, and the prompt opens an interactive session", () => {
  const { system, home } = new Scene();
  const args = () => launchGemini(system, aLaunch({ prompt: 'Begin.' })).args;
  expect(args()).toContain(`--policy=${join(home, '.gemini', 'policies')}`);
  expect(args().at(-1)).toBe('--prompt-interactive=Begin.');
  mkdirSync(join(home, '.gemini'));
  writeFileSync(join(home, '.gemini', 'settings.json'), '{ /* mine */ "policyPaths": ["/mine"] }');
  expect(args()).toContain('--policy=/mine');
});

test('a finding can be written whatever it mentions, and whatever glob is closed', () => {
  const rules = rulesOf({
    restrictions: [
      ...closedPaths('/home/me/app/private/'),
      { kind: 'glob', base: '/home/me/app/', pattern: '**/*.md' },
    ],
  });
  const write = (file_path) => decision(rules, 'write_file', { file_path, content: '"file_path":"private/a"' });
  expect(['a.txt', 'workspace/findings/a.md', 'workspace/findings/../a.md'].map(write)).toEqual([
    undefined,
    'allow',
    'deny',
  ]);
});

test('in place, a search is refused only above something closed', () => {
  const rules = rulesOf({ restrictions: closedPaths('/home/me/app/db/private/') });
  const search = (args) => decision(rules, 'grep_search', { context: 2, pattern: 'x', ...args });
  const above = [{}, ...['.', '', '..', 'db/', '/home/me/app'].map((dir_path) => ({ dir_path }))];
  expect([...above, { dir_path: 'src' }].filter(search)).toEqual(above);
});

test('thousands of closures make only rules that Gemini CLI loads', () => {
  const paths = Array.from({ length: 3000 }, (_, index) => `/home/me/app/(docs ${index})/a.md`);
  const others = [
    { kind: 'git-history' },
    { kind: 'host', host: 'a.test' },
    { kind: 'glob', base: '/a/', pattern: '**/[)*]?.md' },
  ];
  const rules = rulesOf({ restrictions: [...closedPaths(...paths), ...others] });
  expect(rules.filter(({ argsPattern = '' }) => argsPattern.length > 2000 || /\)[*+?{]/.test(argsPattern))).toEqual([]);
  expect(decision(rules, 'read_file', { file_path: paths.at(-1) })).toBe('deny');
});

test('a comma, at which Gemini CLI would cut the path of its rules, is refused', () => {
  expect(() => rulesOf({ rulesFolder: '/a,b' })).toThrow('has a comma in it');
});

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { launchGemini } from '../../../src/agents/gemini/launcher.ts';
import { aLaunch } from '../../support/agent-launch.ts';
import { Scene } from '../../support/scene.ts';

const restrictions = [
  { kind: 'host', host: 'wiki.example.test' },
  { kind: 'port', port: 4567 },
];
const rulesOf = (changes) =>
  parse(launchGemini(new Scene().system, aLaunch({ restrictions, ...changes })).files['gemini-policy.toml'] ?? '')
    .rule as Record<string, string>[];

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
  const args = () => launchGemini(system, aLaunch({ restrictions, prompt: 'Begin.' })).args;
  expect(args()).toContain(`--policy=${join(home, '.gemini', 'policies')}`);
  expect(args().at(-1)).toBe('--prompt-interactive=Begin.');
  mkdirSync(join(home, '.gemini'));
  writeFileSync(join(home, '.gemini', 'settings.json'), '{ /* mine */ "policyPaths": ["/mine"] }');
  expect(args()).toContain('--policy=/mine');
});

test('a fetch of an off-limits address is refused, however its letters are written', () => {
  const rules = rulesOf({});
  const urls = [
    'https://Wiki.Example.test/a',
    'http://localhost:4567/',
    'http://localhost:45678/',
    'https://example.test/',
  ];
  expect(urls.filter((prompt) => decision(rules, 'web_fetch', { prompt }) === 'deny')).toEqual(urls.slice(0, 2));
  expect(rules.filter(({ argsPattern = '' }) => /\)[*+?{]/.test(argsPattern))).toEqual([]);
});

test('a comma, at which Gemini CLI would cut the path of its rules, is refused', () => {
  expect(() => rulesOf({ rulesFolder: '/a,b' })).toThrow('has a comma in it');
});

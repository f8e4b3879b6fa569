import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND_ROWS, COMMANDS } from '../../src/cli/command-table.ts';
import { discover, surveyed } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const names = COMMAND_ROWS.map(([name]) => name);
const typed = (scene, line) => discover(scene, ...line.split(' '));

test.each([...names, 'make'])('%s has a help of its own, with an example', async (name) => {
  const scene = new Scene();
  const help = await typed(scene, `${name} --help`);
  expect(help).toMatchObject({ status: 0, stderr: '' });
  expect(help.stdout).toMatch(new RegExp(`^Usage: discover ${name} [^]*Examples:[^]*discover ${name}`));
  expect(help.stdout.includes('--off-limits')).toBe(name === 'gaps');
  expect(await typed(scene, `help ${name}`)).toEqual(help);
});

test('the first help lists every command under its job', async () => {
  const help = await typed(new Scene(), 'help');
  expect(await typed(new Scene(), '--help')).toEqual(help);
  for (const [job, rows] of Object.entries(COMMANDS))
    expect(help.stdout).toMatch(new RegExp(`\n${job}:${rows.map(([name]) => `\n  ${name}  .*`).join('')}\n\n`));
});

test.each([
  ['launch', /claude, codex, gemini, opencode.*\.\/launch/],
  ['launch --print', /claude, codex/],
  ['make', /derived, packets, copy.*\.\/make/],
  ['make coffee', /no "discover make coffee".*derived, packets, copy/],
  ['help coffee', /no "discover coffee".*launch/],
  ['--yes make', /does not take --yes.*\.\/make/],
  ['launch --yes', /discover launch --help.*\.\/launch/],
  ['make copy a b', /discover make copy --help/],
  ['mcp --off-limits a', /takes no --off-limits/],
])('"%s" exits 2 and says what may follow, although a folder has that name', async (line, advice) => {
  const scene = new Scene({ 'launch/a.py': '', 'make/a.py': '' });
  expect(await typed(scene, line)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(advice) });
  expect(existsSync(join(scene.project, 'workspace'))).toBe(false);
});

test('I survey a folder that is named like a command, and flags may stand before or between the words', async () => {
  const scene = new Scene({ 'make/a.py': 'x = 1', 'b.py': '' });
  expect((await surveyed(scene, './make')).target.path).toMatch(/make$/);
  const { stdout } = await discover(scene, '--workspace', scene.workspace, 'make', '--json', 'copy');
  expect(JSON.parse(stdout)).toMatchObject({ formatVersion: 1, files: 1 });
});

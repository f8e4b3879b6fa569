import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover, surveyed, unattended } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

/** UTF-8, with one Latin-1 `é` for each `%`. */
const stray = (text) => Buffer.from(Buffer.from(text).map((byte) => (byte === 0x25 ? 0xe9 : byte)));

test('a stray byte costs one character, and is worth a notice only in a name or a description', async () => {
  const scene = new Scene({ 'package.json': stray('{"name": "kiln", "description": "Café 日本", "author": "Jos%"}') });
  expect(await surveyed(scene)).toMatchObject({ target: { description: 'Café 日本' }, notices: [] });
  scene.write({
    'package.json': stray('{"name": "kiln", "description": "Caf% 日本"}'),
    'README.md': stray('# Caf%\n'),
  });
  expect((await unattended(scene)).stderr).toMatch(/README\.md is not UTF-8.*\n.*package\.json is not UTF-8/);
  const { target, notices } = await surveyed(scene, '--off-limits', 'README.md');
  expect(target.description).toBe('Caf\uFFFD 日本');
  expect(notices).toEqual([expect.stringContaining('package.json is not UTF-8')]);
});

test('a manifest in UTF-16 without its mark gets a notice that names the cause', async () => {
  const scene = new Scene({ 'package.json': Buffer.from('{"name": "kiln"}', 'utf16le') });
  expect((await surveyed(scene)).notices).toEqual([expect.stringContaining('package.json is not UTF-8')]);
});

test('a replacement character that the author wrote is no fault of the encoding', async () => {
  const scene = new Scene({ 'package.json': { name: 'kiln', description: 'Finds \uFFFD in text' } });
  expect((await surveyed(scene)).notices).toEqual([]);
});

test('tools warns of each file whose name or description was misread', async () => {
  const skill = (name, description, body) => `---\nname: ${name}\ndescription: ${description}\n---\n${body}`;
  const scene = new Scene({
    '.claude/skills/a/SKILL.md': stray(skill('a', 'Use in a caf%', '')),
    '.claude/skills/b/SKILL.md': stray(skill('b', 'Use in a bar', 'Caf%')),
    '.claude/skills/c/SKILL.md': Buffer.from(skill('c', 'Use in a pub', ''), 'utf16le'),
    '.mcp.json': stray('{"mcpServers": {"caf%": {"command": "x"}}}'),
  });
  const { artifacts } = JSON.parse((await discover(scene, 'tools', '--json')).stdout);
  const warned = artifacts.filter(({ warnings }) => warnings.join().includes('not UTF-8'));
  expect(warned.map(({ name }) => name).sort()).toEqual(['a', 'c', 'caf\uFFFD']);
});

test('a file that tells us what to do is refused, with the line', async () => {
  const scene = new Scene({ 'table.json': stray('{\n"tests": {"skill": "caf%"}}'), 'tasks.txt': stray('one\ncaf%\n') });
  const refusal = { stderr: expect.stringContaining('not UTF-8 text (see line 2)') };
  expect(await unattended(scene, '--dispatch', 'table.json')).toMatchObject({ status: 2, ...refusal });
  expect(await discover(scene, 'scout', '--audit', 'tasks.txt')).toMatchObject({ status: 2, ...refusal });
  await surveyed(scene, '--off-limits', 'café/');
  scene.write({ 'decisions.json': Buffer.from(scene.read('decisions.json'), 'latin1') }, scene.workspace);
  expect(await unattended(scene)).toMatchObject({ status: 1, stderr: expect.stringContaining('not UTF-8') });
});

test.each([
  ['latin1', '\r'],
  ['utf16le', '\r\n'],
])('sync keeps the bytes around its section in %s', async (encoding, ending) => {
  const saved = (text) => Buffer.from(text.replaceAll('\n', ending), encoding);
  const [before, after] = [saved('# Café\n\n'), saved('## Été\n\nNoël\n')];
  const scene = new Scene({
    'CLAUDE.md': Buffer.concat([before, saved('## AVAILABLE TOOLS\n\n'), after]),
    '.claude/skills/pay/SKILL.md': '---\nname: pay\ndescription: Use when paying.\n---\n',
  });
  expect((await discover(scene, 'sync', '--yes')).status).toBe(0);
  const bytes = readFileSync(join(scene.project, 'CLAUDE.md'));
  expect([bytes.subarray(0, before.length), bytes.subarray(-after.length)]).toEqual([before, after]);
  expect(bytes.toString(encoding)).toContain(': pay');
});

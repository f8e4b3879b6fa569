import { expect, test } from 'vitest';
import { discover } from '../support/command.ts';
import { Scene } from '../support/scene.ts';
import { described, skills } from '../support/skills.ts';

const listed = async (scene, ...args) =>
  JSON.parse((await discover(scene, 'tools', '--json', ...args)).stdout).artifacts.map(({ name }) => name);

test('piped, it prints a table, the warnings in full, and whether CLAUDE.md is in step', async () => {
  const scene = new Scene({
    ...skills({ pay: 'Takes \u001b[2Jpayments' }),
    '.claude/skills/tidy/SKILL.md': '---\ndescription: Tidy: sort and merge\n---\n',
    'CLAUDE.md': '# Notes\n',
  });
  const { status, stdout } = await discover(scene, 'tools');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^skill +pay +project +universal .*Takes ␛\[2Jpayments$/m);
  expect(stdout).toMatch(/Warnings:\n {2}\.claude\/skills\/tidy\/SKILL\.md: /);
  expect(stdout).toMatch(/CLAUDE\.md is out of step: \d discrepancies\.\n$/);
});

test('more than three discrepancies bring the advice to sync, and syncing ends it', async () => {
  const scene = new Scene(skills({ a: 'One', b: 'Two', c: 'Three', d: 'Four' }));
  expect((await discover(scene, 'tools')).stdout).toContain('Run discover sync');
  await discover(scene, 'sync', '--yes');
  expect((await discover(scene, 'tools')).stdout).toMatch(/CLAUDE\.md is in step\.\n$/);
});

test('flags narrow the list by kind, category and scope', async () => {
  const scene = new Scene({ ...skills({ pay: 'Pays' }), 'agents/critic.md': described('critic', 'Reviews') });
  scene.write(skills({ mine: 'Mine' }), scene.home);
  expect(await listed(scene, '--kind', 'skills', '--no-user')).toEqual(['pay']);
  expect(await listed(scene, '--kind', 'skill')).toEqual(expect.arrayContaining(['mine', 'pay']));
  expect(await listed(scene, '--category', 'A')).toEqual(['critic']);
  expect(await discover(scene, 'tools', '--kind', 'spell')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Choose from skill'),
  });
});

test('a project with no tooling is told so', async () => {
  expect((await discover(new Scene(), 'tools')).stdout).toContain('No agent tooling was found');
});

test('a shared flag may come before the command, and one that would be lost there is refused', async () => {
  const scene = new Scene(skills({ pay: 'Pays' }, 'inner/.claude/skills'));
  expect(JSON.parse((await discover(scene, '--json', '--project', 'inner', 'tools')).stdout).artifacts).toHaveLength(1);
  expect(await discover(scene, '--yes', 'tools')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('./tools'),
  });
});

test('broken settings and server files show in the table, once', async () => {
  const scene = new Scene({ '.mcp.json': '{oops', '.claude/settings.json': '{,' });
  scene.write({ '.claude.json': '[1' }, scene.home);
  const { stdout, stderr } = await discover(scene, 'tools');
  expect(stdout.match(/\.json: It is not valid JSON/g)).toHaveLength(3);
  expect([stdout, stderr]).toEqual([expect.stringContaining('3 files to mend.'), '']);
  expect((await discover(scene, 'tools', '--kind', 'mcp-server')).stderr).toContain('Could not read .mcp.json');
});

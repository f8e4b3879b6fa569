import { expect, test } from 'vitest';
import { gaps } from '../../src/session/survey.ts';
import { tools } from '../../src/tooling/catalog/command.ts';
import { sync } from '../../src/tooling/sync/command.ts';
import { surveyed } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const skill = (name) => `---\nname: ${name}\ndescription: Does ${name}\n---\n`;
const callerIn = (scene) => ({ system: scene.system, cwd: scene.project, notify: () => {} });
const decide = (scene, target, ...items) =>
  scene.write({
    'workspace/decisions.json': { formatVersion: 1, target, exclusions: items.map((item) => ({ item })) },
  });
const withSkills = () =>
  new Scene({
    '.claude/skills/open/SKILL.md': skill('open'),
    '.claude/skills/plans/SKILL.md': skill('merger'),
    'CLAUDE.md': '## AVAILABLE TOOLS\n\n### Skills (1)\n\n- `merger`\n',
  });

test.each([
  ['..', '.claude/skills/plans/'],
  ['../..', 'project/.claude/skills/plans/'],
  ['../.claude', 'skills/pl*/'],
])('tools keeps to a workspace whose target is %s', async (target, item) => {
  const { artifacts } = await tools(callerIn(decide(withSkills(), target, item)), { kind: ['skill'] });
  expect(artifacts.map(({ name }) => name)).toEqual(['open']);
});

test('broken decisions stop a command, and so does a named workspace without any', async () => {
  const caller = callerIn(withSkills().write({ 'workspace/decisions.json': '{"exclusions": [' }));
  await expect(tools(caller, {})).rejects.toThrow(/Cannot use .*decisions\.json/);
  await expect(tools(caller, { workspace: 'typo' })).rejects.toThrow(/no decisions\.json/);
});

test('sync keeps the name of a skill that it may not see', async () => {
  const scene = decide(withSkills(), '..', '.claude/skills/plans/');
  await sync(callerIn(scene), { yes: true });
  const text = scene.read('CLAUDE.md', scene.project);
  for (const part of ['merger', 'open', '(2)']) expect(text).toContain(part);
});

test('sync refuses an off-limits CLAUDE.md', async () => {
  await expect(sync(callerIn(decide(withSkills(), '..', 'CLAUDE.md')), {})).rejects.toThrow(/is off-limits/);
});

test.each([
  ['.git/config', /own files that is off-limits/],
  ['.git/', /not asked what it tracks/],
  ['.git/info/exclude', /ignore rules are off-limits/],
  ['.gitignore', /ignore rules are off-limits/],
  ['.gitattributes', /attributes are off-limits/],
  ['.mailmap', /mail map is off-limits/],
])('what is lost with %s off-limits is told', async (item, told) => {
  const scene = new Scene({ 'a.py': '', '.gitignore': 'x\n', '.gitattributes': '', '.mailmap': '' }).commit();
  scene.write({ '.git/info/exclude': 'y\n' });
  expect(JSON.stringify(await surveyed(scene, '--off-limits', item))).toMatch(told);
});

const declared = async (files, ...items) => {
  const scene = new Scene({
    'private/a.py': '',
    'private/ok.md': '',
    'db/x.sql': '',
    'node_modules/a/i.js': '',
    ...files,
  });
  const offLimits = items.map((item) => ({ item }));
  return (await gaps(callerIn(scene), { offLimits, services: false })).gaps.find(({ id }) => id === 'declared-limits');
};

test('what the project closes is a gap, unless it is clutter, absent or off-limits already', async () => {
  const files = { '.cursorignore': 'node_modules/\nprivate/\n*.sql\nabsent/\n' };
  expect((await declared(files, 'db/')).evidence).toEqual(['private/ in .cursorignore']);
  expect(await declared(files, 'db/', 'private/')).toBeUndefined();
});

test.each([
  ['.aiignore', 'private/\n!private/ok.md\n', 'private/a.py'],
  ['.cursorignore', 'private/ \t\r\n', 'private/'],
  ['private/.aiexclude', '*.py\n', 'private/a.py'],
  ['.claude/settings.json', { permissions: { deny: ['Read(./private/**)', 'Edit(db/**)'] } }, 'private/'],
  ['.claude/settings.local.json', { permissions: { deny: ['Read(~/../elsewhere)', 'Read(/db/x.sql)'] } }, 'db/x.sql'],
  ['opencode.json', { permission: { read: { '*': 'allow', 'private/*': 'deny' } } }, 'private/'],
  ['.codex/config.toml', 'default_permissions="p"\n[permissions.p.filesystem.":workspace_roots"]\ndb="deny"', 'db/'],
])('%s gives the flag that closes the same', async (file, content, item) => {
  expect((await declared({ [file]: content })).advice.split(': ')[1]).toBe(`--off-limits ${item}`);
});

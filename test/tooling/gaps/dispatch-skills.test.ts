import { expect, test } from 'vitest';
import { discover, surveyed } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';
import { skills } from '../../support/skills.ts';

const SOURCE = { 'src/a.py': 'x = 1\n' };
const gapsOf = async (scene, ...args) => JSON.parse((await discover(scene, 'gaps', '--json', ...args)).stdout).gaps;

test("the skills that dispatch names are one gap, after the target's own, with commands to paste", async () => {
  const scene = new Scene({ ...SOURCE, 'docs/guide.md': '# Guide\n' });
  expect((await gapsOf(scene)).at(-1)).toMatchObject({
    id: 'missing-skills',
    evidence: [expect.stringMatching(/^MISSING: source-analysis/), expect.stringMatching(/^MISSING: doc-research/)],
    advice:
      '/plugin marketplace add prime-radiant-inc/prime-radiant-marketplace\n/plugin install greenfield@prime-radiant-marketplace',
  });
  scene.write(skills({ 'source-analysis': 'Reads code' }), scene.home);
  expect((await gapsOf(scene)).at(-1).title).toBe('Skill doc-research is missing');
  scene.write(skills({ 'doc-research': 'Reads docs' }), scene.home);
  expect((await gapsOf(scene)).map(({ id }) => id)).not.toContain('missing-skills');
});

test('a disabled plugin is to be enabled, not installed', async () => {
  const scene = new Scene(SOURCE);
  scene.write(skills({ 'source-analysis': 'Reads code' }, 'kit/skills'), scene.root);
  const plugins = { 'greenfield@acme': [{ scope: 'user', installPath: `${scene.root}/kit` }] };
  const settings = { enabledPlugins: { 'greenfield@acme': false } };
  scene.write(
    { '.claude/plugins/installed_plugins.json': { version: 2, plugins }, '.claude/settings.json': settings },
    scene.home,
  );
  expect((await gapsOf(scene)).at(-1).advice).toBe('/plugin enable greenfield@acme');
});

test('my own table never gets the built-in advice, and a dismissal outlasts a change of skills', async () => {
  const decisions = { formatVersion: 1, target: '..', gaps: { 'missing-skills': 'dismissed' } };
  const scene = new Scene({
    ...SOURCE,
    'mine.json': { source: { skill: 'deep-read' } },
    'workspace/decisions.json': decisions,
  });
  const gap = (await gapsOf(scene, '--dispatch', 'mine.json')).find(({ id }) => id === 'missing-skills');
  expect(gap).toMatchObject({ title: 'Skill deep-read is missing', state: 'dismissed' });
  expect(gap.advice).not.toContain('greenfield');
});

test.each([
  [
    'installed',
    (kit) => ({ 'installed_plugins.json': { plugins: { 'greenfield@acme': [{ installPath: `${kit}/g` }] } } }),
  ],
  ['in a local marketplace', (kit) => ({ 'known_marketplaces.json': { acme: { installLocation: kit } } })],
])('a flat skill that is %s does not load, and its path stays out of the inventory', async (_, registers) => {
  const scene = new Scene(SOURCE);
  const marketplace = { name: 'acme', plugins: [{ name: 'greenfield', source: './g' }] };
  scene.write(
    { 'kit/.claude-plugin/marketplace.json': marketplace, 'kit/g/skills/source-analysis.md': '# Read\n' },
    scene.home,
  );
  scene.write(registers(`${scene.home}/kit`), `${scene.home}/.claude/plugins`);
  const gap = (await gapsOf(scene)).at(-1);
  expect(gap.title).toBe('Skill source-analysis does not load');
  expect(gap.evidence[0]).toContain('The briefs point to the file.');
  expect(gap.advice).toBeFalsy();
  await surveyed(scene);
  expect(scene.read('inventory.md') + scene.read('inventory.json')).not.toContain(scene.home);
});

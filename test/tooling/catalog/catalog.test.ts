import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Guard } from '../../../src/file-index/guard.ts';
import { isActive } from '../../../src/tooling/catalog/artifact.ts';
import { readCatalog } from '../../../src/tooling/catalog/catalog.ts';
import { readMarketplace, readSkillFolder } from '../../../src/tooling/catalog/claude-code/marketplace.ts';
import { needs } from '../../support/platform.ts';
import { scanScene } from '../../support/scan.ts';
import { Scene } from '../../support/scene.ts';

const tool = (name, more = '') => `---\nname: ${name}\ndescription: Does a job\n${more}---\n`;
const hooks = (...commands) => ({
  hooks: { Stop: [{ hooks: commands.map((command) => ({ type: 'command', command })) }] },
});
const catalogOf = (scene, options = {}) => readCatalog(scene.system, scene.project, options);
const rows = (entries, ...keys) => entries.map((entry) => keys.map((key) => entry[key]).join(' '));

test('lists each file once, by the first pattern that matches, and no look-alike', () => {
  const scene = new Scene({
    'commands/go.md': 'one\ntwo\n',
    'commands/shared/part.md': 'x',
    'commands/dist/old.md': 'x',
    'CLAUDE.md': 'x',
    'api/CLAUDE.md': 'x',
    'build/CLAUDE.md': 'x',
    'docs/claude.md': 'x',
    '.claude/agents/README.md': 'x',
    '.claude/commands/build/all.md': 'x',
    '.claude/skills/dist/skill.md': tool('dist'),
    '.claude/skills/pay/SKILL.md': tool('pay'),
    '.claude/skills/pay/pages/skill.md': 'x',
    'api/.claude/agents/critic.md': tool('critic'),
  });
  scene.write({ '.claude/projects/-x/memory/MEMORY.md': 'x' }, scene.home);
  expect(rows(catalogOf(scene).entries, 'category', 'kind', 'name', 'pattern', 'lines')).toEqual([
    'A command go commands/**/*.md 2',
    'A partial part commands/shared/**/*.md 1',
    'B instructions CLAUDE.md CLAUDE.md 1',
    'B instructions CLAUDE.md **/CLAUDE.md 1',
    'B command build:all .claude/commands/**/*.md 1',
    'B skill dist .claude/skills/**/SKILL.md 4',
    'B skill pay .claude/skills/**/SKILL.md 4',
    'B agent critic **/.claude/agents/**/*.md 4',
    'F memory MEMORY.md ~/.claude/projects/*/memory/*.md 1',
  ]);
  expect(rows(catalogOf(scene, { onlyInstalled: true }).entries, 'name')).toEqual(['build:all', 'dist', 'pay']);
});

test('a project may be the home folder, or lie under an odd path', () => {
  const scene = new Scene();
  const odd = join(scene.root, 'build', '[a] (b) {c,d}!');
  const files = { '.claude/skills/pay/SKILL.md': tool('pay'), '.claude/settings.json': hooks('fmt') };
  scene.write(files, odd).write({ ...files, '.claude/plugins/cache/m/p/1/CLAUDE.md': 'x' }, scene.home);
  const kinds = ['settings', 'hook', 'skill'];
  expect(rows(readCatalog(scene.system, scene.home).entries, 'kind')).toEqual(kinds);
  expect(rows(readCatalog(scene.system, odd, { withUser: false }).entries, 'kind')).toEqual(kinds);
});

test('says what is shadowed or switched off, and counts no tokens for it', () => {
  const both = { 'skills/ship/SKILL.md': tool('ship'), 'agents/critic.md': tool('critic') };
  const scene = new Scene({ '.mcp.json': { mcpServers: { db: { command: 'a' } } } });
  const config = join(scene.root, 'config');
  scene.env.CLAUDE_CONFIG_DIR = config;
  scene.write({ ...both, 'commands/old.md': 'x' }, join(scene.project, '.claude'));
  const installed = (name) => [{ scope: 'user', installPath: join(config, name) }];
  scene.write(
    {
      ...both,
      '.claude.json': { projects: { [scene.project]: { mcpServers: { db: { command: 'b' } } } } },
      'settings.json': { skillOverrides: { old: 'off' }, enabledPlugins: { 'off@m': false } },
      'plugins/installed_plugins.json': { plugins: { 'on@m': installed('on'), 'off@m': installed('off') } },
      'on/skills/lint/SKILL.md': tool('lint'),
      'off/commands/go.md': 'x',
    },
    config,
  );
  const { entries } = catalogOf(scene, { onlyInstalled: true });
  const idle = entries.filter((entry) => !isActive(entry));
  expect(rows(entries.filter(isActive), 'scope', 'name')).toEqual([
    'project critic',
    'user ship',
    'user db',
    'plugin lint',
  ]);
  expect(rows(idle, 'name', 'enabled', 'tokens')).toEqual([
    'db true 0',
    'old false 0',
    'ship true 0',
    'critic true 0',
    'go false 0',
  ]);
  expect(entries.find(({ name }) => name === 'lint')).toMatchObject({
    tokens: 4,
    inner: { callNames: ['lint', 'on:lint'] },
  });
});

test("a plugin that points at the project's own skills leaves them installed", () => {
  const scene = new Scene({
    '.claude-plugin/plugin.json': { name: 'kit', skills: './.claude/skills' },
    '.claude/skills/pay/SKILL.md': tool('pay'),
  });
  expect(rows(catalogOf(scene).entries.filter(isActive), 'name')).toEqual(['pay']);
});

test('hooks and servers show no secret', () => {
  const urls = ['https://u:SECRET@h.test/SECRET?k=SECRET', 'https://SECRET:1/x@h.test', 'https://h.test/SECRET'];
  const servers = [
    ...urls.map((url) => ({ url, headers: { a: 'SECRET' } })),
    { command: 'db', args: ['SECRET'], env: { A: 'SECRET' } },
  ];
  const scene = new Scene({
    '.mcp.json': { mcpServers: { ...servers } },
    '.claude/settings.json': hooks('A="x SECRET" fmt SECRET', 'A=$(echo SECRET) fmt', 'node "$D"/check.js SECRET'),
  });
  const shown = catalogOf(scene).entries.map(({ inner, ...artifact }) => artifact);
  expect(JSON.stringify(shown)).not.toMatch(/secret/i);
  expect(
    rows(
      shown.filter(({ kind }) => kind === 'hook'),
      'description',
    ),
  ).toEqual(['Runs fmt', 'Runs a command', 'Runs check.js']);
});

test('follows links once, and reports what it cannot read', () => {
  needs('links');
  needs('pipes');
  const scene = new Scene({
    '.agents/skills/fmt/SKILL.md': tool('fmt'),
    '.claude/skills/.gitkeep': '',
    '.mcp.json': '{"a": ',
  });
  const links = { fmt: '../../.agents/skills/fmt', gone: 'nowhere', self: 'self', up: '..' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(scene.project, '.claude/skills', name));
  execFileSync('mkfifo', [join(scene.project, 'CLAUDE.md')]);
  const { entries, unknown } = catalogOf(scene);
  expect(rows(entries, 'path', 'enabled')).toEqual([
    '.mcp.json false',
    'CLAUDE.md false',
    '.claude/skills/fmt/SKILL.md true',
  ]);
  expect(rows(unknown, 'subject').sort()).toEqual([
    '.claude/skills/gone',
    '.claude/skills/self',
    '.mcp.json',
    'CLAUDE.md',
  ]);
});

test('neither opens nor names what is off-limits, even through a link', () => {
  needs('links');
  const scene = new Scene({
    'private/CLAUDE.md': 'x',
    'private/a/SKILL.md': tool('a'),
    '.claude/skills/b/SKILL.md': tool('b'),
  });
  symlinkSync('../../private/a', join(scene.project, '.claude/skills/a'));
  const opened = [];
  const { readWhole } = scene.system.files;
  scene.system.files.readWhole = (path, most) => opened.push(path) && readWhole(path, most);
  const { entries, unknown } = catalogOf(scene, { isOffLimits: (path) => path === join(scene.project, 'private') });
  expect([rows(entries, 'name'), rows(unknown, 'subject'), opened]).toEqual([
    ['b'],
    ['.claude/skills/a'],
    [entries[0].inner.file],
  ]);
});

test("groups by configuration, project and prefix, whatever the user's own tools are", () => {
  const names = ['acme-ship', 'django-a', 'django-b', 'react-a', 'stripe-pay'];
  const scene = new Scene({
    ...Object.fromEntries(names.map((name) => [`.claude/agents/${name}.md`, tool(name)])),
    '.claude/agents/tied.md': tool('tied', 'activation:\n  auto_load_project: x\n'),
    'package.json': { name: '@org/acme' },
    '.discover/groups.json': { Payments: ['stripe-*'], Broken: { a: 1 } },
  });
  scene.write({ '.claude/agents/react-b.md': tool('react-b') }, scene.home);
  const { entries, unknown } = catalogOf(scene);
  expect(rows(entries, 'group')).toEqual([
    'project-specific',
    'django',
    'django',
    'universal',
    'Payments',
    'x',
    'react',
  ]);
  expect(unknown).toEqual([{ subject: '.discover/groups.json', reason: expect.stringContaining('"Broken"') }]);
});

test('the catalog and the survey know the same places of a plugin', async () => {
  const scene = new Scene({
    'kit/.claude-plugin/plugin.json': { name: 'kit' },
    'kit/commands/go.md': 'x',
    'kit/agents/critic.md': tool('critic'),
    'kit/hooks/hooks.json': hooks('fmt'),
    'docs/commands/go.md': 'x',
  });
  const entries = catalogOf(scene).entries.filter(({ kind }) => kind !== 'plugin');
  const { findings } = await scanScene(scene);
  expect(entries).toHaveLength(3);
  expect(rows(findings.agentFiles, 'path', 'kind').sort()).toEqual(rows(entries, 'path', 'kind').sort());
});

test("reads a marketplace's plugins, and nothing outside it", () => {
  const scene = new Scene({
    '.claude-plugin/marketplace.json': {
      name: 'market',
      metadata: { pluginRoot: './plugins' },
      plugins: [
        { name: 'kit', source: 'kit' },
        { name: 'picked', source: './', strict: false, skills: ['./skills/build'] },
        { name: 'remote', source: { source: 'github', repo: 'o/r' } },
        { name: 'outside', source: '../home' },
      ],
    },
    'plugins/kit/.claude-plugin/plugin.json': {
      name: 'kit',
      commands: './extra',
      mcpServers: { db: { command: 'db' } },
    },
    'plugins/kit/commands/replaced.md': 'x',
    'plugins/kit/extra/go.md': 'x',
    'skills/build/SKILL.md': tool('build'),
    'skills/other/SKILL.md': tool('other'),
  });
  scene.write({ 'skills/mine/SKILL.md': tool('mine') }, scene.home);
  const { plugins } = readMarketplace(new Guard(scene.system.files, scene.project), scene.project);
  expect(plugins.map(({ entries }) => rows(entries, 'name'))).toEqual([['kit', 'go', 'db'], ['build'], [], []]);
  expect(rows(readSkillFolder(new Guard(scene.system.files, scene.project), scene.project), 'name')).toEqual([
    'build',
    'other',
  ]);
  expect(readMarketplace(new Guard(scene.system.files, scene.project), scene.home)).toBeUndefined();
});

test('a package inherits from the folders up to its repository root, and the nearest wins', () => {
  const scene = new Scene({
    'CLAUDE.md': 'x',
    '.claude/agents/critic.md': tool('critic'),
    '.claude/skills/pay/SKILL.md': tool('pay'),
    '.claude/settings.local.json': { skillOverrides: { pay: 'off' } },
    'apps/.claude/commands/go.md': 'x',
    'apps/web/.claude/agents/critic.md': tool('critic'),
  }).commit();
  scene.write({ '.claude/commands/outside.md': 'x' }, scene.root);
  const read = (options) => readCatalog(scene.system, join(scene.project, 'apps/web'), options).entries;
  expect(rows(read({ onlyInstalled: true }), 'path', 'enabled', 'shadowed')).toEqual([
    '.claude/agents/critic.md true false',
    '../.claude/commands/go.md true false',
    '../../.claude/skills/pay/SKILL.md false false',
    '../../.claude/agents/critic.md true true',
  ]);
  expect(rows(read({}), 'path')).toContain('../../CLAUDE.md');
});

test("a home folder under git does not make the user's tools a project's", () => {
  const scene = new Scene();
  scene.write({ '.git/HEAD': '', '.claude/commands/mine.md': 'x', 'shop/README.md': '' }, scene.home);
  expect(readCatalog(scene.system, join(scene.home, 'shop'), { withUser: false }).entries).toEqual([]);
});

test('every file that a pattern matches is listed under it, even one that declares nothing', () => {
  const scene = new Scene({ 'commands/CLAUDE.md': 'x', 'hooks/hooks.json': {}, '.mcp.json': { mcpServers: {} } });
  expect(rows(catalogOf(scene).entries, 'kind', 'pattern')).toEqual([
    'instructions commands/**/*.md',
    'settings hooks/**/*.json',
    'settings .mcp.json',
  ]);
});

test("lists a frontmatter's hooks, and a hook in two settings files runs once", () => {
  const scene = new Scene({
    '.claude/settings.json': hooks('fmt'),
    '.claude/settings.local.json': hooks('fmt'),
    '.claude/skills/pay/SKILL.md': tool('pay', `hooks: ${JSON.stringify(hooks('audit SECRET').hooks)}\n`),
  });
  const found = catalogOf(scene).entries.filter(({ kind }) => kind === 'hook');
  expect(rows(found, 'description', 'shadowed')).toEqual([
    'Runs fmt false',
    'Runs fmt true',
    'Runs audit while pay is in use false',
  ]);
});

test('settings exclude instructions and move memory', () => {
  const scene = new Scene({ 'CLAUDE.md': 'x', 'old/CLAUDE.md': 'x' });
  const settings = { claudeMdExcludes: ['**/old/CLAUDE.md'], autoMemoryDirectory: '~/notes' };
  scene.write({ '.claude/settings.json': settings, 'notes/MEMORY.md': 'x' }, scene.home);
  expect(rows(catalogOf(scene).entries, 'name', 'enabled', 'tokens')).toEqual([
    'CLAUDE.md true 1',
    'CLAUDE.md false 0',
    'settings.json true 0',
    'MEMORY.md true 1',
  ]);
});

test("a package's skill and a plugin's agent are named by their folders, and a synced skill gives way", () => {
  const scene = new Scene({
    '.claude/skills/pay/SKILL.md': tool('pay'),
    'web/.claude/skills/pay/SKILL.md': tool('pay'),
  });
  scene.write(
    {
      'skills/synced/pay/SKILL.md': tool('pay'),
      'plugins/installed_plugins.json': { plugins: { 'kit@m': [{ installPath: 'kit' }] } },
      'plugins/kit/agents/review/critic.md': tool('critic'),
    },
    join(scene.home, '.claude'),
  );
  expect(rows(catalogOf(scene).entries, 'scope', 'name', 'shadowed')).toEqual([
    'project pay false',
    'project web:pay false',
    'user pay true',
    'plugin review:critic false',
  ]);
});

test('a prefix or a configured name that spells a built-in group is that group', () => {
  const scene = new Scene({
    ...Object.fromEntries(['a', 'b', 'project-a', 'project-b'].map((name) => [`.claude/commands/${name}.md`, 'x'])),
    'package.json': { name: 'shop' },
    '.discover/groups.json': { Project: ['a'], Universal: ['b'] },
  });
  expect(rows(catalogOf(scene).entries, 'group')).toEqual([
    'project-specific',
    'universal',
    'project-specific',
    'project-specific',
  ]);
});

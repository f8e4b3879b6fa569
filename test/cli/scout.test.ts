import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { run as scout } from '../../src/cli/commands/scout.ts';
import { readCatalog } from '../../src/tooling/catalog/catalog.ts';
import { ToolSources } from '../../src/tooling/scout/sources/tool-sources.ts';
import { locate } from '../../src/tooling/scout/verdicts.ts';
import { discover } from '../support/command.ts';
import { needs } from '../support/platform.ts';
import { REPOSITORY, Scene } from '../support/scene.ts';
import { described, skills } from '../support/skills.ts';

const HOOKS = 'Use when a webhook arrives: check its signature and refuse replayed deliveries.';
const TASK = 'check a webhook signature and refuse replayed deliveries';
const ROTATE = 'rotate the access keys of a storage bucket';
const KIT = {
  webhooks: HOOKS,
  'amazon-keys': 'Use when rotating the access keys of a storage bucket on Amazon.',
  'google-keys': 'Use when rotating the access keys of a storage bucket on Google.',
};
const MARKET = ['--catalog', '../market'];
const sample = (scene, name) => scene.read(`fixtures/formats/1/gap-logs/${name}`, REPOSITORY);

function withMarket(folder = 'market', plugins: object[] = [{ name: 'kit', source: './kit' }]) {
  const scene = new Scene();
  const files = { '.claude-plugin/marketplace.json': { name: 'acme', plugins }, ...skills(KIT, 'kit/skills') };
  return scene.write(files, join(scene.root, folder));
}

async function ask(scene, task, ...args) {
  const { status, stdout } = await discover(scene, 'scout', task, '--json', ...args);
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

test('a skill goes from missing to elsewhere, weak and covered', async () => {
  const scene = withMarket();
  expect(await ask(scene, TASK, ...MARKET)).toMatchObject({
    verdict: 'MISSING',
    scope: 'user',
    install: [`/plugin marketplace add ${join(scene.root, 'market')}`, '/plugin install kit@acme'],
  });
  expect(readdirSync(scene.project)).toEqual([]);
  scene.write(skills({ webhooks: HOOKS }), join(scene.root, 'other'));
  scene.write({ '.claude.json': { projects: { [join(scene.root, 'other')]: {}, '/gone': {} } } }, scene.home);
  expect((await ask(scene, TASK, ...MARKET)).verdict).toBe('INSTALLED-elsewhere');
  for (const vague of ['Helps with webhooks', 'A useful tool for various tasks', '']) {
    scene.write(skills({ webhooks: vague }));
    expect(await ask(scene, TASK, ...MARKET)).toMatchObject({
      verdict: 'WEAK-DESCRIPTION',
      why: expect.stringContaining('Use when'),
    });
  }
  scene.write(skills({ webhooks: 'Checks webhook signatures' }));
  expect(await ask(scene, TASK, ...MARKET)).toMatchObject({ verdict: 'NO GAP', id: 'webhooks', install: [] });
  scene.write({ '.claude/settings.json': { skillOverrides: { webhooks: 'off' } } });
  expect((await ask(scene, TASK, ...MARKET)).advice).toContain('skillOverrides');
});

test('what is active wins a tie, and agents and built-in skills count', async () => {
  const scene = withMarket();
  scene.write({ '.claude/agents/rotator.md': described('rotator', KIT['google-keys']) });
  expect(await ask(scene, ROTATE, ...MARKET)).toMatchObject({ verdict: 'AGENT-COVERS', id: 'rotator' });
  expect(await ask(scene, 'review the current diff for bugs')).toMatchObject({ verdict: 'NO GAP', isBuiltIn: true });
});

test('one common word does not make a built-in skill cover a task', async () => {
  for (const task of ['verify a webhook signature', 'file a ticket for this bug', 'loop over the rows'])
    expect((await ask(new Scene(), task)).verdict).toBeNull();
});

test('when nothing fits, only a candidate that comes near is named', async () => {
  const scene = withMarket();
  const answer = async (task) => (await discover(scene, 'scout', task, ...MARKET)).stdout;
  const rest = 'of the harbour, lighthouse, ferry, quay, trawler, buoy, jetty and marina';
  expect(await answer(`signature ${rest} deliveries`)).toMatch(/^NONEXISTENT[\s\S]*nearest: webhooks\./);
  expect(await answer(`signature ${rest}`)).not.toContain('webhooks');
});

test('nothing is called nonexistent without a catalog', async () => {
  const scene = withMarket();
  expect(await ask(scene, 'wax a surfboard')).toMatchObject({ verdict: null, install: [] });
  expect((await discover(scene, 'scout', 'wax a surfboard')).stdout).toMatch(/did not happen[\s\S]*--catalog/);
  const finding = await ask(scene, 'wax a surfboard', ...MARKET);
  expect([finding.verdict, finding.advice]).toEqual(['NONEXISTENT', expect.stringContaining('SKILL.md')]);
});

test('a known marketplace is not added again, and a disabled plugin is enabled', async () => {
  const remote = { name: 'tides', description: 'Forecasts ocean tides.', source: { source: 'github', repo: 'a/b' } };
  const scene = withMarket('home/.claude/plugins/marketplaces/acme', [{ name: 'kit', source: './kit' }, remote]);
  expect((await ask(scene, 'forecast the ocean tides')).install).toEqual(['/plugin install tides@acme']);
  const install = (details) => {
    const plugins = { 'kit@acme': [{ installPath: 'marketplaces/acme/kit', ...details }] };
    scene.write({ '.claude/plugins/installed_plugins.json': { version: 2, plugins } }, scene.home);
  };
  install({ scope: 'project', projectPath: join(scene.root, 'other') });
  expect(await ask(scene, TASK)).toMatchObject({
    verdict: 'INSTALLED-elsewhere',
    install: ['/plugin install kit@acme'],
  });
  install({ scope: 'user' });
  expect((await ask(scene, TASK)).verdict).toBe('NO GAP');
  scene.write({ '.claude/settings.json': { enabledPlugins: { 'kit@acme': false } } });
  expect(await ask(scene, TASK)).toMatchObject({
    verdict: 'INSTALLED-elsewhere',
    install: ['/plugin enable kit@acme'],
  });
});

test('strangers that share a name are told apart', async () => {
  const scene = withMarket(
    'market',
    ['kit', 'garden'].map((name) => ({ name, source: `./${name}` })),
  );
  scene.write(skills({ webhooks: 'Use when pruning roses in winter.' }, 'market/garden/skills'), scene.root);
  expect((await ask(scene, 'prune the roses in winter', ...MARKET)).install[1]).toBe('/plugin install garden@acme');
  expect((await ask(scene, TASK, ...MARKET)).install[1]).toBe('/plugin install kit@acme');
});

test.each([
  ['webhooks', HOOKS, "home/my 'config'/skills/webhooks"],
  ['../../$(touch x); y', HOOKS, "home/my 'config'/skills/touch-x-y"],
  ['webhooks', `${HOOKS} Follows this repo's conventions.`, 'project/.claude/skills/webhooks'],
])('the copy of %s works when pasted', async (name, description, target) => {
  needs('shell');
  const scene = new Scene();
  const folder = join(scene.root, `it's "a" $folder`);
  scene.env.CLAUDE_CONFIG_DIR = join(scene.home, "my 'config'");
  scene.write({ 'one/SKILL.md': described(name, description), 'one/.hidden': 'kept' }, folder);
  const { install } = await ask(scene, TASK, '--catalog', folder);
  execFileSync('sh', ['-ec', install.join('\n')], { cwd: scene.project, env: scene.env });
  expect(scene.read(`${target}/.hidden`, scene.root)).toBe('kept');
  expect((await ask(scene, TASK, '--catalog', folder)).verdict).toBe('NO GAP');
});

test('a list with no source gets advice and no command, however it was saved', async () => {
  const list = Buffer.from(`\uFEFF${JSON.stringify([{ id: 'webhooks', description: HOOKS }, null])}`, 'utf16le');
  const finding = await ask(new Scene({ 'list.json': list }), TASK, '--catalog', 'list.json');
  expect(finding).toMatchObject({ verdict: 'MISSING', install: [], advice: expect.stringContaining('does not say') });
});

test('a terminal asks which of two is meant', async () => {
  const scene = withMarket();
  const { verdict, candidates } = await ask(scene, ROTATE, ...MARKET);
  expect(verdict).toBe('AMBIGUOUS');
  const terminal = { stdin: new PassThrough().end('7\n2\n'), stdout: new PassThrough() };
  const stdout = vi.fn();
  await scout(
    { system: scene.system, cwd: scene.project, stdout, stderr() {}, notify() {}, terminal },
    {
      catalog: ['../market'],
    },
    [ROTATE],
  );
  expect(stdout).toHaveBeenLastCalledWith(expect.stringContaining(`MISSING: ${candidates[1].id}`));
});

test('locating an active skill reads nothing more', () => {
  const scene = new Scene(skills({ webhooks: HOOKS }));
  const catalog = readCatalog(scene.system, scene.project, { onlyInstalled: true });
  const stat = vi.spyOn(scene.system.files, 'stat');
  expect(locate(new ToolSources(scene.system, catalog), 'webhooks').verdict).toBe('NO GAP');
  expect(stat).not.toHaveBeenCalled();
});

test('an audit adds only gaps to a stored log, and --verify names bad lines', async () => {
  const scene = withMarket();
  const earlier = sample(scene, 'skill-gaps.jsonl').trimEnd();
  expect((await discover(scene, 'scout', '--verify')).status).toBe(0);
  scene.write({ 'skill-gaps.jsonl': earlier, tasks: `${TASK}\r\n\r\nreview the current diff for bugs\r\n` });
  const { stdout } = await discover(scene, 'scout', '--audit', 'tasks', '--json', ...MARKET);
  expect(JSON.parse(stdout).results.map(({ verdict }) => verdict)).toEqual(['MISSING', 'NO GAP']);
  const log = scene.read('skill-gaps.jsonl', scene.project);
  expect(log.startsWith(`${earlier}\n`)).toBe(true);
  expect(JSON.parse(log.slice(earlier.length))).toMatchObject({ task: TASK, recommended_id: 'webhooks' });
  expect((await discover(scene, 'scout', '--verify', ...MARKET)).status).toBe(0);
  scene.write({ 'skill-gaps.jsonl': `${log.replace('"webhooks"', '"ghost"')}{"task\n` });
  expect(await discover(scene, 'scout', '--verify', ...MARKET)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/line 1: the id "ghost".*\n.*line 4: it is not valid JSON/),
  });
});

test('no log is written through a link', async () => {
  needs('links');
  const scene = withMarket().write({ tasks: TASK, mine: 'Mine' });
  symlinkSync('mine', join(scene.project, 'skill-gaps.jsonl'));
  expect((await discover(scene, 'scout', '--audit', 'tasks', ...MARKET)).status).toBe(1);
  expect(scene.read('mine', scene.project)).toBe('Mine');
});

test('a procedure is one line of text in its own log', async () => {
  const scene = new Scene();
  const earlier = sample(scene, 'automation-gaps.md');
  scene.write({ '.discover/automation-gaps.md': earlier });
  await discover(scene, 'scout', '--log-procedure', 'build\n# <b>tag', '--verdict', 'covered-agent');
  expect(scene.read('.discover/automation-gaps.md', scene.project)).toBe(
    `${earlier}- 2026-01-15 covered-agent: build # \\<b>tag\n`,
  );
  expect(existsSync(join(scene.project, 'skill-gaps.jsonl'))).toBe(false);
});

test.each([
  [[], 'Name a task'],
  [[' '], 'Name a task'],
  [['x', '--verify'], 'Give one of them'],
  [['x', '--verdict', 'covered-agent'], '--log-procedure'],
  [['--log-procedure', 'x', '--verdict', 'MISSING'], 'proposed-declined'],
  [['--audit', 'absent'], 'does not exist'],
  [['--audit', 'blank'], 'no task'],
  [['x', '--catalog', 'absent'], 'folder of skills'],
  [['x', '--catalog', 'broken.json'], 'not valid JSON'],
  [['x', '--catalog', '.'], 'no skill'],
])('%j is refused with the next step', async (args, message) => {
  const scene = new Scene({ blank: '\n', 'broken.json': '[{' });
  expect(await discover(scene, 'scout', ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("in a subfolder, the local settings at the repository's root switch a built-in skill off", async () => {
  const scene = new Scene({ 'web/a.js': '1\n' }).commit();
  const ask = async () => {
    const { stdout } = await discover(
      scene,
      'scout',
      'review the current diff for correctness bugs',
      '--json',
      '--project',
      'web',
    );
    return JSON.parse(stdout).id;
  };
  expect(await ask()).toBe('code-review');
  scene.write({ '.claude/settings.local.json': { skillOverrides: { 'code-review': 'off' } } });
  expect(await ask()).not.toBe('code-review');
});

import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const PLUGIN = { 'kit/commands/analyze.md': '# Analyze\n', 'kit/skills/source-analysis.md': '# Read\n' };

async function decided(...args) {
  const scene = new Scene({ 'src/a.py': 'x = 1\n', 'public/b.js': 'let y;\n' }).commit().program('claude', 'exit 7');
  expect((await discover(scene, '.', '--yes', '--exclude', 'tests', ...args)).status).toBe(0);
  return scene;
}

const launch = (scene, ...args) =>
  discover(scene, 'launch', 'claude', '--pipeline', 'greenfield', '--no-sandbox', ...args);
const printed = async (scene, ...args) => JSON.parse((await launch(scene, '--print', '--json', ...args)).stdout);

test('greenfield gets the copy, my workspace, my excluded types and my words, and cannot edit our files', async () => {
  const scene = await decided();
  scene.write(PLUGIN, scene.root);
  const { command, cwd } = await printed(scene, '--', '-p', 'Be brief.', '--plugin-dir=../kit');
  const [settings, prompt, ...rest] = command.slice(command.indexOf('--settings') + 1);
  const workspace = join(scene.project, 'workspace');
  expect(prompt.split('\n')[0]).toBe(`/greenfield:analyze ${cwd} --workspace ${workspace} --exclude tests`);
  expect(prompt).toMatch(/negotiation.*are done.*\.discover\/inventory\.md.*kit\/skills.*Be brief\.$/s);
  expect(rest).toEqual(['-p', '--plugin-dir', join(scene.root, 'kit')]);
  const { allow, deny } = JSON.parse(readFileSync(settings, 'utf8')).permissions;
  expect(allow).toContain(`Edit(/${workspace}/**)`);
  for (const name of ['inventory.md', 'decisions.json']) expect(deny).toContain(`Edit(/${workspace}/${name})`);
});

test('it starts only with the plugin, and only in Claude Code', async () => {
  const scene = await decided();
  expect(await launch(scene)).toMatchObject({ status: 2, stderr: expect.stringContaining('/plugin install') });
  scene.write(PLUGIN, scene.root);
  const plugins = { 'greenfield@acme': [{ scope: 'user', installPath: `${scene.root}/kit` }] };
  scene.write({ '.claude/plugins/installed_plugins.json': { plugins } }, scene.home);
  expect((await launch(scene)).status).toBe(7);
  expect((await launch(scene, '--in-place')).status).toBe(2);
  expect((await discover(scene, 'launch', 'claude', '--pipeline', 'other')).status).toBe(2);
  expect((await discover(scene, 'launch', 'codex', '--pipeline', 'greenfield')).stderr).toContain('of Claude Code');
});

test('its repository and its output change neither the survey nor the copy', async () => {
  const scene = await decided();
  const workspace = join(scene.project, 'workspace');
  await printed(scene);
  expect(existsSync(join(workspace, '.mcp.json'))).toBe(true);
  expect((await discover(scene, '.', '--check')).status).toBe(0);
  execFileSync('git', ['init', '-q', workspace], { env: scene.env });
  expect((await discover(scene, '.', '--check')).status).toBe(0);
  scene.write(
    { 'workspace.json': {}, '.gitignore': '*.tmp\n', 'raw/c.js': 'let z;', 'public/docs/a.md': '# A' },
    workspace,
  );
  expect((await discover(scene, '.', '--check')).status).toBe(0);
  const { cwd, command } = await printed(scene);
  expect(command.join(' ')).toContain(`--workspace ${workspace} `);
  expect(['workspace', 'public/b.js'].map((path) => existsSync(join(cwd, path)))).toEqual([false, true]);
});

test("a workspace that is the target's root is not handed over", async () => {
  const scene = await decided('--workspace', '.');
  const { cwd, command } = await printed(scene, '--workspace', '.');
  expect(command.join(' ')).toContain(`--workspace ${join(scene.project, 'findings/greenfield')} `);
  expect(existsSync(join(cwd, 'public/b.js'))).toBe(true);
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover, surveyed } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';

const LISTED = '# Notes\n\n## AVAILABLE TOOLS\n\n**Skills** (1): bake\n';

function sparse(...keeping) {
  const scene = new Scene({
    'CLAUDE.md': LISTED,
    '.claude/skills/bake/SKILL.md': '---\nname: bake\ndescription: Use when baking\n---\n',
    'src/a.py': 'x = 1\n',
    'tests/unit/test_a.py': 'import pytest\n',
  }).commit();
  scene.git('sparse-checkout', 'set', ...keeping);
  return scene;
}

test('what a sparse checkout leaves out is unknown, and no gap calls it missing', async () => {
  const inventory = await surveyed(sparse('--cone', 'src'));
  expect(inventory.unknown.map(({ subject }) => subject)).toEqual(['.claude/', 'tests/']);
  expect(inventory.availability.tests.why).toBe('not known: not everything is checked out');
  expect(inventory.gaps.map(({ id }) => id)).not.toContain('no-tests');
});

test('sync keeps the tools that are not checked out, and tools says that it did not see them', async () => {
  const scene = sparse('--cone', 'src');
  expect((await discover(scene, 'sync', '--yes')).status).toBe(0);
  expect(scene.read('CLAUDE.md', scene.project)).toBe(LISTED);
  expect(JSON.parse((await discover(scene, 'tools', '--json')).stdout).unknown).toMatchObject([
    { subject: '.claude/' },
  ]);
});

test('sync writes no CLAUDE.md over one that is not checked out', async () => {
  const { status, stderr } = await discover(sparse('--no-cone', '/.claude/'), 'sync', '--yes');
  expect([status, stderr]).toEqual([1, expect.stringContaining('not checked out')]);
});

test.each([
  ['--bare', ['./']],
  ['--no-checkout', ['a.py']],
])('a clone made with %s has its history, and its files are unknown', async (flag, subjects) => {
  const scene = new Scene({ 'a.py': 'x = 1\n' }).commit();
  scene.git('clone', flag, '.', join(scene.root, 'clone'));
  const { versionControl, unknown, languages } = await surveyed(scene, join(scene.root, 'clone'));
  expect([versionControl.commits, unknown.map(({ subject }) => subject), languages]).toEqual([1, subjects, []]);
});

test('a split index still says what is tracked', async () => {
  const scene = new Scene({ 'kept.py': 'x = 1\n' }).commit().write({ '.gitignore': '*.py\n', 'other.py': 'x = 1\n' });
  scene.git('update-index', '--split-index');
  expect((await surveyed(scene)).languages).toMatchObject([{ files: 1 }]);
});

test.each([
  ['true', 1],
  ['false', 3],
])('with core.ignorecase %s, ignore rules match as they do for git', async (value, files) => {
  const scene = new Scene({ 'a.py': 'x = 1\n', '.gitignore': '/Lib/scratch/\nTRY*.py\n' }).commit();
  scene.write({ 'lib/Scratch/b.py': 'x = 1\n', 'try1.py': 'x = 1\n' }).git('config', 'core.ignorecase', value);
  expect((await surveyed(scene)).languages).toMatchObject([{ files }]);
});

test.each([
  ['git@work:acme/kiln.git', 'GitHub'],
  ['ssh://git@lab-2:22/acme/kiln.git', 'GitLab'],
  ['git@lab-old:acme/kiln.git', 'lab-old'],
  ['https://work/acme/kiln.git', 'work'],
])('the remote %s is on %s, by the SSH settings', async (remote, platform) => {
  const scene = new Scene({ 'a.go': 'package a\n' }).commit();
  const settings = {
    '.ssh/config': 'Include more/*\nHost home work\n  User git\n  HostName = ssh.github.com\n',
    '.ssh/more/lab': 'host lab-* !lab-old\r\n\thostname "gitlab.com"\r\n',
  };
  scene.write(settings, scene.home).git('remote', 'add', 'origin', remote);
  expect((await surveyed(scene)).versionControl.platform).toBe(platform);
});

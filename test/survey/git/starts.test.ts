import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readGitHistory } from '../../../src/survey/git/history.ts';
import { Scene } from '../../support/scene.ts';

function checkout() {
  const scene = new Scene({ 'a.go': '' }).commit();
  scene.git('remote', 'add', 'zeta', 'https://gitlab.com/acme/zeta.git');
  scene.git('remote', 'add', 'fork', 'https://github.com/acme/kiln.git');
  return scene;
}

test('the history of an ordinary checkout starts git once, with refs both packed and loose', async () => {
  const scene = checkout();
  scene.git('tag', '-a', '-m', 'first', 'v1.0');
  scene.git('branch', 'topic/glaze');
  scene.git('pack-refs', '--all');
  scene.commit().git('tag', 'v1.1');
  const { system } = scene;
  const run = vi.spyOn(system.programs, 'run');
  const history = await readGitHistory(system, scene.project);
  expect(run).toHaveBeenCalledTimes(1);
  expect(history).toMatchObject({
    repository: 'github.com/acme/kiln',
    versionControl: { commit: scene.git('rev-parse', 'HEAD').trim(), branches: 2, tags: 2, latestTag: 'v1.1' },
  });
});

test.each([
  ['rewrites addresses', '[url "https://codeberg.org/"]\n\tinsteadOf = https://github.com/\n'],
  ['names a remote', '[remote "origin"]\n\turl = https://codeberg.org/acme/kiln\n'],
  ['includes a file that names one', '[include]\n\tpath = more\n'],
])("git is asked for the remote when the user's settings file %s", async (_, settings) => {
  const scene = checkout();
  scene.write({ '.gitconfig': settings, more: '[remote "a"]\nurl = https://codeberg.org/acme/kiln\n' }, scene.home);
  expect(await readGitHistory(scene.system, scene.project)).toMatchObject({ repository: 'codeberg.org/acme/kiln' });
});

test('a linked work tree has the remote and the branches of its repository', async () => {
  const scene = checkout();
  const linked = join(scene.home, 'linked');
  scene.git('worktree', 'add', linked);
  expect(await readGitHistory(scene.system, linked)).toMatchObject({
    repository: 'github.com/acme/kiln',
    versionControl: { branches: 2 },
  });
});

test('a lock file among the refs is no branch', async () => {
  const scene = checkout();
  scene.write({ '.git/refs/heads/next.lock': scene.git('rev-parse', 'HEAD') });
  expect(await readGitHistory(scene.system, scene.project)).toMatchObject({ versionControl: { branches: 1 } });
});

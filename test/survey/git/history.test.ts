import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type History, listTracked, readGitHistory } from '../../../src/survey/git/history.ts';
import { latestTag } from '../../../src/survey/git/tags.ts';
import { Scene } from '../../support/scene.ts';

const historyOf = (scene: Scene, folder = scene.project): Promise<History> => readGitHistory(scene.system, folder);

test('a folder outside any repository has no history, and git is not asked', async () => {
  const scene = new Scene({ 'a.go': '' }).uninstall('git');
  expect(await historyOf(scene)).toEqual({ status: 'absent' });
  expect((await listTracked(scene.system, scene.project)).has('a.go')).toBe(false);
});

test('a repository with no commit yet is found, and empty', async () => {
  const scene = new Scene();
  scene.git('init');
  expect(await historyOf(scene)).toMatchObject({
    versionControl: { commit: null, commits: 0, contributors: 0, first: null, latestTag: null, platform: null },
  });
});

test('people are counted as .mailmap names them, bots apart, and no address or token is kept', async () => {
  const scene = new Scene({ '.mailmap': 'Dev One <one@example.test> <old@example.test>\n' }).commit();
  scene.commit('D. One <old@example.test>').commit('upgrader[bot] <b@example.test>');
  scene.git('commit', '--allow-empty', '-m', 'old', '--author=Ann Talbot <a@example.test>', '--date=2019-03-04T12:00');
  for (const tag of ['v1.9.0', 'v1.19.2', 'v1.19.2-rc.1']) scene.git('tag', tag);
  scene.git('remote', 'add', 'origin', 'https://ci:hunter2@github.com/Acme/Kiln.git');
  expect(await historyOf(scene)).toEqual({
    status: 'found',
    repository: 'github.com/acme/kiln',
    versionControl: {
      vcs: 'git',
      commit: scene.git('rev-parse', 'HEAD').trim(),
      commits: 4,
      branches: 1,
      tags: 3,
      latestTag: 'v1.19.2',
      contributors: 2,
      bots: 1,
      platform: 'GitHub',
      first: '2019-03-04',
      last: scene.git('log', '-1', '--format=%ad', '--date=short', 'HEAD~').trim(),
      shallow: false,
    },
  });
});

test('clones, worktrees and subfolders each tell their own state', async () => {
  const scene = new Scene({ 'pkg/a.go': '' }).commit().commit();
  scene.git('worktree', 'add', '--detach', '../linked');
  scene.git('clone', '--depth=1', pathToFileURL(scene.project).href, '../shallow');
  scene.git('clone', scene.project, '../full');
  const at = (folder: string): Promise<History> => historyOf(scene, join(scene.root, folder));
  expect(await at('linked')).toMatchObject({ versionControl: { commits: 2 } });
  expect(await at('shallow')).toMatchObject({ versionControl: { commits: 1, shallow: true } });
  expect(await at('full')).toMatchObject({ repository: undefined, versionControl: { branches: 1, platform: null } });
  expect(await at('project/pkg')).toMatchObject({ versionControl: { commits: 2 } });
  expect((await listTracked(scene.system, join(scene.project, 'pkg'))).has('a.go')).toBe(true);
});

test("a hook's GIT_DIR does not redirect the survey, and the repository's config runs nothing", async () => {
  const scene = new Scene({ 'a.go': '' }).commit();
  scene.program('tripwire', `touch "${scene.root}/ran"`);
  scene.git('config', 'core.fsmonitor', join(scene.bin, 'tripwire'));
  scene.env.GIT_DIR = join(scene.root, 'elsewhere');
  expect(await historyOf(scene)).toMatchObject({ versionControl: { commits: 1 } });
  expect((await listTracked(scene.system, scene.project)).has('a.go')).toBe(true);
  expect(existsSync(join(scene.root, 'ran'))).toBe(false);
});

test("without git, or in another user's repository, the history is unknown and the reason says what to do", async () => {
  const scene = new Scene().commit().uninstall('git');
  expect(await historyOf(scene)).toEqual({ status: 'unknown', reason: expect.stringContaining('install it') });
  scene.program('git', 'echo "fatal: detected dubious ownership in repository" >&2; exit 128');
  expect(await historyOf(scene)).toEqual({ status: 'unknown', reason: expect.stringContaining('safe.directory') });
});

test("the latest tag is the whole project's highest version, in whatever order tags come", () => {
  expect(latestTag(['v4.9.0', '5.0.0', '5.0.0-beta.2', 'parser-9.1.0', 'nightly'])).toBe('5.0.0');
  expect(latestTag(['build-9', 'build-10'])).toBe('build-10');
  const tag = fc.stringMatching(/^(v|cli-)?\d{1,2}(\.\d){0,2}(-rc\d|\+b1)?$/);
  fc.assert(
    fc.property(fc.array(tag), (tags) => latestTag(tags) === latestTag(tags.toReversed())),
    { seed: 1 },
  );
});

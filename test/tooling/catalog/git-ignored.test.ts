import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readCatalog } from '../../../src/tooling/catalog/catalog.ts';
import { checkSync } from '../../../src/tooling/sync/status.ts';
import { Scene } from '../../support/scene.ts';

const [SHIP, MINE, ONCE] = ['ship', 'mine', 'once'].map((name) => `.claude/commands/${name}.md`);

function project(rules = '.claude/\n') {
  const scene = new Scene({ '.gitignore': rules, [SHIP]: 'Ships.', [MINE]: 'Mine.', [ONCE]: 'Was shared.' });
  scene.git('init');
  scene.git('add', '-f', SHIP, ONCE);
  return scene;
}
const check = (scene, options = {}) => checkSync(scene.system, readCatalog(scene.system, scene.project, options));

test('a tool that a split index no longer tracks is personal, although the shared part still names it', async () => {
  const scene = project();
  scene.git('update-index', '--split-index');
  scene.git('-c', 'splitIndex.maxPercentChange=100', 'rm', '--cached', ONCE);
  expect((await check(scene)).tools.leftOut).toEqual(['mine', 'once']);
});

test('git is not run when no rule matches, or when its folder is off-limits', async () => {
  for (const rules of ['dist/\n', '.claude/\n']) {
    const scene = project(rules);
    const run = vi.spyOn(scene.system.programs, 'run');
    const isOffLimits = (path) => rules === '.claude/\n' && path === join(scene.project, '.git');
    expect((await check(scene, { isOffLimits })).tools.size).toBe(rules === 'dist/\n' ? 3 : 0);
    expect(run).not.toHaveBeenCalled();
  }
});

test('when git gives no answer, the rules decide and a caution says so', async () => {
  const scene = project('mine.md\n').write({ '.git/index': 'damaged' });
  const { tools, cautions } = await check(scene);
  expect(tools.leftOut).toEqual(['mine']);
  expect(cautions).toEqual([expect.stringContaining('git did not say')]);
});

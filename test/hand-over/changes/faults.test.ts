import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { realFiles } from '../../../src/system/files.ts';
import { lines, TOKEN, treeOf, trip } from './trip.ts';

const GROWING = ['create', 'createFrom', 'createQuickly', 'addFolder', 'makeFolder', 'makeLink', 'clone'];
const WRITES = [...GROWING, 'rename', 'remove', 'removeTree', 'removeFolder', 'setMode'];

/** From the given write on, a killed process writes nothing, and a full disk takes nothing new. */
function failAt(files, number, fault) {
  const state = { count: 0, hasStruck: false };
  for (const name of WRITES)
    files[name] = (...args) => {
      const isNow = ++state.count === number;
      state.hasStruck ||= isNow;
      if (isNow && fault === 'kill' && name === 'create') realFiles.create(args[0], '');
      if (isNow || (state.hasStruck && (fault === 'kill' || GROWING.includes(name))))
        throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
      return realFiles[name](...args);
    };
  return state;
}

const withoutOurs = (tree) =>
  Object.fromEntries(Object.entries(tree).filter(([name]) => !name.startsWith('.discover')));

test.each([
  ['kill', 'apply'],
  ['full disk', 'apply'],
  ['kill', 'undo'],
  ['full disk', 'undo'],
])('a %s at any write of %s loses nothing', { timeout: 120_000 }, async (fault, command) => {
  const start = { 'pay.py': `T = "${TOKEN}"\n${lines('pay')}`, 'dir/in': 'i\n', old: lines('old') };
  const { scene, project, copy, run, edit, apply } = await trip(start);
  edit(copy, 'pay.py', 'line 2', 'two');
  rmSync(join(copy, 'dir'), { recursive: true });
  renameSync(join(copy, 'old'), join(copy, 'dir'));
  scene.write({ 'old/new': 'n\n' }, copy);
  const unapplied = treeOf(project);
  await apply();
  const applied = treeOf(project);
  const [forth, back] = [() => run('apply', 'fix', '--yes'), () => run('apply', '--undo')];
  const [work, reset, wanted] = command === 'apply' ? [forth, back, applied] : [back, forth, unapplied];
  if (command === 'apply') await back();
  for (let number = 1; ; number++) {
    const state = failAt(scene.system.files, number, fault);
    await work().catch(() => {});
    Object.assign(scene.system.files, realFiles);
    if (!state.hasStruck) return expect(number).toBeGreaterThan(20);
    await run('diff', 'fix');
    expect([unapplied, applied], `write ${number}`).toContainEqual(withoutOurs(treeOf(project)));
    await work();
    expect(treeOf(project), `write ${number}`).toEqual(wanted);
    expect((await reset()).status, `write ${number}`).toBe(0);
  }
});

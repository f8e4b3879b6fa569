import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Journal } from '../../../src/hand-over/changes/journal.ts';
import { versionAt } from '../../../src/hand-over/changes/version.ts';
import { Masker } from '../../../src/masks/masks.ts';
import { dataFolder } from '../../../src/system/data-folder.ts';
import { realFiles } from '../../../src/system/files.ts';
import { forwardSlashes } from '../../../src/target/target.ts';
import { REPOSITORY, Scene } from '../../support/scene.ts';
import { treeOf, trip } from './trip.ts';

const GROWING = ['create', 'addFolder', 'makeFolder', 'makeLink'];
const WRITES = [...GROWING, 'rename', 'remove', 'removeTree', 'removeFolder'];
const BEFORE = { a: '1', 'dir/': '', 'dir/in': 'i', old: 'o' };
const AFTER = { a: '2', dir: 'o', 'old/': '', 'old/new': 'n' };
const quickFiles = { ...realFiles, create: (path, text, mode = 0o644) => realFiles.createFrom(path, [text], mode) };

/** From the given write on, a killed process writes nothing, and a full disk takes nothing new. */
function failAt(files, isTheOne, fault) {
  const state = { count: 0, hasStruck: false };
  for (const name of WRITES)
    files[name] = (...args) => {
      const isNow = !state.hasStruck && isTheOne(++state.count, name, ...args);
      state.hasStruck ||= isNow;
      if (isNow && fault === 'kill' && name === 'create' && !args[0].endsWith('lock')) quickFiles.create(args[0], '');
      if (isNow || (state.hasStruck && (fault === 'kill' || GROWING.includes(name))))
        throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
      return quickFiles[name](...args);
    };
  return state;
}

function setUp() {
  const scene = new Scene({ a: '1', 'dir/in': 'i', old: 'o' });
  const root = `${forwardSlashes(scene.project)}/`;
  const caller = { system: scene.system, cwd: scene.project, notify: () => {} };
  const journal = new Journal(caller, { folder: scene.workspace }, new Masker(Buffer.alloc(32)));
  const writes = ['a', 'dir', 'dir/in', 'old', 'old/new'].map((path) => {
    const spot = { path, root, location: root + path };
    const after = AFTER[path] && { bytes: Buffer.from(AFTER[path]), mode: 0o644, isLink: false };
    return { ...spot, before: versionAt(realFiles, spot), after };
  });
  const attachments = new Map([['0.old', Buffer.from('1')]]);
  return { scene, journal, commit: () => journal.commit({ writes, emptied: [`${root}dir`], note: {}, attachments }) };
}

test.each(['kill', 'full disk'])('a %s at any write leaves all or nothing, and no litter', async (fault) => {
  for (let number = 1; ; number++) {
    const { scene, journal, commit } = setUp();
    const state = failAt(scene.system.files, (count) => count === number, fault);
    await commit().catch(() => {});
    if (!state.hasStruck) return expect(number).toBeGreaterThan(25);
    Object.assign(scene.system.files, quickFiles);
    await journal.recover();
    expect(treeOf(scene.project), `write ${number}`).toEqual(journal.last ? AFTER : BEFORE);
  }
});

test('a file that is edited after a kill is not rolled back', async () => {
  const { scene, journal, commit } = setUp();
  failAt(scene.system.files, (_, name, _from, to) => name === 'rename' && to.endsWith('last.json'), 'kill');
  await expect(commit()).rejects.toThrow('run this again');
  Object.assign(scene.system.files, quickFiles);
  scene.write({ a: 'mine' });
  await journal.recover();
  expect(treeOf(scene.project)).toMatchObject({ ...BEFORE, a: 'mine' });
});

test('an apply that a stored record of the first format describes can be taken back', async () => {
  const { scene, project, copy, apply, run } = await trip({ a: '1\n' });
  scene.write({ a: '2\n' }, copy);
  await apply();
  const shelf = join(dataFolder(scene.system), 'applies');
  const folder = join(shelf, readdirSync(shelf)[0]);
  cpSync(join(REPOSITORY, 'fixtures/formats/1/apply'), folder, { recursive: true });
  scene.write({ 'last.json': scene.read('last.json', folder).replaceAll('/project', forwardSlashes(project)) }, folder);
  expect((await run('apply', '--undo')).status).toBe(0);
  expect(treeOf(project)).toEqual({ a: '1\n' });
});

import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { discover, surveyed } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';

export const TOKEN = ['ghp', 'Zq8Lm2Xv9Rt4Kp7Wn3Yb6Hd1Fs5Gc0JeAu2N'].join('_');
export const lines = (name, count = 20) => Array.from({ length: count }, (_, at) => `${name} line ${at}\n`).join('');

/** Every file, link and folder but git's, with what it holds. */
export function treeOf(folder, under = '') {
  const tree = {};
  for (const name of readdirSync(join(folder, under)).filter((one) => one !== '.git')) {
    const [place, path] = [under + name, join(folder, under, name)];
    const stats = lstatSync(path);
    if (stats.isDirectory()) Object.assign(tree, { [`${place}/`]: '' }, treeOf(folder, `${place}/`));
    else if (stats.isSymbolicLink()) tree[place] = `-> ${readlinkSync(path)}`;
    else tree[place] = (stats.mode & 0o100 ? '(x) ' : '') + readFileSync(path, 'latin1');
  }
  return tree;
}

/** A committed project, and a copy of it that is called fix. */
export async function trip(contents, ...flags) {
  const scene = new Scene(contents).commit();
  await surveyed(scene, ...flags);
  const run = (...args) => discover(scene, ...args, '--workspace', scene.workspace);
  const json = async (...args) => {
    const { stdout, stderr } = await run(...args, '--json');
    expect(stdout, stderr).not.toBe('');
    return JSON.parse(stdout);
  };
  const { path: copy } = await json('make', 'copy', '--copy', 'fix');
  const edit = (folder, name, from, to) => scene.write({ [name]: scene.read(name, folder).replace(from, to) }, folder);
  return { scene, project: scene.project, copy, run, json, edit, apply: () => json('apply', 'fix', '--yes') };
}

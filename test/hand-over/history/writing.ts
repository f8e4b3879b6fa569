import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeHistory } from '../../../src/hand-over/history/history.ts';
import { Masker } from '../../../src/masks/masks.ts';
import { findTarget, type Target } from '../../../src/target/target.ts';

/** Writes the history for a copy of all but `private/` and `.env`. */
export const write = async (scene, changes = {}) => (await written(scene, changes)).notices;

export function written(scene, { folder = scene.project, ...changes }: Record<string, unknown> = {}) {
  const isOffLimits = (path) => /^private\/|\.env$/.test(path);
  return writeHistory(scene.system, {
    target: findTarget(scene.system.files, String(folder)) as Target,
    copy: join(scene.root, 'copy'),
    store: join(scene.root, 'store'),
    isAllowed: (path) => !isOffLimits(path) && existsSync(join(String(folder), path)),
    isOffLimits,
    isLeftOut: () => false,
    onlyAllowed: true,
    key: 'one',
    masker: new Masker(Buffer.alloc(32)),
    closed: ['private/'],
    isStricter: false,
    copied: new Map(),
    isOn: true,
    status: 'found',
    seconds: 10,
    ...changes,
  });
}

export const inCopy = (scene, ...args) => scene.git('-C', join(scene.root, 'copy'), ...args);
export const objects = (scene) => inCopy(scene, 'cat-file', '--batch-all-objects', '--batch');

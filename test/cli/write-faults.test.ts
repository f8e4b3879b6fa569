import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { attempt, realFiles } from '../../src/system/files.ts';
import { saveAnswers } from '../../src/tooling/usage/answers.ts';
import { discover, unattended } from '../support/command.ts';
import { Scene } from '../support/scene.ts';
import { skills } from '../support/skills.ts';

type Fault = 'a kill' | 'a full disk';

/** After a kill nothing reaches the disk, not even a clean-up. A full disk refuses only new files. */
function failAt(scene: Scene, fault: Fault, step: number) {
  let steps = 0;
  for (const name of fault === 'a kill' ? ['makeFolder', 'create', 'rename', 'remove'] : ['create']) {
    scene.system.files[name] = (path, ...rest) => {
      if (++steps < step) return realFiles[name](path, ...rest);
      // An unsigned lock is waited for, which would slow the test.
      if (fault === 'a kill' && steps === step && name === 'create' && !path.endsWith('lock'))
        realFiles.create(path, rest[0].slice(0, rest[0].length >> 1));
      throw Object.assign(new Error(fault), { code: 'ENOSPC' });
    };
  }
  return () => {
    Object.assign(scene.system.files, realFiles);
    return steps >= step;
  };
}

interface Story {
  prepare(scene: Scene): Promise<unknown>;
  /** Resolves to what it says on standard error. */
  change(scene: Scene): Promise<string>;
  /** From the scene's root. */
  paths: string[];
  afterRecovery?(scene: Scene): Promise<void> | void;
}

const said = async (run) => (await run).stderr;
const audit = (scene) => said(discover(scene, 'scout', '--audit', 'tasks.txt', '--catalog', 'list.json'));
const logProcedure = (scene) =>
  said(discover(scene, 'scout', '--log-procedure', 'build, then tag', '--verdict', 'proposed-declined'));

const STORIES: Record<string, Story> = {
  'the workspace': {
    prepare: (scene) => unattended(scene.write({ 'a.py': '', 'b.py': '', 'c.py': '' }), '--off-limits', 'a.py'),
    change: (scene) => said(unattended(scene, '--off-limits', 'b.py')),
    paths: ['decisions.json', 'claude-settings.json', 'inventory.json', 'inventory.md'].map((name) => `out/${name}`),
    // No backup of a file that nobody edited, and no draft or lock.
    afterRecovery: (scene) =>
      expect(readdirSync(scene.workspace).filter((name) => !/^\w.*\.|^\.discover-probe/.test(name))).toEqual([]),
  },
  'CLAUDE.md': {
    prepare: async (scene) => scene.write({ ...skills({ pay: 'Pays' }), 'CLAUDE.md': '# Notes\n' }),
    change: (scene) => said(discover(scene, 'sync', '--yes')),
    paths: ['project/CLAUDE.md'],
    async afterRecovery(scene) {
      await discover(scene, 'sync', '--undo');
      expect(scene.read('CLAUDE.md', scene.project)).toBe('# Notes\n');
    },
  },
  'answers.json': {
    prepare: (scene) => saveAnswers(scene.system.files, scene.project, { first: 'kept' }),
    change: (scene) => saveAnswers(scene.system.files, scene.project, { second: 'dismissed' }).then(() => '', String),
    paths: ['project/.discover/answers.json'],
  },
  'skill-gaps.jsonl': {
    prepare: (scene) =>
      audit(scene.write({ 'tasks.txt': 'glaze a pot\n', 'list.json': [{ id: 'pay', description: 'Pays invoices' }] })),
    change: audit,
    paths: ['project/skill-gaps.jsonl'],
  },
  'automation-gaps.md': {
    prepare: logProcedure,
    change: logProcedure,
    paths: ['project/.discover/automation-gaps.md'],
  },
};

describe.each(['a kill', 'a full disk'] as const)('%s at each step of writing', (fault) => {
  test.each(Object.entries(STORIES))('leaves %s whole, and the next run recovers', async (_, story) => {
    const scene = new Scene().uninstall('git');
    const contents = () => story.paths.map((path) => attempt(() => scene.read(path, scene.root)));
    const startAfresh = async () => {
      for (const folder of [scene.workspace, scene.project]) rmSync(folder, { recursive: true, force: true });
      mkdirSync(scene.project);
      await story.prepare(scene);
    };
    await startAfresh();
    const before = contents();
    await story.change(scene);
    const after = contents();
    expect(after).not.toEqual(before);

    for (let step = 1; ; step++) {
      await startAfresh();
      const mend = failAt(scene, fault, step);
      const message = await story.change(scene);
      if (!mend()) return expect(step).toBeGreaterThan(2);
      const left = contents();
      if (fault === 'a full disk') expect([message, left]).toEqual([expect.stringContaining('disk is full'), before]);
      for (const [at, text] of left.entries()) expect([before[at], after[at]]).toContain(text);
      await story.change(scene);
      // A log that got its line just before the kill now has it twice.
      for (const [at, text] of contents().entries()) expect(text?.slice(0, after[at]?.length)).toBe(after[at]);
      await story.afterRecovery?.(scene);
    }
  });
});

test('an inventory that was edited by hand survives a kill at any step', async () => {
  for (let step = 1; ; step++) {
    const scene = new Scene({ 'a.py': '' }).uninstall('git');
    await unattended(scene);
    scene.write({ 'inventory.md': 'My notes\n' }, scene.workspace);
    const mend = failAt(scene, 'a kill', step);
    await unattended(scene);
    if (!mend()) return expect(step).toBeGreaterThan(2);
    await unattended(scene);
    const backups = join(scene.workspace, 'backups');
    expect(readdirSync(backups).map((name) => scene.read(name, backups))).toContain('My notes\n');
    expect(scene.read('.gitignore', backups)).toBe('*\n');
  }
});

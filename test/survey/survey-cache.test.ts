import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_DECISIONS } from '../../src/decisions/decisions.ts';
import { foldersUnder } from '../../src/file-index/tree.ts';
import { assess } from '../../src/inventory/assess.ts';
import { buildInventory } from '../../src/inventory/build.ts';
import { inventoryMarkdown } from '../../src/inventory/markdown/inventory.ts';
import { Surveyor } from '../../src/survey/surveyor.ts';
import { cacheFolder } from '../../src/system/cache-folder.ts';
import { findTarget } from '../../src/target/target.ts';
import { Scene } from '../support/scene.ts';

const manifest = (name, version = 1) => JSON.stringify({ name, version: `${version}.0.0`, scripts: { test: 'jest' } });
const PACKAGES = Array.from({ length: 24 }, (_, at) => `packages/p${at}`);

/** A monorepo with a long history, on a file system whose clock moves only when the test says so. */
class Project {
  scene = new Scene();
  time = 1e12;
  changedAt = new Map();
  excluded = [];
  opened = [];
  logs = [];

  constructor() {
    const { scene } = this;
    for (const [at, folder] of PACKAGES.entries())
      scene.write({ [`${folder}/package.json`]: manifest(`part-${at}`), [`${folder}/index.js`]: 'export {};\n' });
    scene.write({
      'settings.gradle': "include 'app'\n",
      'gradle.properties': 'version=1.0\n',
      'app/build.gradle': "plugins { id 'java' }\n",
    });
    scene.git('init', '-b', 'main');
    const commit = (at) =>
      `commit refs/heads/main\ncommitter Dev ${at % 7} <${at % 7}@example.test> ${1.6e9 + at * 9000} +0000\ndata 0\n\n`;
    const input = Array.from({ length: 2010 }, (_, at) => commit(at)).join('');
    execFileSync('git', ['fast-import', '--quiet'], { cwd: scene.project, env: scene.env, input });
    this.time += 60_000;
  }

  /** Enough tracked files for the whole scan to be kept. */
  enlarge() {
    this.scene.write(Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`data/${at}.dat`, ''])));
    this.scene.git('add', '.');
    return this;
  }

  edit(path, content) {
    this.scene.write({ [path]: content });
    this.changedAt.set(join(this.scene.project, path), this.time);
  }

  async survey(build) {
    const { system, project } = this.scene;
    [this.opened, this.logs, this.reads] = [[], [], 0];
    const stat = (path) => {
      const [stats, time] = [system.files.stat(path), this.changedAt.get(resolve(path)) ?? 1e12];
      return stats && Object.assign(stats, { mtimeMs: time, ctimeMs: time });
    };
    const read = (path, most, offset) => {
      this.reads++;
      if (most > 2 ** 20) this.opened.push(path);
      return system.files.read(path, most, offset);
    };
    const run = (name, args, options) => {
      if (args.includes('log')) this.logs.push(args.at(-2));
      return system.programs.run(name, args, options);
    };
    const [files, programs] = [
      { ...system.files, stat, read },
      { ...system.programs, run },
    ];
    const timed = { ...system, files, programs, build, now: () => new Date(this.time) };
    const surveyor = new Surveyor(timed, findTarget(files, project), [join(project, 'inventory.md')], project);
    const limits = { globs: [], ports: [], services: [], urls: [], addedFolders: [], readsHistory: true };
    await surveyor.scanFiles({ paths: [...this.excluded], ...limits });
    const [{ root, findings, ...rest }] = surveyor.survey.trees;
    const index = foldersUnder(root).flatMap(({ path, files }) => files.map(({ folder, ...file }) => [path, file]));
    const folders = foldersUnder(root).map(({ parent, files, folders, ...folder }) => folder);
    const markdown = inventoryMarkdown(buildInventory(assess(surveyor.survey, NO_DECISIONS)));
    return { ...rest, markdown, findings: { ...findings }, index, folders, history: surveyor.survey.history };
  }

  async expectSameAsUncached() {
    expect(await this.survey('one')).toStrictEqual(await this.survey(undefined));
  }

  entries() {
    const folder = join(cacheFolder(this.scene.system), 'surveys');
    return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  }

  keptText() {
    return this.entries()
      .map((path) => readFileSync(path, 'latin1'))
      .join();
  }
}

const folderOf = (at) => PACKAGES[at % 4];
const CHANGES = {
  sameSizeEdit: (project, at) => project.edit(`${folderOf(0)}/package.json`, manifest('part-0', at)),
  neighbourEdit: (project, at) => project.edit('gradle.properties', `version=${at}.0\n`),
  sourceEdit: (project, at) => project.edit(`${folderOf(at)}/index.js`, at % 2 ? '// @generated\n' : 'run();\n'),
  lockFile: (project, at) => project.edit(`${folderOf(at)}/yarn.lock`, ''),
  brokenManifest: (project, at) => project.edit(`${folderOf(at)}/package.json`, '{'),
  rename({ scene }, at) {
    const [from, to] = [join(scene.project, folderOf(at)), join(scene.project, `packages/moved${at}`)];
    if (existsSync(from) && !existsSync(to)) renameSync(from, to);
  },
  commit: ({ scene }, at) => scene.commit(`Dev ${at} <${at}@example.test>`),
  reset: ({ scene }) => scene.git('reset', '--soft', 'HEAD~1'),
  mailmap: (project, at) => project.edit('.mailmap', `Dev 0 <${at}@example.test>\n`),
  exclude: (project, at) => project.excluded.push(at > 7 ? 'gradle.properties' : `${folderOf(at)}/`),
  excludeFile: (project, at) => project.excluded.push(`${folderOf(at)}/index.js`),
  ignore: (project, at) => project.edit('.gitignore', `p${at % 4}\n`),
  untrack: ({ scene }, at) => scene.git('rm', '-rf', '--cached', '--ignore-unmatch', folderOf(at)),
  nothing() {},
  allow: (project) => project.excluded.pop(),
};

test('after any changes, a survey finds what it would with no cache', { timeout: 120_000 }, async () => {
  const change = fc.tuple(fc.constantFrom(...Object.keys(CHANGES)), fc.integer({ min: 1, max: 9 }), fc.boolean());
  const property = fc.asyncProperty(fc.array(change, { minLength: 10, maxLength: 10 }), async (changes) => {
    const project = new Project().enlarge();
    await project.survey('one');
    for (const [kind, at, timePasses] of changes) {
      CHANGES[kind](project, at);
      if (timePasses) project.time += 60_000;
      const uncached = await project.survey(undefined);
      for (const _ of ['changed', 'quiet', 'recorded', 'reused'])
        expect(await project.survey('one')).toStrictEqual(uncached);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 2, endOnFailure: true });
});

test('a rerun after an edit and a commit parses no manifest and lists only the new commit', async () => {
  const project = new Project();
  await project.survey('one');
  expect([project.opened.length > 20, project.logs]).toEqual([true, ['HEAD']]);
  project.edit('packages/p1/index.js', 'run();\n');
  project.scene.commit('Dev New <new@example.test>');
  const { history } = await project.survey('one');
  expect([project.opened, project.logs]).toEqual([[], [expect.stringContaining('..')]]);
  expect(history.versionControl).toMatchObject({ commits: 2011, contributors: 8 });
  await project.survey('two');
  expect([project.opened.length > 20, project.logs, project.entries().length]).toEqual([true, ['HEAD'], 2]);
});

test('a rerun reads no file though our output changed, names nothing off-limits, and sees the next edit', async () => {
  const project = new Project().enlarge();
  project.excluded.push('packages/p23/', 'packages/p1/index.js');
  await project.survey('one');
  const scanned = await project.survey('one');
  project.edit('inventory.md', '# Inventory\n');
  expect(await project.survey('one')).toStrictEqual(scanned);
  expect(project.reads).toBe(0);
  expect(project.keptText()).not.toMatch(/part-23|packages\/p23/);
  CHANGES.sameSizeEdit(project, 2);
  project.time += 60_000;
  await project.expectSameAsUncached();
  for (const _ of ['quiet', 'recorded', 'reused']) await project.survey('one');
  expect(project.reads).toBe(0);
});

test('two edits of one size within one tick of the clock are both seen', async () => {
  const project = new Project();
  for (const version of [2, 3]) {
    CHANGES.sameSizeEdit(project, version);
    expect((await project.survey('one')).findings.manifests).toContainEqual(
      expect.objectContaining({ name: 'part-0', version: `${version}.0.0` }),
    );
  }
});

test('a replaced commit, a graft and a mail map named in the config each change the figures', async () => {
  const project = new Project();
  const { scene } = project;
  await project.survey('one');
  const tip = scene.git('rev-parse', 'HEAD~5').trim();
  scene.git('replace', '--graft', tip);
  await project.expectSameAsUncached();
  scene.git('replace', '-d', tip);
  await project.survey('one');
  scene.write({ '.git/info/grafts': `${tip}\n` });
  await project.expectSameAsUncached();
  rmSync(join(scene.project, '.git/info/grafts'));
  await project.survey('one');
  scene
    .write({ names: 'Dev 0 <1@example.test>\n' }, scene.home)
    .git('config', 'mailmap.file', join(scene.home, 'names'));
  await project.expectSameAsUncached();
});

test('the commits of an older branch are counted once when it is merged', async () => {
  const project = new Project();
  const { scene } = project;
  await project.survey('one');
  const side = scene.git('commit-tree', '-p', 'HEAD~9', '-m', 'side', 'HEAD^{tree}').trim();
  const merge = scene.git('commit-tree', '-p', 'HEAD', '-p', side, '-m', 'merge', 'HEAD^{tree}').trim();
  scene.git('reset', '--soft', merge);
  expect((await project.survey('one')).history.versionControl).toMatchObject({ commits: 2012, contributors: 8 });
});

test('the cache holds no author, no secret, and nothing of what has become off-limits', async () => {
  const project = new Project();
  await project.survey('one');
  expect(project.keptText()).toContain('part-23');
  expect(project.keptText()).not.toMatch(/dev \d/i);
  project.excluded.push('packages/p23/');
  await project.survey('one');
  expect(project.keptText()).not.toMatch(/part-23|packages\/p23/);
  const token = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hJ3kL6'].join('_');
  project.edit('packages/p2/package.json', JSON.stringify({ name: 'two', scripts: { build: `TOKEN=${token} make` } }));
  project.time += 60_000;
  await project.survey('one');
  expect(project.keptText()).not.toContain(token);
});

test('a damaged cache, or one that cannot be written, changes no answer', async () => {
  const project = new Project();
  await project.survey('one');
  for (const path of project.entries())
    writeFileSync(path, readFileSync(path, 'latin1').replace('part-1', 'part-X').slice(0, -1), 'latin1');
  await project.expectSameAsUncached();
  const folder = cacheFolder(project.scene.system);
  rmSync(folder, { recursive: true });
  writeFileSync(folder, '');
  await project.expectSameAsUncached();
});

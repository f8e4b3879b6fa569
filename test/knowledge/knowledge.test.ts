import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_IN, rowsOf } from '../../src/knowledge/knowledge.ts';
import { spellings } from '../../src/knowledge/names.ts';
import { emptyFiles, scanScene } from '../support/scan.ts';
import { REPOSITORY, Scene } from '../support/scene.ts';

const TOOLS = rowsOf(BUILT_IN, 'tools');

function samplesOf({ files = [], sample, inFolder, keys }) {
  const plain = inFolder || keys ? [] : files.flatMap(spellings).filter((name) => !/[!*?[]/.test(name));
  return [...plain, ...(sample ? [sample] : [])].map((one) => (typeof one === 'string' ? [one, ''] : one));
}

test('every folder is a pack, in alphabetical order and under a name of its own', () => {
  const folders = ['ecosystems', 'topics'].flatMap((kind) =>
    readdirSync(join(REPOSITORY, 'src/knowledge', kind))
      .filter((name) => name !== 'list.ts')
      .sort(),
  );
  expect(Object.keys(BUILT_IN)).toEqual(folders);
});

test('every tool with files has a sample, and can be written as JSON', () => {
  expect(TOOLS.filter((tool) => tool.files?.length && samplesOf(tool).length === 0)).toEqual([]);
  expect(JSON.parse(JSON.stringify(TOOLS))).toEqual(TOOLS);
});

test.each(Object.keys(BUILT_IN).filter((id) => BUILT_IN[id].tools))(
  '%s: each tool is found by its samples',
  async (id) => {
    const samples = BUILT_IN[id].tools.flatMap((tool) => samplesOf(tool).map(([path, text]) => ({ tool, path, text })));
    // Each lies in a folder of its own, lest two differ only in case.
    const placed = samples.map((one, at) => ({ ...one, path: one.tool.inFolder ? one.path : `p${at}/${one.path}` }));
    const { findings } = await scanScene(new Scene(Object.fromEntries(placed.map(({ path, text }) => [path, text]))));
    expect(Object.fromEntries(findings.config.map(({ path, purpose }) => [path, purpose]))).toEqual(
      Object.fromEntries(placed.map(({ path, tool }) => [path, tool.label ?? tool.name])),
    );
  },
);

test('a scan that is handed more tools finds them, whatever their names look like', async () => {
  const tools = [{ name: 'glaze', category: 'lint', files: ['.glazerc*', '*.glaze', '*kilnrc', '9lives.toml'] }];
  const wanted = ['.glazercx', '9lives.toml', 'a.glaze', 'mykilnrc'];
  const scene = new Scene(emptyFiles([...wanted, 'glaze.txt', 'mykilnrc.txt']));
  expect((await scanScene(scene)).findings.config).toEqual([]);
  expect((await scanScene(scene, { knowledge: { ...BUILT_IN, team: { tools } } })).findings.config).toEqual(
    wanted.map((path) => ({ path, category: 'lint', purpose: 'glaze' })),
  );
});

import { existsSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAKERS } from '../../src/workspace/derived/makers.ts';
import { asar } from '../support/archives.ts';
import { discover, surveyed } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const SOURCES = {
  '../src/cli.ts': 'export const original = 1;\n',
  'webpack://quill/./src/private/key.ts': 'hidden\n',
  '../../../../outside.ts': '1\n',
  '../node_modules/left/index.js': 'theirs\n',
  '../.env': 'A=1\n',
};
const packaged = () =>
  new Scene({
    'package.json': { name: 'quill', version: '2.1.0' },
    'dist/cli.js': 'function a(b){return b+1}'.repeat(100),
    'dist/cli.js.map': {
      version: 3,
      sources: Object.keys(SOURCES),
      sourcesContent: Object.values(SOURCES),
      mappings: '',
    },
  });
const make = async (scene, what) =>
  JSON.parse((await discover(scene, 'make', what, '--workspace', scene.workspace, '--json')).stdout);

function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter(
    (it) => it.isFile() && !/^\.(made|git)/.test(it.name),
  );
  return entries.map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll('\\', '/')).sort();
}

test('what is made becomes the input of its row, its packet and the copy', async () => {
  const scene = packaged();
  expect((await surveyed(scene, '--off-limits', 'src/private/')).gaps.map(({ id }) => id)).toContain(
    'derived-not-made',
  );
  await make(scene, 'derived');
  const own = ['beautified/dist/cli.js', 'sources/outside.ts', 'sources/src/cli.ts'];
  expect(filesIn(join(scene.workspace, 'derived'))).toEqual([...own, 'third-party/node_modules/left/index.js']);
  expect(scene.read('derived/beautified/dist/cli.js')).toMatch(/^function a\(b\) \{\n {2}return b \+ 1\n/);
  const { dispatch, gaps } = JSON.parse(scene.read('inventory.json'));
  expect(dispatch.map(({ id }) => id)).toEqual(['source-structured']);
  expect(gaps.map(({ id }) => id)).not.toContain('derived-not-made');
  expect((await make(scene, 'packets')).packets[0].paths).toEqual([
    expect.stringMatching(/outside\.ts$/),
    expect.stringMatching(/cli\.ts$/),
  ]);
  const { path } = await make(scene, 'copy');
  expect(filesIn(join(path, '_derived'))).toEqual(own);
  expect(scene.read('.discover/inventory.md', path)).toContain('`_derived/sources/`');
});

test('packets hold a bundle once: recovered, or else beautified', async () => {
  const scene = packaged();
  const rows = () => JSON.parse(scene.read('inventory.json')).dispatch.map(({ id }) => id);
  const sent = async () =>
    (await make(scene, 'packets')).packets.flatMap(({ paths }) => paths).filter((path) => /cli\./.test(path));
  await surveyed(scene);
  expect(await sent()).toEqual([expect.stringMatching(/sources\/src\/cli\.ts$/)]);
  expect(rows()).toEqual(['source-structured']);
  await surveyed(scene, '--off-limits', 'dist/cli.js.map');
  expect(await sent()).toEqual([expect.stringMatching(/beautified\/dist\/cli\.js$/)]);
  expect(rows()).toEqual(['derived-beautified']);
});

test('it goes once its source is off-limits or has changed', async () => {
  const scene = packaged();
  await surveyed(scene);
  await make(scene, 'derived');
  const { path } = await make(scene, 'copy');
  await surveyed(scene, '--off-limits', 'dist/cli.js.map');
  await make(scene, 'copy');
  expect([filesIn(join(scene.workspace, 'derived')), filesIn(join(path, '_derived'))]).toEqual([
    ['beautified/dist/cli.js'],
    ['beautified/dist/cli.js'],
  ]);
  await surveyed(scene.write({ 'dist/cli.js': 'function b(c){return c}'.repeat(100) }));
  expect(filesIn(join(scene.workspace, 'derived'))).toEqual([]);
});

const mapped = (sources, more = {}) =>
  packaged().write({
    'dist/cli.js.map': {
      version: 3,
      sections: [{ map: { sources: Object.keys(sources), sourcesContent: Object.values(sources), mappings: '' } }],
    },
    ...more,
  });
const recovered = (scene) =>
  Object.fromEntries(
    filesIn(join(scene.workspace, 'derived/sources')).map((path) => [path, scene.read(`derived/sources/${path}`)]),
  );

test('sources get their real names, whatever clashes', async () => {
  const stub = "export * from './App.vue?vue&type=script'";
  const scene = mapped({
    'webpack:///./src/App.vue': stub,
    'webpack:///./src/App.vue?1f2e': 'real',
    'webpack:///./src/cart': 'file',
    'webpack:///./src/cart/total.js': 'total',
    '../src/my%20page.js': 'encoded',
    '..\\src\\c#\\100%.js': 'literal',
    'C:\\work\\src\\win.js': 'drive',
    'webpack:///./node_modules/css-loader/index.js?a=1!./src/look.css': 'loaded',
  });
  await surveyed(scene);
  await make(scene, 'derived');
  expect(recovered(scene)).toEqual({
    'src/App.vue': 'real',
    'src/App~2.vue': stub,
    'src/cart~2': 'file',
    'src/cart/total.js': 'total',
    'src/my page.js': 'encoded',
    'src/c#/100%.js': 'literal',
    'src/win.js': 'drive',
    'src/look.css': 'loaded',
  });
});

test.each(['before', 'after'])('a shortened name hides nothing from an exclusion made %s', async (when) => {
  const scene = mapped(
    { 'webpack:///Price.vue': 'closed', 'webpack:///private/b.js': 'closed', 'webpack:///./index.js': 'open' },
    { 'src/private/deep/Price.vue': 'closed since', 'src/private/index.js': 'another' },
  );
  await surveyed(scene, ...(when === 'before' ? ['--off-limits', 'src/private/'] : []));
  const { skipped } = await make(scene, 'derived');
  expect(skipped.some(({ reason }) => reason.startsWith('2 sources left out'))).toBe(when === 'before');
  await surveyed(scene, '--off-limits', 'src/private/');
  expect(recovered(scene)).toEqual({ 'index.js': 'open' });
});

test('what 0.1.0 recovered still counts', async () => {
  const scene = packaged();
  await surveyed(scene);
  const { size, mtimeMs } = statSync(join(JSON.parse(scene.read('inventory.json')).target.path, 'dist/cli.js.map'));
  const files = [{ place: 'sources/src/a%20b.ts', bytes: 2, original: 'src/a%20b.ts' }];
  const made = [{ kind: 'source-map', from: 'dist/cli.js.map', stamp: `${size} ${mtimeMs}`, files }];
  scene.write(
    { 'derived/.made.json': { formatVersion: 1, made }, 'derived/sources/src/a%20b.ts': '1\n' },
    scene.workspace,
  );
  expect((await surveyed(scene)).dispatch).toMatchObject([{ id: 'source-structured', files: 1 }]);
  expect(recovered(scene)).toEqual({ 'src/a%20b.ts': '1\n' });
});

test("the target's files show where a map with absolute paths was built", async () => {
  const scene = mapped(
    { 'file:///ci/quill/app/main.js': 'here', 'file:///ci/quill/app/lost.js': 'lost' },
    { 'app/main.js': 'here, and newer' },
  );
  await surveyed(scene);
  await make(scene, 'derived');
  expect(recovered(scene)).toEqual({ 'app/lost.js': 'lost' });
});

test('an asar is unpacked, and for a jar the command is given', async () => {
  const scene = new Scene({
    'app.asar': asar({ 'main.js': 'start()\n', 'node_modules/a/b.js': '1', id_rsa: 'key' }),
    "it's.jar": Buffer.from('504b0304', 'hex'),
  });
  await surveyed(scene);
  expect(await make(scene, 'derived')).toMatchObject({
    made: [{ from: 'app.asar', files: 1, thirdParty: 1 }],
    skipped: [{ command: `cfr 'it'\\''s.jar' --outputdir decompiled` }],
  });
  expect(scene.read('derived/unpacked/app.asar/main.js')).toBe('start()\n');
});

test("a folder of the user's own is left alone", async () => {
  const scene = packaged();
  await surveyed(scene.write({ 'derived/mine.txt': '' }, scene.workspace));
  expect((await discover(scene, 'make', 'derived', '--workspace', scene.workspace)).status).toBe(1);
  expect(existsSync(join(scene.workspace, 'derived/mine.txt'))).toBe(true);
});

test('any files come back out of an asar as they went in', () => {
  const property = fc.property(fc.dictionary(fc.stringMatching(/^f[a-z]{1,6}\.js$/), fc.string()), (entries) => {
    const pieces = MAKERS.unpack.make('a', asar(entries));
    expect(Object.fromEntries(pieces.map(({ original, content }) => [original.slice(2), String(content)]))).toEqual({
      ...entries,
    });
  });
  fc.assert(property, { seed: 1 });
});

test('my edit of a derived file is saved before the file is made again', async () => {
  const scene = packaged();
  await surveyed(scene);
  await make(scene, 'derived');
  await make(scene, 'derived');
  expect(existsSync(join(scene.workspace, 'backups'))).toBe(false);
  scene.write({ 'derived/sources/src/cli.ts': '// My remark\n' }, scene.workspace);
  const later = new Date(Date.now() + 5000);
  utimesSync(join(scene.workspace, 'derived/sources/src/cli.ts'), later, later);
  const { stderr } = await discover(scene, 'make', 'derived', '--workspace', scene.workspace);
  const [, backup] = /cli\.ts was not as discover left it\. Its text is in (.*)/.exec(stderr) ?? [];
  expect(scene.read(backup, '')).toBe('// My remark\n');
});

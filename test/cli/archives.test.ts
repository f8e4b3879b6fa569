import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readdirSync, readFileSync, symlinkSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { realFiles } from '../../src/system/files.ts';
import { clearAbandoned, replaceFolder } from '../../src/target/fetch-cache.ts';
import { tar, tarball, zip } from '../support/archives.ts';
import { surveyed, unattended } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const holding = (scene, name, bytes) => join(scene.write({ [name]: bytes }, scene.root).root, name);
const pythonFiles = ({ languages }) => languages.find(({ name }) => name === 'Python')?.files;
const respelled = (bytes, from, to) => Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1');
const hasGnuTar = /GNU/.test(String(spawnSync('tar', ['--version']).stdout));

test('an archive is known by its bytes, whatever it or a link to it is called', async () => {
  const scene = new Scene({});
  const files = { 'shop/a.py': 'x = 1\n', 'Thumbs.db': 'x' };
  symlinkSync(holding(scene, 'shop.zip', await tarball(files)), join(scene.root, 'latest'));
  expect(readdirSync((await surveyed(scene, join(scene.root, 'latest'))).target.path)).toEqual(['a.py']);
  const other = new Scene({});
  expect(pythonFiles(await surveyed(other, holding(other, 'download', zip(files))))).toBe(1);
});

test('names come out as they were written, in the old code page and in Latin-1', async () => {
  const scene = new Scene({});
  const dos = respelled(zip({ 'gr@n.py': '1', 'caf#.py': '2' }), 'gr@n', 'gr\x81n');
  const { target } = await surveyed(scene, holding(scene, 'a.zip', respelled(dos, 'caf#', 'caf\xe9')));
  expect(readdirSync(target.path).map((name) => name.normalize())).toEqual(['café.py', 'grün.py']);
  const other = new Scene({});
  const pax = respelled(await tar({ 'café.py': '1' }), 'path=caf\xc3\xa9', 'path=caf\xe9s');
  expect(readdirSync((await surveyed(other, holding(other, 'a.tar', pax))).target.path)).toEqual(['cafés.py']);
});

test('two entries that come out as one file are named', async () => {
  const scene = new Scene({});
  const { stderr } = await unattended(scene, holding(scene, 'a.tar', await tar({ 'a/b.py': '1', 'a\\b.py': '2' })));
  expect(stderr).toContain('come out as a/b.py');
});

test.each([
  ['checksum is wrong, at "a.py"', async () => respelled(zip({ 'a.py': 'price = 1' }), 'price = 1', 'price = 9')],
  ['cut short, after "a.py"', async () => (await tar({ 'a.py': '1', 'b.py': '2' })).subarray(0, 1024)],
  ['more than 200 deep', () => tar({ [`${'d/'.repeat(300)}a.py`]: '1' })],
])('an archive is refused: %s', async (message, make) => {
  const scene = new Scene({});
  const result = await unattended(scene, holding(scene, 'a.zip', await make()));
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});

test.runIf(hasGnuTar).each(['gnu', 'pax'])('a file with many holes in a %s tar is whole or named', async (form) => {
  const scene = new Scene({ 'z.py': 'x = 1\n' });
  const handle = openSync(join(scene.project, 'data.db'), 'w');
  for (let piece = 0; piece < 40; piece++) writeSync(handle, 'x'.repeat(4096), piece * 2 ** 16);
  closeSync(handle);
  const path = join(scene.root, 'a.tar');
  execFileSync('tar', ['--sparse', `--format=${form}`, '-cf', path, 'data.db', 'z.py'], { cwd: scene.project });
  const { target } = await surveyed(scene, path);
  expect(readFileSync(join(target.path, 'z.py'), 'utf8')).toBe('x = 1\n');
  const { stderr } = await unattended(scene, path);
  expect(readdirSync(target.path).includes('data.db')).toBe(!/Left out.*data\.db/.test(stderr));
});

test('exclusions hold when the next release is laid out differently', async () => {
  const scene = new Scene({});
  const release = async (version, top, more = {}) => {
    const files = { 'src/a.py': '1', 'src/private/b.py': '2', 'lib/c.key.py': '3' };
    const entries = Object.fromEntries(Object.entries(files).map(([path, text]) => [top + path, text]));
    return holding(scene, `shop-${version}.tgz`, await tarball({ ...entries, ...more }));
  };
  const exclusions = ['--off-limits', 'shop-1.0/src/private/', '--off-limits', 'shop-1.0/lib/*.key.py'];
  const readme = { 'README.md': 'Shop' };
  expect(pythonFiles(await surveyed(scene, await release('1.0', 'shop-1.0/', readme), ...exclusions))).toBe(1);
  expect(pythonFiles(await surveyed(scene, await release('2.0', 'shop-2.0/')))).toBe(1);
  expect(pythonFiles(await surveyed(scene, await release('3.0', 'dist/shop/', readme)))).toBe(1);
});

test('of two runs that bring the same, the second leaves the first one its folder', async () => {
  const cache = join(new Scene({}).root, 'targets');
  const bring = (date) =>
    replaceFolder(realFiles, join(cache, 'id', 'shop'), async (scratch) => {
      clearAbandoned(realFiles, cache);
      mkdirSync(join(scratch, 'root'));
      return { root: join(scratch, 'root'), stamp: { key: 'same', date, isPackage: false, notices: [] } };
    });
  expect((await Promise.all([bring('first'), bring('second')])).map(({ date }) => date)).toEqual(['first', 'first']);
  expect(readdirSync(cache)).toEqual(['id']);
});

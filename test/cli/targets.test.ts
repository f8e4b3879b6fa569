import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ARCHIVE_LIMITS } from '../../src/target/unpack.ts';
import { tar, tarball, zip } from '../support/archives.ts';
import { discover, surveyed, unattended } from '../support/command.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';

const counts = ({ languages }) => Object.fromEntries(languages.map(({ name, files }) => [name, files]));
const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory());
const namesUnder = (folder) =>
  filesUnder(folder)
    .map(({ name }) => name)
    .sort();
const holding = (scene, name, bytes) => join(scene.write({ [name]: bytes }, scene.root).root, name);

describe('a git URL', () => {
  function remote() {
    const scene = new Scene({ 'a.go': 'package a\n', 'private/b.py': 'x = 1\n' }).commit();
    return { scene, url: pathToFileURL(scene.project).href };
  }

  test('is fetched again on each run, and its decisions hold for every ref', async () => {
    const { scene, url } = remote();
    scene.git('tag', '-a', 'v1', '-m', 'first');
    expect((await surveyed(scene, url, '--off-limits', 'private/')).target).toMatchObject({
      origin: url,
      name: 'project',
    });
    scene.write({ 'c.go': 'package a\n' }).commit();
    expect(counts(await surveyed(scene, url))).toEqual({ Go: 2 });
    expect(counts(await surveyed(scene, `${url}#v1`))).toEqual({ Go: 1 });
    expect((await discover(scene, 'make', 'packets', '--workspace', scene.workspace)).status).toBe(0);
    expect(await unattended(scene, `${url}#v9`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no branch, tag or commit "v9"'),
    });
  });

  test('that cannot be reached gives the last copy, and the inventory says so', async () => {
    const { scene, url } = remote();
    await surveyed(scene, url);
    renameSync(join(scene.project, '.git'), join(scene.root, 'away'));
    expect((await surveyed(scene, url)).notices).toEqual([expect.stringContaining('the last copy, of 2026-01-15')]);
  });

  test('runs no filter that the repository picks, and keeps no link that leads outside', async () => {
    needs('shell');
    const { scene, url } = remote();
    symlinkSync(scene.home, join(scene.project, 'out'));
    scene.write({ '.gitattributes': '* filter=mark\n' }).commit();
    scene.write({ '.gitconfig': `[filter "mark"]\nsmudge = touch ${scene.root}/ran\n` }, scene.home);
    const { target } = await surveyed(scene, url);
    expect([existsSync(join(scene.root, 'ran')), existsSync(join(target.path, 'out'))]).toEqual([false, false]);
  });

  test('sends the password that it holds, and stores it nowhere', async () => {
    const { scene } = remote();
    scene.git('update-server-info');
    scene.write({ '.gitconfig': '[credential]\nhelper = store\n' }, scene.home);
    const { port } = await scene.serve(({ url, headers }, response) => {
      const path = join(scene.project, '.git', url.replace(/^\/kiln\.git|\?.*/g, ''));
      if (headers.authorization !== `Basic ${btoa('ada:made-up-pw')}`)
        response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
      else if (existsSync(path)) response.end(readFileSync(path));
      else response.writeHead(404).end();
    });
    const refused = await unattended(scene, `http://127.0.0.1:${port}/kiln.git`);
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('it wants a login') });
    const { stdout, stderr, status } = await unattended(scene, `http://ada:made-up-pw@127.0.0.1:${port}/kiln.git`);
    const written = filesUnder(scene.root).map(({ parentPath, name }) =>
      readFileSync(join(parentPath, name), 'latin1'),
    );
    expect(status).toBe(0);
    expect([stdout, stderr, ...written].join()).not.toContain('made-up-pw');
  });

  test('can be added, and what is off-limits in it is saved without this machine’s cache', async () => {
    const { scene, url } = remote();
    const target = join(scene.write({ 'app/main.rb': 'puts 1\n' }, scene.root).root, 'app');
    const [{ item, origin }] = (await surveyed(scene, target, '--add', url)).additions;
    expect(origin).toBe(url);
    await surveyed(scene, target, '--off-limits', `${item}private`);
    expect(scene.read('decisions.json')).toMatch(/"~fetched\/\w+\/project\/private\/"/);
    scene.env.XDG_CACHE_HOME = join(scene.root, 'teammate');
    expect(counts(await surveyed(scene, target))).toEqual({ Go: 1, Ruby: 1 });
  });

  test('in a workspace that came with the target is not fetched unasked', async () => {
    const { scene, url } = remote();
    scene.write({
      'workspace/decisions.json': { formatVersion: 1, target: '..', additions: [{ kind: 'origin', item: url }] },
    });
    expect((await discover(scene, '--yes')).stderr).toContain('only adding it again is consent');
    expect(namesUnder(scene.home)).toEqual([]);
  });
});

describe('an archive', () => {
  const SHOP = { 'shop-1.0/go.mod': 'module example.test/shop\n', 'shop-1.0/a.go': 'package shop\n' };

  test.each([
    ['shop.zip', () => zip({ ...SHOP, '__MACOSX/shop-1.0/._a.go': 'x' })],
    ['shop.tar', () => tar(SHOP)],
    ['SHOP.TGZ', () => tarball(SHOP)],
  ])('%s is unpacked, and its one top folder stepped into', async (name, make) => {
    const scene = new Scene();
    // A home folder under git lends it no history.
    scene.git('init', scene.home);
    const { config, versionControl } = await surveyed(scene, holding(scene, name, await make()));
    expect([config.map(({ path }) => path), versionControl]).toEqual([['go.mod'], null]);
  });

  test('that takes a program names it when it is missing, and uses it when it is there', async () => {
    const scene = new Scene();
    const path = holding(scene, 'shop.tar.xz', Buffer.concat([Buffer.from('fd377a585a00', 'hex'), await tar(SHOP)]));
    expect(await unattended(scene, path)).toMatchObject({ status: 1, stderr: expect.stringContaining('takes xz') });
    expect(counts(await surveyed(scene.program('xz', 'tail -c +7 "$2"'), path))).toEqual({ Go: 1 });
  });

  test('keeps no entry or link that leads outside', async () => {
    needs('shell');
    const scene = new Scene();
    const entries = {
      'a.py': 'x = 1\n',
      '../stray.py': '',
      up: { linkname: '..' },
      home: { linkname: scene.home },
      'home/planted.py': '',
      here: { linkname: '.' },
      round: { linkname: 'here/..' },
      hard: { type: 'link', linkname: '../../x' },
      'same.py': { linkname: 'a.py' },
      '.git': `gitdir: ${scene.project}`,
    };
    const { target, notices } = await surveyed(scene, holding(scene, 'odd.tgz', await tarball(entries)));
    expect(readdirSync(target.path).sort()).toEqual(['a.py', 'here', 'home', 'same.py']);
    expect([existsSync(join(scene.home, 'planted.py')), notices]).toEqual([
      false,
      [expect.stringContaining('5 entries or links')],
    ]);
  });

  test.each([
    ['cut.tgz', async () => (await tarball(SHOP)).subarray(0, 80)],
    ['cut.tar', async () => (await tar(SHOP)).subarray(0, 520)],
    ['page.zip', () => '<html>Sign in</html>'],
    ['empty.tar.gz', () => ''],
  ])('%s is refused by name, and leaves nothing behind', async (name, make) => {
    const scene = new Scene();
    expect(await unattended(scene, holding(scene, name, await make()))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`Cannot unpack ${name}`),
    });
    expect([namesUnder(scene.home), existsSync(scene.workspace)]).toEqual([[], false]);
  });

  test.each([
    [{ entries: 1 }, 'more than 1 entries'],
    [{ bytes: 20 }, 'unpacks to more than'],
  ])('past the limit %j is refused', async (limit, message) => {
    const usual = { ...ARCHIVE_LIMITS };
    Object.assign(ARCHIVE_LIMITS, limit);
    onTestFinished(() => void Object.assign(ARCHIVE_LIMITS, usual));
    const scene = new Scene();
    expect((await unattended(scene, holding(scene, 'shop.zip', zip(SHOP)))).stderr).toContain(message);
  });

  test('of a Debian package has its name, program and compressed manual', async () => {
    const control = await tar({ './control': 'Package: kiln\nVersion: 1.2-3\nDescription: fires clay\n at length\n' });
    const data = await tar({
      './usr/bin/kiln': Buffer.concat([Buffer.from('7f454c46020101', 'hex'), Buffer.alloc(9), Buffer.of(2, 0)]),
      './usr/share/man/man1/kiln.1.gz': gzipSync('.TH KILN 1\n'),
      './usr/share/doc/kiln/changelog.Debian.gz': gzipSync('kiln (1.2-3)\n'),
    });
    const scene = new Scene({ '--ctrl-tarfile': control, '--fsys-tarfile': data });
    scene.program('dpkg-deb', `cat "${scene.project}/$1"`);
    const { target, docs, dispatch } = await surveyed(
      scene,
      holding(scene, 'kiln_1.2-3_amd64.deb', '!<arch>\ndebian-binary'),
    );
    expect(target).toMatchObject({ name: 'kiln', version: '1.2-3', programs: ['kiln'], description: 'fires clay' });
    expect(docs.map(({ type }) => type)).toEqual(['changelog', 'man']);
    expect(dispatch.find(({ id }) => id === 'runtime-cli').inputs).toContain('usr/bin/kiln');
  });
});

describe('a package', () => {
  const BUILT = {
    'package.json': { name: 'quill', version: '2.1.0', bin: 'dist/cli.js', scripts: { test: 'jest' } },
    'dist/cli.js': 'run()\n',
    'dist/cli.js.map': '{}',
  };

  async function onNpm(scene, tamper = (bytes) => bytes) {
    const packed = await tarball(
      Object.fromEntries(Object.entries(BUILT).map(([name, content]) => [`package/${name}`, content])),
    );
    const integrity = `sha512-${createHash('sha512').update(packed).digest('base64')}`;
    const { origin, requests } = await scene.serve(({ url }, response) => {
      const versions = { '2.1.0': { dist: { tarball: `${origin}/quill.tgz`, integrity } } };
      if (url === '/quill') response.end(JSON.stringify({ 'dist-tags': { latest: '2.1.0' }, versions }));
      else response.writeHead(url === '/quill.tgz' ? 200 : 404).end(tamper(packed));
    });
    scene.env.npm_config_registry = origin;
    return requests;
  }

  test('from npm is its built code, and nothing else is asked', async () => {
    const scene = new Scene();
    const requests = await onNpm(scene);
    const { target, dispatch, setAside, components } = await surveyed(scene, 'npm:quill', '--note', 'Kept');
    expect(target).toMatchObject({ origin: 'npm:quill', version: '2.1.0', programs: ['quill'] });
    expect([dispatch[0].id, dispatch[0].inputs, setAside, components[0].commands]).toEqual([
      'source-bundled',
      ['dist/cli.js'],
      [],
      {},
    ]);
    expect(requests).toEqual(['/quill', '/quill.tgz']);
    expect((await surveyed(scene, 'npm:quill@2.1.0')).notes).toEqual(['Kept']);
    rmSync(join(scene.home, '.cache'), { recursive: true, force: true });
    expect((await discover(scene, 'make', 'copy', '--workspace', scene.workspace)).status).toBe(0);
  });

  test('that someone unpacked is still its built code', async () => {
    expect((await surveyed(new Scene(BUILT))).availability.source.status).toBe('available');
  });

  test('is refused when it is not there, or does not match its digest', async () => {
    const scene = new Scene();
    await onNpm(scene, (bytes) => Buffer.concat([bytes, Buffer.of(0)]));
    expect(await unattended(scene, 'npm:quill@9.0.0')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no version 9.0.0 of quill'),
    });
    expect(await unattended(scene, 'npm:quill')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('does not match the sha512 digest'),
    });
    expect(namesUnder(scene.home)).toEqual([]);
  });

  test('from PyPI is named by its wheel’s metadata', async () => {
    const scene = new Scene();
    const wheel = zip({
      'kiln/__init__.py': 'x = 1\n',
      'kiln_core-2.0.dist-info/METADATA':
        'Metadata-Version: 2.1\r\nName: kiln-core\r\nVersion: 2.0\r\n\r\nName: not this\r\n',
      'kiln_core-2.0.dist-info/entry_points.txt': '[console_scripts]\nkiln = kiln:main\n',
    });
    const file = {
      filename: 'kiln_core-2.0-py3-none-any.whl',
      url: 'https://files.example.test/k.whl',
      digests: { sha256: createHash('sha256').update(wheel).digest('hex') },
    };
    const { origin } = await scene.serve(({ url }, response) =>
      response.end(url === '/k.whl' ? wheel : JSON.stringify({ info: {}, urls: [file] })),
    );
    scene.env.DISCOVER_URL_PYPI = origin;
    const { target, components } = await surveyed(scene, 'pypi:kiln-core');
    expect(target).toMatchObject({ name: 'kiln-core', version: '2.0', programs: ['kiln'] });
    expect(components).toMatchObject([{ path: './', kind: 'cli', files: 1 }]);
  });
});

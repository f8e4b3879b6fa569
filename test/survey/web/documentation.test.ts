import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countPages, readLlmsText, readSitemap } from '../../../src/survey/web/site-map.ts';
import { surveyed } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';

const pages = (count, under = '/docs') =>
  Array.from({ length: count }, (_, page) => `https://kiln.example${under}/p${page}`);
const sitemap = (addresses, kind = 'urlset') =>
  `<${kind}>${addresses.map((address) => `<url><loc>${address}</loc></url>`).join('')}</${kind}>`;

async function judged(filesAt, fallback?) {
  const scene = new Scene({ 'a.py': 'x = 1\n' });
  const { origin } = await scene.serve(({ url }, response) => {
    const body = filesAt(origin)[url] ?? fallback;
    response
      .writeHead(body === undefined ? 404 : typeof body === 'number' ? body : 200)
      .end(typeof body === 'number' ? '' : body);
  });
  const { publicInformation } = await surveyed(scene, '--web', '--add', `${origin}/docs/intro`);
  const { status, extent, count } = publicInformation.find(({ source }) => source === 'added');
  return [status, extent, count];
}

test.each([
  ['a long sitemap', () => ({ '/sitemap.xml': sitemap(pages(30)) }), ['found', 'comprehensive', 30]],
  [
    'a blog beside few docs',
    () => ({ '/sitemap.xml': sitemap([...pages(3), ...pages(40, '/blog')]) }),
    ['found', 'sparse', 3],
  ],
  [
    'llms.txt',
    () => ({
      '/docs/llms.txt': `# Kiln\n${pages(25)
        .map((page) => `- [a](${page})`)
        .join('\n')}`,
    }),
    ['found', 'comprehensive', 25],
  ],
  [
    'a packed part, named by robots.txt',
    (origin) => ({
      '/robots.txt': `Sitemap: ${origin}/all.xml`,
      '/all.xml': sitemap([`${origin}/1.gz`], 'sitemapindex'),
      '/1.gz': gzipSync(sitemap(pages(21))),
    }),
    ['found', 'comprehensive', 21],
  ],
  [
    'a sitemap of versions',
    () => ({ '/sitemap.xml': sitemap(['https://kiln.example/docs/en/latest/']) }),
    ['found', undefined, undefined],
  ],
  ['one page for every path', () => ({}), ['found', undefined, undefined]],
])('a site with %s', async (_, files, wanted) => {
  expect(await judged(files, '<!doctype html><p>Kiln</p>')).toEqual(wanted);
});

test('a dead link is absent, and a throttled site is unknown', async () => {
  expect((await judged(() => ({})))[0]).toBe('absent');
  expect((await judged(() => ({}), 429))[0]).toBe('unknown');
});

test('a declared link to this machine is listed, but not visited', async () => {
  const scene = new Scene();
  const { origin, requests } = await scene.serve({});
  scene.write({ 'package.json': { name: 'kiln', homepage: origin } });
  const { publicInformation, phases } = await surveyed(scene, '--web');
  expect(publicInformation[0]).toMatchObject({ source: 'declared', status: 'unconfirmed' });
  expect([requests, phases.web]).toEqual([[], 'partial']);
});

test('every page of a sitemap is counted once, and no text breaks the readers', () => {
  const root = new URL('https://kiln.example/docs/');
  fc.assert(
    fc.property(fc.array(fc.nat(50), { minLength: 1 }), fc.string(), (numbers, noise) => {
      const listed = readSitemap(sitemap(numbers.map((number) => `/docs/p${number}`)));
      expect(countPages(listed.pages, root)).toBe(new Set(numbers).size);
      expect(countPages(readLlmsText(`# x\n${noise}`).pages, root) ?? 0).toBeLessThanOrEqual(noise.length);
    }),
  );
});

import { expect, test } from 'vitest';
import { readmeTitle } from '../../../../src/survey/files/detectors/readme.ts';
import { scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

test('lists documentation, and no look-alike', async () => {
  const { findings } = await scanScene(new Scene().withFixture('docs'));
  expect(findings.docs).toEqual([
    { path: 'CHANGES.rst', type: 'changelog', lines: 1 },
    { path: 'FAQ.md', type: 'guide', lines: 1 },
    { path: 'README.md', type: 'readme', lines: 3, title: 'Kiln', documentationUrls: ['https://kiln.test/docs'] },
    { path: 'docs/', type: 'folder', generator: 'Sphinx' },
    { path: 'glaze/CHANGELOG.md', type: 'changelog', lines: 1 },
    { path: 'man/kiln.1', type: 'man', lines: 1 },
    { path: 'site/', type: 'generated', generator: 'MkDocs' },
    { path: 'src/wiki/README.md', type: 'readme', lines: 1 },
  ]);
});

test.each([
  ['<h1 align="center">\n<img src="a.png"> Kiln\n</h1>', 'Kiln'],
  ['====\nKiln\n====\n', 'Kiln'],
  ['= Kiln\n', 'Kiln'],
  ['```\n# a comment\n```\n# Kiln\n', 'Kiln'],
  ['![logo](a.png)\n\n## Architecture\n', undefined],
  ['# Installation\n', undefined],
])('the title of %j is %s', (text, title) => {
  expect(readmeTitle(text)).toBe(title);
});

test("finds a site's pages and a man page's source, but no template", async () => {
  const scene = new Scene({
    'site/content/start.md': '# Start',
    'kiln.1.in': '.TH KILN 1\n',
    'skeleton/README.md.erb': '# <%= name %>',
    'ios/Assets.xcassets/Launch.imageset/README.md': '# Launch',
    'CONDUCT.md': '# Be kind',
  });
  expect((await scanScene(scene)).findings.docs.map(({ path }) => path)).toEqual(['kiln.1.in', 'site/']);
});

test.each([
  ['news/news-4.0.1.md', 'news/'],
  ['docs/changelog.rst', 'docs/changelog.rst'],
  ['docs/releases/1.2.md', 'docs/releases/'],
  ['CLI_CHANGELOG.md', 'CLI_CHANGELOG.md'],
  ['docs/history.md', undefined],
  ['news/we-moved.md', undefined],
  ['db/changelog/1.0.xml', undefined],
])('with %s, the changelog is %s', async (file, changelog) => {
  const { findings } = await scanScene(new Scene({ [file]: 'Fixed the door.\n' }));
  expect(findings.docs.find(({ type }) => type === 'changelog')?.path).toBe(changelog);
});

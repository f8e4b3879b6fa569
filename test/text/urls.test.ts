import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isBeneathUrl, repositoryId, webUrl } from '../../src/text/urls.ts';

test('every spelling of a repository link gives one id', () => {
  const name = fc.stringMatching(/^[a-zA-Z][\w-]{0,8}$/).filter((text) => !/^(tree|blob)$/i.test(text));
  const property = fc.property(name, name, (owner, project) => {
    const path = `${owner}/${project}`;
    for (const link of [
      path,
      `github:${path}#main`,
      `git@github.com:${path}.git`,
      `git+ssh://git@github.com:${path}.git`,
      `scm:git:git://github.com/${path}.git`,
      `https://www.github.com/${path}/tree/main/packages/@scope/x`,
    ])
      expect(repositoryId(link), link).toBe(`github.com/${path}`.toLowerCase());
  });
  fc.assert(property, { seed: 1 });
});

test('no password reaches an id, whatever characters it holds', () => {
  const property = fc.property(fc.stringMatching(/^[\w$%{}#?:/+]{0,12}\w$/), (password) => {
    expect(repositoryId(`https://ci:${password}@git.example.test/a/b/c.git`)).toBe('git.example.test/a/b/c');
  });
  fc.assert(property, { seed: 1 });
});

test.each(['', '/srv/git/kiln', '../a/b', 'file:///srv/a/b', 'https://example.test/'])(
  '%s is no repository',
  (link) => {
    expect(repositoryId(link)).toBeUndefined();
  },
);

test('a web link loses its credentials, and other schemes are no web links', () => {
  expect(webUrl('https://me:pw@example.test/a?token=t&page=2')).toBe('https://example.test/a?page=2');
  expect(webUrl('file:///docs')).toBeUndefined();
});

test('a page lies beneath its folder, not beneath a look-alike', () => {
  expect(isBeneathUrl('http://www.example.test/docs/a', 'https://example.test/docs')).toBe(true);
  expect(isBeneathUrl('https://example.test/docs-old', 'https://example.test/docs')).toBe(false);
});

test.each([
  ['#access_token=t&expires_in=60', '#expires_in=60'],
  ['?code=t', ''],
  ['?sv=2024&sig=t#top', '?sv=2024#top'],
  ['?X-Amz-Date=1&X-Amz-Signature=t&page=2', '?page=2'],
  ['?jwt=t&session=t&pwd=t&apiKey=t&%74oken=t', ''],
  ['#/login?id_token=t&tab=1', '#/login?tab=1'],
  [';jsessionid=t?page=2', '?page=2'],
  ['?next=%2Fcb%3Ftoken%3Dt', ''],
  ['#eyJhbGciOiJIUzI1NiJ9.e30.abc', ''],
])('the token in %s is dropped', (ending, kept) => {
  expect(webUrl(`https://example.test/a${ending}`)).toBe(`https://example.test/a${kept}`);
});

test.each(['#access-tokens', '#code', '?author=me&keyword=a%20b', '?tab=readme#L1-L2', '#/guide?id=auth', '?q=a+b&'])(
  '%s is harmless, and stays as typed',
  (ending) => {
    expect(webUrl(`https://example.test/a${ending}`)).toBe(`https://example.test/a${ending}`);
  },
);

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/system/errors.ts';
import { archiveFormat, archiveOrigin, isPlainlyRepository, remoteOrigin } from '../../src/target/origin.ts';

test.each([
  ['https://ada:pw@github.com/Acme/kiln.git#v2', 'https://github.com/Acme/kiln.git#v2', 'github.com/acme/kiln'],
  ['git+https://token@github.com/acme/kiln', 'https://github.com/acme/kiln', 'github.com/acme/kiln'],
  ['git@github.com:acme/kiln.git#fix/a', 'git@github.com:acme/kiln.git#fix/a', 'github.com/acme/kiln'],
  ['ssh://git:pw@example.test:22/kiln.git', 'ssh://git@example.test:22/kiln.git', 'ssh://git@example.test:22/kiln'],
  ['file:///srv/kiln.git/', 'file:///srv/kiln.git/', 'file:///srv/kiln'],
  ['npm:@acme/kiln@1.0.0-rc.1', 'npm:@acme/kiln@1.0.0-rc.1', 'npm:@acme/kiln'],
  ['pypi:Kiln_Core==2.0', 'pypi:Kiln_Core==2.0', 'pypi:kiln-core'],
])('%s is kept as %s, and its workspace belongs to %s', (typed, text, identity) => {
  expect(remoteOrigin(typed)).toMatchObject({ text, identity });
});

test.each(['src', 'a:b', 'C:/code', 'localhost:8080', 'ftp://example.test/a', 'ext::sh -c id'])(
  '%s is no origin',
  (typed) => {
    expect(remoteOrigin(typed)).toBeUndefined();
  },
);

test.each([
  ['npm:kiln@^1', 'one exact version'],
  ['npm:../x', 'names no package'],
  ['https://example.test/a.git#--upload-pack=x', 'a branch, a tag or a commit'],
  ['https://example.test/kiln.tar.gz', 'Download it'],
])('%s is refused', (typed, message) => {
  expect(() => remoteOrigin(typed)).toThrow(message);
});

test('two versions of an archive are one origin, and a jar is none', () => {
  expect(archiveOrigin('/a/kiln-1.2.0.tgz').identity).toBe(archiveOrigin('/a/kiln-2.0.0-py3-none-any.whl').identity);
  expect(archiveFormat('/a/kiln.jar')).toBeUndefined();
});

test('only the front page of a forge, or an address that ends in .git, is plainly a repository', () => {
  const urls = [
    'https://github.com/a/b/',
    'https://x.test/b.git#v1',
    'https://github.com/a/b/wiki',
    'https://docs.test/a/b',
  ];
  expect(urls.map(isPlainlyRepository)).toEqual([true, true, false, false]);
});

test('whatever is typed, no password is kept and the folder has a plain name', () => {
  const property = fc.property(fc.constantFrom('https', 'ssh', 'git+https'), fc.string(), (scheme, rest) => {
    try {
      const { secretUrl: _, ...origin } = remoteOrigin(`${scheme}://ada:made-up-pw@example.test/${rest}`);
      expect(JSON.stringify(origin)).not.toContain('made-up-pw');
      expect(origin.name).toMatch(/^[^./\\][^/\\]*$/);
    } catch (error) {
      if (!(error instanceof UserError) || error.message.includes('made-up-pw')) throw error;
    }
  });
  fc.assert(property, { seed: 1 });
});

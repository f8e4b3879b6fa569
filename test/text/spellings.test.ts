import fc from 'fast-check';
import { expect, test } from 'vitest';
import { repositoryId, withoutCredentials } from '../../src/text/urls.ts';
import { grouped } from '../../src/text/wording.ts';

const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 7, numRuns: 200 });
const name = fc.stringMatching(/^[a-z][a-z\d-]{0,8}$/).filter((text) => !/^(tree|blob)$/.test(text));

test('every spelling of a repository has one id', () => {
  holds(fc.tuple(name, name), (parts) => {
    const path = parts.join('/');
    const links = [
      path,
      `github:${path}`,
      `git@github.com:${path}.git`,
      `git+https://me:pw@github.com/${path}/tree/v1`,
    ];
    expect(links.map(repositoryId)).toEqual(links.map(() => `github.com/${path}`));
  });
});

test('no password or token stays in a URL', () => {
  holds(fc.string({ minLength: 1 }), (text) => {
    const secret = encodeURIComponent(text);
    expect(withoutCredentials(`https://me:${secret}@example.test/a?token=${secret}&page=2`)).toBe(
      'https://example.test/a?page=2',
    );
  });
});

test('digits are grouped as Intl groups them', () => {
  holds(fc.maxSafeNat(), (count) => void expect(grouped(count)).toBe(count.toLocaleString('en-US')));
});

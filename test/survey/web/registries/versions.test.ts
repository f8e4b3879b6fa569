import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareReleases, latestStable } from '../../../../src/survey/web/registries/versions.ts';

const numbers = fc.tuple(fc.nat(12), fc.nat(12), fc.nat(120));
const byParts = (a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];

test('releases compare by their numbers, whatever surrounds them', () => {
  fc.assert(
    fc.property(numbers, numbers, fc.constantFrom('', '-rc.1', '+b-7'), (a, b, suffix) => {
      expect(Math.sign(compareReleases(`v${a.join('.')}${suffix}`, b.join('.')))).toBe(Math.sign(byParts(a, b)));
    }),
  );
});

test('the highest stable version beats every preview', () => {
  fc.assert(
    fc.property(fc.array(numbers, { minLength: 1 }), fc.array(numbers), (stable, previews) => {
      const listed = [
        ...stable.map((each) => `${each.join('.')}+b-7`),
        ...previews.map((each) => `${each.join('.')}-rc.1`),
      ];
      expect(latestStable(listed)).toBe(`${stable.toSorted(byParts).at(-1).join('.')}+b-7`);
    }),
  );
});

test('with no stable version, the highest preview is the latest', () => {
  expect(latestStable(['1.0.0-rc.10', '1.0.0-rc.9', '1.0.0-beta.11'])).toBe('1.0.0-rc.10');
  expect(latestStable([])).toBeUndefined();
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { whyPrivateModule } from '../../../../src/survey/web/registries/go-config.ts';
import { lookedUp, publishing, standIn } from './stand-ins.ts';

test.each([
  ['*.corp.example', true],
  ['other.example, git.corp.example/team/', true],
  ['git.corp.example/t?a[k-n]', true],
  ['git.corp.example/\\team', true],
  ['git.corp.example/tea', false],
  ['git.*kiln', false],
  ['corp.example', false],
  ['[,', false],
  ['', false],
])('GOPRIVATE=%s covers git.corp.example/team/kiln: %s', (GOPRIVATE, isCovered) => {
  expect(Boolean(whyPrivateModule('git.corp.example/team/kiln', { GOPRIVATE }))).toBe(isCovered);
});

test.each(['GOPRIVATE', 'GONOPROXY', 'GONOSUMDB'])(
  'a module under a saved %s is never sent, nor is a local one',
  async (variable) => {
    const { scene, requests } = await standIn('go', {});
    scene.write({ 'go-env': `GOFLAGS=-v\r\n${variable}=corp.example\r\n` }, scene.home);
    scene.env.GOENV = `${scene.home}/go-env`;
    const records = await lookedUp(scene, publishing('go', 'corp.example/kiln', 'kiln/tools'));
    expect(records.map(({ note }) => note)).toEqual([
      `${variable} marks it private`,
      'its module path names no public host',
    ]);
    expect(requests).toEqual([]);
  },
);

test('leading elements cover a module whatever else is listed, and part of an element does not', () => {
  const elements = fc.array(fc.stringMatching(/^[\w.~-]{1,6}$/), { maxLength: 4 });
  fc.assert(
    fc.property(elements, elements, fc.string(), (head, tail, noise) => {
      const prefix = ['corp.example', ...head].join('/');
      expect(whyPrivateModule([prefix, ...tail].join('/'), { GOPRIVATE: `${noise},${prefix}` })).toBeDefined();
      expect(whyPrivateModule([`${prefix}x`, ...tail].join('/'), { GOPRIVATE: prefix })).toBeUndefined();
    }),
  );
});

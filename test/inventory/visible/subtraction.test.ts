import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_DECISIONS } from '../../../src/decisions/decisions.ts';
import { scopeOf } from '../../../src/decisions/scope.ts';
import { assess } from '../../../src/inventory/assess.ts';
import { buildInventory } from '../../../src/inventory/build.ts';
import { Surveyor } from '../../../src/survey/surveyor.ts';
import { findTarget } from '../../../src/target/target.ts';
import { Scene } from '../../support/scene.ts';

test('the preview of an exclusion has the figures of a scan under it', async () => {
  const scene = new Scene().withFixture('ferry');
  const target = findTarget(scene.system.files, scene.project);
  const scan = async (decisions) => {
    const surveyor = new Surveyor(scene.system, target, [], scene.project);
    await surveyor.scanFiles(scopeOf(decisions, target));
    return surveyor.survey;
  };
  const whole = await scan(NO_DECISIONS);
  const items = [
    'src/',
    'src/fares.ts',
    'test/',
    'api/',
    'docs/',
    'tools/',
    'migrations/',
    'README.md',
    '*.py',
    '*.yaml',
  ];
  const property = fc.asyncProperty(fc.subarray(items), async (chosen) => {
    const exclusions = chosen.map((item) => ({ kind: item.includes('*') ? 'glob' : 'path', item, reason: '' }));
    const decisions = { ...NO_DECISIONS, exclusions };
    const [subtracted, scanned] = [whole, await scan(decisions)].map((survey) => {
      const { languages, tests, docs, contracts, derived, dispatch } = buildInventory(assess(survey, decisions));
      return { languages, tests, docs, contracts, derived, dispatch };
    });
    expect(subtracted).toEqual(scanned);
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

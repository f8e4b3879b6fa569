import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exclude } from '../../src/decisions/edits.ts';
import { exclusionsFor } from '../../src/decisions/items.ts';
import { surveyed } from '../support/command.ts';
import { REPOSITORY, Scene } from '../support/scene.ts';
import { sessionIn } from '../support/session.ts';

const FIXTURES = join(REPOSITORY, 'fixtures');

async function writtenBy(scene, session) {
  await session.write();
  const written = readdirSync(scene.workspace).map((name) => [name, scene.read(name)]);
  rmSync(scene.workspace, { recursive: true });
  return Object.fromEntries(written);
}

async function markedBothWays(scene, item, options = {}) {
  const late = sessionIn(scene, options);
  await late.runUnattended();
  late.decide((decisions) => exclude(decisions, ...exclusionsFor(scene.system, late.plan.target, item)));
  const afterTheScan = await writtenBy(scene, late);
  const early = sessionIn(scene, { ...options, offLimits: [{ item }] });
  await early.runUnattended();
  return [afterTheScan, await writtenBy(scene, early)];
}

test.each(readdirSync(FIXTURES).filter((name) => name !== 'formats'))(
  'any path of the fixture %s, marked after the scan, writes what marking it before would',
  async (fixture) => {
    const scene = new Scene().withFixture(fixture).uninstall('git');
    for (const path of readdirSync(scene.project, { recursive: true, encoding: 'utf8' })) {
      const [late, early] = await markedBothWays(scene, `./${path}`);
      expect(late, path).toEqual(early);
    }
  },
);

test.each(['gradle.properties', '*.gradle', 'till/counter/', '.git/', 'not-there/'])(
  'so does %s in a repository with a running server',
  async (item) => {
    const scene = new Scene().withFixture('neighbours').commit();
    scene.running({ port: (await scene.serve({})).port, folder: join(scene.project, 'till/counter') });
    const [late, early] = await markedBothWays(scene, item, { services: true });
    expect(late).toEqual(early);
  },
);

test('what another run marks meanwhile leaves no fact behind either', async () => {
  const scene = new Scene().withFixture('neighbours');
  const session = sessionIn(scene);
  await session.runUnattended();
  expect(session.assessed.inventory.target.description).toContain('hides');
  await surveyed(scene, '--off-limits', 'gradle.properties');
  await session.write();
  expect(scene.read('inventory.json')).not.toContain('hides');
});

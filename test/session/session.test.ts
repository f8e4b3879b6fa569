import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exclude, lift, rename } from '../../src/decisions/edits.ts';
import { surveyed } from '../support/command.ts';
import { Scene } from '../support/scene.ts';
import { sessionIn } from '../support/session.ts';

const PRIVATE = { kind: 'path', item: 'private/', reason: '' } as const;
const TWO_LANGUAGES = { 'a.py': 'x = 1', 'private/b.go': 'package b' };
const languagesOf = (session) => session.assessed.inventory.languages.map(({ name }) => name).sort();

async function withRegistry(contents, answers = {}) {
  const scene = new Scene(contents);
  const registry = await scene.serve(answers);
  scene.env.DISCOVER_URL_NPM = registry.origin;
  return { scene, registry };
}

test('opening sends nothing, contacts nothing and writes nothing', async () => {
  const { scene, registry } = await withRegistry({ 'package.json': { name: 'ledger' } });
  const server = await scene.serve({});
  scene.running({ port: server.port });
  const session = sessionIn(scene, { web: true, services: true });
  await session.open();
  await session.settled();
  expect(session.defaultPorts).toEqual([server.port]);
  expect([registry.requests, server.requests, existsSync(scene.workspace)]).toEqual([[], [], false]);

  await session.consent({ web: true, usage: false });
  await session.settled();
  expect(registry.requests).toContain('/ledger');
  expect(server.requests).not.toEqual([]);
});

test('a decision shows at once, is announced, and can be undone', async () => {
  const session = sessionIn(new Scene(TWO_LANGUAGES));
  await session.open();
  const announced = [];
  session.subscribe(({ decisions, canUndo }) => announced.push([decisions.exclusions.length, canUndo]));
  session.decide((decisions) => exclude(decisions, PRIVATE));
  expect([languagesOf(session), session.hasUnsavedDecisions]).toEqual([['Python'], true]);
  session.undo();
  expect([languagesOf(session), session.hasUnsavedDecisions]).toEqual([['Go', 'Python'], false]);
  expect(announced).toEqual([
    [1, true],
    [0, false],
  ]);
});

test('lifting a saved exclusion walks the folder that was never entered', async () => {
  const scene = new Scene(TWO_LANGUAGES);
  await surveyed(scene, '--off-limits', 'private/');
  const session = sessionIn(scene);
  await session.open();
  session.decide((decisions) => lift(decisions, PRIVATE));
  await session.settled();
  expect(languagesOf(session)).toEqual(['Go', 'Python']);
});

test('what was looked up for a folder is withdrawn when it is marked, and comes back with undo', async () => {
  const { scene } = await withRegistry({
    'package.json': { name: 'kiln' },
    'private/package.json': { name: 'ledger' },
  });
  const session = sessionIn(scene, { web: true });
  await session.runUnattended();
  session.decide((decisions) => exclude(decisions, PRIVATE));
  await session.write();
  expect(scene.read('inventory.md') + scene.read('inventory.json')).not.toContain('ledger');
  session.undo();
  await session.settled();
  expect(session.assessed.inventory.publicInformation).toContainEqual(
    expect.objectContaining({ name: 'ledger', status: 'absent' }),
  );
});

test('a new name is looked up only if look-ups were agreed to', async () => {
  const session = sessionIn(new Scene({ 'a.py': 'x = 1' }));
  await session.runUnattended();
  session.decide((decisions) => rename(decisions, 'Ledger'));
  await session.settled();
  expect(session.state.survey.lookUp).toBeUndefined();

  session.lookUp();
  session.decide((decisions) => rename(decisions, 'Kiln'));
  await session.settled();
  expect(session.state.survey.lookUp.asked.name).toBe('Kiln');
});

test('an abort ends a look-up that hangs, and rejects with its reason', async () => {
  const controller = new AbortController();
  const reason = new Error('no longer needed');
  const { scene } = await withRegistry({ 'package.json': { name: 'ledger' } }, () => controller.abort(reason));
  await expect(sessionIn(scene, { web: true }, controller.signal).runUnattended()).rejects.toBe(reason);
});

import { expect, test } from 'vitest';
import { KEY } from '../support/keys.ts';
import { Scene } from '../support/scene.ts';
import { wizardAt } from '../support/wizard.tsx';
import { KILN } from '../support/wizard-steps.ts';

async function withRegistry(answers = {}, contents = {}) {
  const scene = new Scene({ ...KILN, ...contents });
  const registry = await scene.serve(answers);
  scene.env.DISCOVER_URL_NPM = registry.origin;
  return { registry, wizard: await wizardAt('Consent', scene, { web: undefined }) };
}

test('nothing is looked up until Enter agrees, whatever else is pressed', async () => {
  const { registry, wizard } = await withRegistry();
  await wizard.sees('Look-ups send "kiln" to');
  await wizard.press('1', KEY.space, KEY.tab, KEY.enter, KEY.esc);
  await wizard.sees('2 Web  waiting');
  expect(registry.requests).toEqual([]);
  await wizard.choose('Continue');
  await expect.poll(() => registry.requests).toContain('/kiln');
});

test('look-ups that are switched off send nothing', async () => {
  const { registry, wizard } = await withRegistry();
  await wizard.press('j', KEY.space);
  await wizard.sees('[ ] Look it up');
  await wizard.choose('Continue');
  await wizard.sees('2 Web  skipped');
  expect(registry.requests).toEqual([]);
});

test('look-ups start off for a private package', async () => {
  const { wizard } = await withRegistry({}, { 'package.json': { name: 'kiln', private: true } });
  await wizard.lacks('[x] Look it up');
});

test('the menu keeps its place behind a dialog, so that Space toggles the row shown', async () => {
  const { wizard } = await withRegistry();
  await wizard.press('j', 'q', KEY.esc, KEY.space);
  await wizard.sees('❯ [ ] Look it up');
});

test('a port is contacted only after agreement', async () => {
  const scene = new Scene(KILN);
  const server = await scene.serve({ '/health': 'ok' });
  scene.running({ port: server.port });
  const wizard = await wizardAt('Consent', scene, { services: true });
  await wizard.sees(`[x] Contact port ${server.port}`);
  expect(server.requests).toEqual([]);
  await wizard.press(KEY.enter);
  await wizard.sees('3 Services  done');
  expect(server.requests).not.toEqual([]);
});

test('a row opens to its evidence', async () => {
  const wizard = await wizardAt('Scan');
  await wizard.press(KEY.tab, KEY.right);
  await wizard.sees(/Evidence: TypeScript.*2 files, in:.*src\//s);
  await wizard.press(KEY.esc);
  await wizard.sees('❯ TypeScript');
});

test('s skips a look-up that never answers', async () => {
  const { registry, wizard } = await withRegistry(() => {});
  await wizard.press(KEY.enter);
  await expect.poll(() => registry.requests).not.toEqual([]);
  await wizard.press('s');
  await wizard.sees('2 Web  partial');
});

test('quitting while a write waits for a phase calls the write off', async () => {
  const { wizard } = await withRegistry(() => {});
  await wizard.press(...KEY.enter.repeat(6));
  await wizard.sees('Waiting to write: Web');
  await wizard.press('q', KEY.enter);
  await expect.poll(() => wizard.endings).toEqual(['left']);
  wizard.store.getState().stop();
  await wizard.lacks('Waiting to write');
  // Saving takes the workspace's lock, so a write that had begun would be over after it.
  await wizard.store.getState().plan.workspace.saveDecisions(wizard.decisions());
  expect(() => wizard.scene.read('inventory.md')).toThrow();
});

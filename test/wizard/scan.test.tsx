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

test('a phase with nothing to show takes one line, until its number chooses it', async () => {
  const wizard = await wizardAt('Scan');
  await wizard.sees(/┘\n {2}2 Web {2}skipped.*\n {2}3 Services/);
  await wizard.press('2');
  await wizard.sees(/┏ 2 Web.*not checked/s);
  await wizard.press('1');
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
  wizard.session.stop();
  await wizard.lacks('Waiting to write');
  // Saving takes the workspace's lock, so a write that had begun would be over after it.
  await wizard.session.plan.workspace.saveDecisions(wizard.decisions());
  expect(() => wizard.scene.read('inventory.md')).toThrow();
});

test.each([
  ['one package among others', KILN],
  ['the package that named the product', { 'app.py': 'x = 1' }],
])('what was looked up for %s is withdrawn once its folder is marked', async (_, contents) => {
  const scene = new Scene(contents);
  const { origin } = await scene.serve({});
  scene.write({ 'safe/package.json': { name: 'ledger', homepage: `${origin}/ledger` } });
  scene.env.DISCOVER_URL_NPM = origin;
  const wizard = await wizardAt('Exclude', scene, { web: true });
  await expect.poll(() => wizard.store.getState().survey.phases.web).toMatch(/done|partial/);
  expect(JSON.stringify(wizard.store.getState().survey.lookUp.records)).toContain('ledger');
  await wizard.press('/', 'safe', KEY.enter, KEY.space, ...KEY.enter.repeat(3));
  await wizard.sees('What next?');
  expect(scene.read('inventory.md') + scene.read('inventory.json')).not.toContain('ledger');
});

test('every port can be read before agreeing, however many there are', async () => {
  const scene = new Scene(KILN);
  for (let port = 20_000; port < 20_300; port++) scene.running({ port });
  const wizard = await wizardAt('Consent', scene, { services: true, web: undefined });
  await wizard.sees(/1 Filesystem.*\[x\] Contact 300 ports \(its own\).*Change the name/s);
  await wizard.choose('Read all');
  await wizard.sees(/20000, .*20299\./s);
});

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { writePackets } from '../../src/hand-over/packets/packets.ts';
import { KEY } from '../support/keys.ts';
import { Scene } from '../support/scene.ts';
import { sessionIn } from '../support/session.ts';
import { wizardAt } from '../support/wizard.tsx';
import { KILN, walkTo } from '../support/wizard-steps.ts';

test('a folder is completed, scanned at once, and can be removed', async () => {
  const scene = new Scene(KILN);
  scene.write({ 'glazes/mix.go': 'package mix\n' }, scene.root);
  const wizard = await wizardAt('Add', scene);
  await wizard.choose('Another folder');
  await wizard.press('../gl', KEY.tab);
  await wizard.sees('../glazes/▏');
  await wizard.press(KEY.enter);
  await wizard.sees(/glazes\/ +1 file/);
  await wizard.press(KEY.tab, 'd');
  await wizard.lacks('Added (1)');
  expect(wizard.decisions().additions).toEqual([]);
});

test('a missing folder is explained, and the text is kept', async () => {
  const wizard = await wizardAt('Add');
  await wizard.choose('Another folder');
  await wizard.press('nowhere', KEY.enter);
  await wizard.sees(/nowhere▏.*There is nothing at "nowhere"/s);
  await wizard.press(KEY.backspace);
  await wizard.lacks('There is nothing at');
});

test("a URL gets a role and a credential's name, never a value", async () => {
  const wizard = await wizardAt('Add');
  await wizard.choose('A deployed instance or');
  await wizard.press('https://kiln.example.test/', KEY.enter);
  await wizard.choose('A deployed instance');
  await wizard.press('not-a-name', KEY.enter);
  await wizard.sees('in capitals');
  await wizard.press(KEY.ctrlU, 'KILN_TOKEN', KEY.enter);
  await wizard.sees('instance, with KILN_TOKEN');
});

test('the name can be corrected', async () => {
  const wizard = await wizardAt('Add');
  await wizard.choose('Correct the name');
  await wizard.press(KEY.ctrlU, 'Oven', KEY.enter);
  await wizard.sees('discover  Oven');
});

test('components and backing services are listed, and a row opens to its commands', async () => {
  const scene = new Scene({
    'api/package.json': { name: 'api', scripts: { test: 'vitest' }, dependencies: { money: 'workspace:*' } },
    'api/main.js': 'export {};\n',
    'money/package.json': { name: 'money' },
    'compose.yaml': 'services:\n  orders-db:\n    image: postgres:17\n    ports: ["5433:5432"]\n',
  });
  const wizard = await wizardAt('Add', scene);
  await wizard.sees(/api +JavaScript.*uses money/);
  await wizard.sees(/orders-db +Postgre\w+ +:5433 +used by default, compose\.yaml/i);
  await wizard.press(KEY.tab, 'l');
  await wizard.sees(/Evidence: api\/package\.json.*test: \w+ /s);
});

test('a note stands once, and can be removed', async () => {
  const wizard = await wizardAt('Add', new Scene(KILN), { note: ['Mind the heat.'] });
  await wizard.choose('A note for');
  await wizard.press(' Mind  the heat.', KEY.enter);
  await wizard.sees(/Added \(1\).*Mind the heat\. +note.*No, that is all/s);
  await wizard.press(KEY.tab, 'd');
  await wizard.lacks('Added (1)');
  expect(wizard.decisions().notes).toBeUndefined();
});

test('a return visit says what changed before it asks, and then names it', async () => {
  const scene = new Scene({ ...KILN, 'old.proto': 'service Old {}\n' });
  const first = sessionIn(scene);
  await first.runUnattended();
  const { assessment, inventory } = await first.write();
  const { system, workspace } = first.plan;
  const { packets } = await writePackets(system.files, workspace, assessment, inventory, () => {});
  const packet = packets.find(({ paths }) => paths.includes('src/fire.ts'));
  scene.write({ [packet.output]: 'It fires.\n' }, scene.workspace);
  await writePackets(system.files, workspace, assessment, inventory, () => {});
  scene.write({ 'src/fire.ts': 'export const fire = 22;\n' });
  rmSync(join(scene.project, 'old.proto'));

  const wizard = await wizardAt('Consent', scene);
  await wizard.sees(/Since \d+ \w{3}[ \d]*: -1 contract \(old\.proto\).*1 packet stale/);
  await walkTo(wizard, 'Add');
  await wizard.sees('- contract old.proto');
  await wizard.sees(`packet ${packet.id} is stale`);
  await wizard.press(KEY.enter);
  await wizard.lacks('Since ');
});

test('a repository is cloned and scanned, and one that cannot be is explained', async () => {
  const scene = new Scene(KILN).commit();
  const wizard = await wizardAt('Add', scene);
  await wizard.choose('Another folder');
  await wizard.press(pathToFileURL(scene.project).href, KEY.enter);
  await wizard.sees(/project +6 files/);
  await wizard.choose('Another folder');
  await wizard.press(pathToFileURL(scene.home).href, KEY.enter);
  await wizard.sees(/It was not added.*Cannot fetch/s);
  expect(wizard.decisions().additions).toMatchObject([{ kind: 'origin' }]);
});

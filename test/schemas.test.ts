import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { surveyed } from './support/command.ts';
import { REPOSITORY, Scene } from './support/scene.ts';
import { OURS, onNpm, standIn } from './survey/web/registries/stand-ins.ts';

const read = (...path) => JSON.parse(readFileSync(join(REPOSITORY, ...path), 'utf8'));
const schemaOf = (name) => read('docs/schemas', `${name}.schema.json`);
const sampleOf = (name) => read('fixtures/formats/1', `${name}.json`);

/** A check that returns the place of each fault. */
function checker(schema) {
  const validate = new Ajv2020({ strict: true, allowUnionTypes: true, allErrors: true }).compile(schema);
  return (data) => (validate(data) ? [] : validate.errors.map(({ instancePath }) => instancePath));
}

const faultsIn = { inventory: checker(schemaOf('inventory')), decisions: checker(schemaOf('decisions')) };

// What we write ourselves must not lean on the room that is left for later releases.
const closed = (_, node) =>
  node?.type === 'object' && node.properties ? { ...node, additionalProperties: false } : node;
const undescribedIn = checker(JSON.parse(JSON.stringify(schemaOf('inventory')), closed));

function expectValidWorkspace(scene) {
  for (const name of ['inventory', 'decisions'])
    expect(faultsIn[name](JSON.parse(scene.read(`${name}.json`)))).toEqual([]);
  expect(undescribedIn(JSON.parse(scene.read('inventory.json')))).toEqual([]);
}

test('the schemas are what `npm run schemas` makes of the source', () => {
  const scene = new Scene();
  execFileSync(process.execPath, [join(REPOSITORY, 'scripts/schemas.js'), scene.workspace]);
  for (const name of ['inventory', 'decisions'])
    expect(schemaOf(name), 'Run `npm run schemas`').toEqual(JSON.parse(scene.read(`${name}.schema.json`)));
});

test.each(readdirSync(join(REPOSITORY, 'fixtures')))('the workspace of the %s fixture is valid', async (name) => {
  const scene = new Scene().withFixture(name);
  await surveyed(scene, '--no-services');
  expectValidWorkspace(scene);
});

test('so is one with history, exclusions, additions, web results and a running server', async () => {
  const manifest = { name: 'kiln', repository: OURS };
  const project = new Scene().withFixture('ferry').write({ 'package.json': manifest }).commit();
  const { scene } = await standIn('npm', { '/kiln': onNpm(OURS) }, project);
  scene.write({ 'engine/main.rs': 'fn main() {}' }, scene.root);
  scene.running({ port: (await scene.serve({ '/health': 'ok' })).port });
  const offLimits = ['tools', '*.pem', 'port:1', 'https://office.example.test/'].flatMap((it) => ['--off-limits', it]);
  const added = ['--add', '../engine', '--add', 'https://docs.example.test/'];
  const inventory = await surveyed(scene, '--web', '--exclude', 'tests', ...offLimits, ...added);
  expect(inventory.publicInformation).toContainEqual(expect.objectContaining({ source: 'npm', status: 'found' }));
  expect(inventory.services.listening).toMatchObject([{ health: '/health' }]);
  expect([inventory.exclusions.length, inventory.additions.length]).toEqual([5, 2]);
  expectValidWorkspace(scene);
});

test('so is one with containers', async () => {
  const scene = new Scene({ 'compose.yaml': 'name: shop\nservices:\n  db:\n    image: postgres\n' });
  const database = { Names: 'db', Labels: 'com.docker.compose.project=shop', Ports: '0.0.0.0:15432->5432/tcp' };
  scene.program('docker', `echo '${JSON.stringify(database)}'`);
  expect((await surveyed(scene)).services.containers.running).toMatchObject([{ protocols: { 15432: 'PostgreSQL' } }]);
  expectValidWorkspace(scene);
});

test.each(['inventory', 'decisions'])('the stored %s of format 1 is valid', (name) => {
  expect(faultsIn[name](sampleOf(name))).toEqual([]);
});

test('an inventory may hold fields of a later release, at any depth', () => {
  const inventory = sampleOf('inventory');
  for (const part of [inventory, inventory.target, inventory.phases, inventory.dispatch[0]]) part.later = [1];
  expect(faultsIn.inventory(inventory)).toEqual([]);
});

test.each([
  ['inventory', { formatVersion: 2 }, '/formatVersion'],
  ['inventory', { dispatch: undefined }, ''],
  ['inventory', { languages: [{ name: 'Go', files: '3', shippedFiles: 3, locations: [] }] }, '/languages/0/files'],
  ['decisions', { exclusion: [] }, ''],
  ['decisions', { exclusions: [{ kind: 'folder', item: 'a/' }] }, '/exclusions/0/kind'],
])('%s with %o is refused', (name, change, place) => {
  expect(faultsIn[name]({ ...sampleOf(name), ...change })).toEqual([place]);
});

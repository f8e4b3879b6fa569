import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { surveyed, unattended } from '../support/command.ts';
import { REPOSITORY, Scene } from '../support/scene.ts';

const sample = (name) => readFileSync(join(REPOSITORY, 'fixtures/formats/1', name), 'utf8');

test('decisions of format 1 open whole, and take effect', async () => {
  const scene = new Scene().withFixture('ferry');
  const { gaps, dispatch } = await surveyed(
    scene.write({ 'decisions.json': sample('decisions.json') }, scene.workspace),
    '--no-services',
  );
  expect(JSON.parse(scene.read('decisions.json'))).toEqual(JSON.parse(sample('decisions.json')));
  expect(gaps).toContainEqual(expect.objectContaining({ id: 'no-changelog', state: 'dismissed' }));
  const rows = Object.fromEntries(dispatch.map((row) => [row.id, row]));
  expect(rows).toMatchObject({
    tests: { priority: 'P2' },
    community: { inputs: [] },
    'runtime-behavior': { credentials: ['PIER_TOKEN'] },
  });
  expect(rows.openapi).toBeUndefined();
});

test('an inventory of format 1 is still compared, and none of its fields has gone', async () => {
  const scene = new Scene().withFixture('ferry');
  scene.write(
    { 'decisions.json': sample('decisions.json'), 'inventory.json': sample('inventory.json') },
    scene.workspace,
  );
  const { status, stdout } = await unattended(scene, '--check', '--json');
  expect(status).toBe(0);
  const fields = (value) =>
    (value && typeof value === 'object'
      ? Object.entries(value).flatMap(([key, inner]) => [key, ...fields(inner).map((field) => `${key}.${field}`)])
      : []
    ).map((field) => field.replace(/\d+/g, 'n'));
  expect(fields(JSON.parse(stdout))).toEqual(expect.arrayContaining(fields(JSON.parse(sample('inventory.json')))));
});

test('entries written by hand are read as they were meant', async () => {
  const scene = new Scene();
  const exclusions = [
    { kind: 'port', item: '5432' },
    { kind: 'url', item: 'office.example.test' },
  ];
  const additions = [{ item: 'https://me:oars@docs.example.test/' }];
  const inventory = await surveyed(
    scene.write(
      { 'decisions.json': { formatVersion: 1, target: '../project', exclusions, additions } },
      scene.workspace,
    ),
    '--no-services',
  );
  expect(inventory.exclusions.map(({ item }) => item)).toEqual(['port:5432', 'https://office.example.test']);
  expect(JSON.stringify(inventory)).not.toContain('oars');
});

import { expect, test, vi } from 'vitest';
import { scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

test('finds each kind of contract by its content, and no look-alike', async () => {
  const { findings } = await scanScene(new Scene().withFixture('contracts'));
  expect(findings.contracts).toEqual([
    {
      path: 'api/billing.xml',
      type: 'wsdl',
      role: 'own',
      lines: 4,
      version: '1.1',
      title: 'Billing',
      extent: '1 operation',
    },
    { path: 'api/cart.schema.json', type: 'json-schema', role: 'own', lines: 1 },
    {
      path: 'api/events.json',
      type: 'asyncapi',
      role: 'own',
      lines: 1,
      version: '3.0.0',
      title: 'Events',
      extent: '1 channel',
    },
    { path: 'api/legacy.yaml', type: 'openapi', role: 'own', lines: 2, version: '2.0', title: 'Legacy' },
    {
      path: 'api/order-format.json',
      type: 'json-schema',
      role: 'own',
      lines: 1,
      version: '2020-12',
      extent: '1 property',
    },
    {
      path: 'api/orders.yml',
      type: 'openapi',
      role: 'own',
      lines: 4,
      version: '3.1.0',
      title: 'Orders',
      extent: '2 paths',
    },
    { path: 'proto/money.proto', type: 'protobuf', role: 'own', lines: 3, version: 'proto3', extent: '1 message' },
    {
      path: 'samples/till.proto',
      type: 'grpc',
      role: 'sample',
      lines: 3,
      version: 'proto3',
      title: 'till',
      extent: '1 service',
    },
    { path: 'testdata/pets.graphql', type: 'graphql', role: 'fixture', lines: 1, extent: '1 type' },
    { path: 'types/shop.d.ts', type: 'typescript-declarations', role: 'own', lines: 1, extent: '1 declaration' },
  ]);
});

test('finds a version that comes at the end of a long file', async () => {
  const scene = new Scene({
    'v1.json': { definitions: { Note: { description: 'x'.repeat(9000) } }, paths: {}, swagger: '2.0' },
  });
  expect((await scanScene(scene)).findings.contracts).toMatchObject([{ path: 'v1.json', type: 'openapi' }]);
});

test('counts declarations that a package publishes, but not compiler output', async () => {
  const api = 'export function fire(): void;\n';
  const scene = new Scene({
    'package.json': { types: './lib/api.d.ts' },
    'lib/api.d.ts': api,
    'lib/inner.d.ts': api,
    'types/a.d.ts': api,
    'types/a.ts': 'export {};',
  });
  expect((await scanScene(scene)).findings.contracts.map(({ path }) => path)).toEqual(['lib/api.d.ts']);
});

test('reports a broken contract as an unknown, unless it is a template', async () => {
  const broken = 'openapi: 3.0.0\npaths: [\n';
  const { findings } = await scanScene(new Scene({ 'openapi.yaml': broken, 'templates/openapi.yaml': broken }));
  expect(findings.contracts).toEqual([]);
  expect(findings.unknown).toEqual([{ path: 'openapi.yaml', reason: expect.stringContaining('not valid YAML') }]);
});

test('finds a contract among any number of data files, under any name and in any encoding', async () => {
  const api = 'openapi: 3.0.0\r\ninfo: {title: Pots}\r\n';
  const scene = new Scene({
    ...Object.fromEntries(Array.from({ length: 150 }, (_, row) => [`data/${row}.json`, '{}'])),
    'data/wide.yaml': Buffer.from(`\uFEFF${api}`, 'utf16le'),
    'data/with-notice.yaml': '# A long notice.\n'.repeat(400) + api,
    interface: api,
    'notes.txt': 'Start the file with openapi: 3.0.0',
  });
  const paths = (await scanScene(scene)).findings.contracts.map(({ path }) => path);
  expect(paths).toEqual(['data/wide.yaml', 'data/with-notice.yaml', 'interface']);
});

test('describes a long YAML contract as it does a short one', async () => {
  const paths = Array.from({ length: 900 }, (_, row) => `  "/pots/${row}":\n    get:\n      title: no\n# note\n`);
  const text = `---\nswagger: 2.0\ninfo:\n  title: >-\n    Long pots\npaths:\n${paths.join('')}---\npaths: {}\n`;
  expect((await scanScene(new Scene({ 'api.yml': text }))).findings.contracts).toMatchObject([
    { type: 'openapi', version: '2.0', title: 'Long pots', extent: '900 paths' },
  ]);
});

test.each([{ types: 'lib/api' }, { exports: { './*': { types: './lib/*.d.ts' } } }, { exports: './lib/api.js' }])(
  'follows %j to the declarations that it publishes',
  async (manifest) => {
    const scene = new Scene({ 'package.json': manifest, 'lib/api.d.ts': 'export const a: 1;', 'env.d.ts': '' });
    expect((await scanScene(scene)).findings.contracts.map(({ path }) => path)).toEqual(['lib/api.d.ts']);
  },
);

test('reports a broken contract under any name, but not another broken file with a telling name', async () => {
  const scene = new Scene({ 'api.yaml': 'openapi: 3.0.0\npaths: [\n', 'schema-job.yaml': 'properties: [\n' });
  expect((await scanScene(scene)).findings.unknown.map(({ path }) => path)).toEqual(['api.yaml']);
});

test('takes a schema on one line, but no operations, ambient declarations or borrowed definitions', async () => {
  const scene = new Scene({
    'package.json': { name: 'kiln' },
    'schema.graphql': 'type Query { pot: Pot } type Pot { id: ID }',
    'src/pots.graphql': 'query Pots {\n  pots {\n    type glaze { id }\n  }\n}\n',
    'types/window.d.ts': 'interface Window { kiln: string }\n',
    'src/types/pot.d.ts': 'export interface Pot {}\n',
    'proto/health.proto': 'package grpc.health.v1;\nservice Health {}\n',
    'config/kiln.schema.yml': 'kiln.settings:\n  type: config_object\n',
  });
  expect((await scanScene(scene)).findings.contracts).toMatchObject([{ path: 'schema.graphql', extent: '2 types' }]);
});

test('a contract is found among a corpus of fixtures, whose repeated files are not all opened', async () => {
  const corpus = Array.from({ length: 150 }, (_, n) => [`test/fixtures/case-${n}/options.json`, '{}']);
  const contract = 'test/fixtures/case-99/more/api.json';
  const scene = new Scene({ ...Object.fromEntries(corpus), [contract]: '{"openapi":"3.1.0","paths":{}}' });
  const read = vi.spyOn(scene.system.files, 'read');
  const { findings } = await scanScene(scene);
  expect(findings.contracts).toMatchObject([{ path: contract, role: 'fixture' }]);
  expect(read.mock.calls.filter(([path]) => path.endsWith('options.json'))).toHaveLength(100);
});

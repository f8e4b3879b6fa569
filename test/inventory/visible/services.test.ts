import { expect, test } from 'vitest';
import { denied, surveyed, unattended } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';

const server = (name) => JSON.stringify({ name, dependencies: { express: '5' }, scripts: { start: 'node a.js' } });

const SHOP = {
  'api/package.json': server('api'),
  'api/a.js': '1\n',
  'web/package.json': server('web'),
  'web/a.js': '1\n',
  'compose.yaml': `services:
  api: { build: ./api, ports: ["8080:8080"], depends_on: [orders-db] }
  front:
    build: { context: ., dockerfile: web/Dockerfile }
    ports: ["3000:3000", "\${DEBUG_PORT}"]
    depends_on: { api: { condition: service_started } }
  orders-db: { image: "postgres:17", ports: ["5433:5432"] }
  admin: { image: rediscommander/redis-commander, ports: ["8081:8081"] }
`,
  'compose.test.yaml': 'services:\n  queue: { image: rabbitmq, ports: ["5672:5672"] }\n',
  'k8s/api.yaml': `apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop-api
spec:
  template:
    spec:
      containers:
        - image: registry.example.test/shop/api:1
          ports:
            - containerPort: 9090
`,
  'chart/Chart.yaml': 'apiVersion: v2\nname: shop\ndependencies:\n  - name: postgresql\n  - name: common\n',
};

test('each port has its owner, and a database that two files name is one row', async () => {
  const { components, backingServices, services, unknown } = await surveyed(new Scene(SHOP));
  expect(components.filter(({ kind }) => kind === 'server')).toMatchObject([
    { path: 'api/', ports: [8080, 9090], dependsOn: [], backingServices: ['orders-db'] },
    { path: 'web/', ports: [3000], dependsOn: ['api/'], backingServices: [] },
  ]);
  expect(backingServices).toEqual([
    { name: 'orders-db', software: 'postgres', ports: [5433], path: 'compose.yaml', need: 'default' },
    { name: 'queue', software: 'rabbitmq', ports: [5672], path: 'compose.test.yaml', need: 'test' },
  ]);
  expect(services.declaredPorts).toEqual([3000, 5432, 5433, 8080, 8081, 9090]);
  expect(unknown).toContainEqual({ subject: 'compose.yaml', reason: expect.stringContaining('a port of front') });
});

test('app hosts name backing services too', async () => {
  const { backingServices } = await surveyed(
    new Scene({
      'Host/Program.cs':
        'var b = DistributedApplication.CreateBuilder(args);\nb.AddRedis("basket");\n// b.AddNats("old");\n',
      'app.json': '{"addons": ["cloudamqp:lemur", "papertrail"]}',
      'render.yaml': 'databases:\n  - name: ledger\n',
    }),
  );
  expect(backingServices.map(({ name, software }) => `${name} ${software}`)).toEqual([
    'basket redis',
    'ledger postgres',
    'rabbitmq rabbitmq',
  ]);
});

test('a service that is off-limits leaves the inventory and is closed, until it is allowed', async () => {
  const scene = new Scene(SHOP);
  const closed = await surveyed(scene, '--off-limits', 'service:orders-db', '--off-limits', 'web/');
  expect(closed.backingServices.map(({ name }) => name)).toEqual(['queue']);
  expect(closed.services.declaredPorts.filter((port) => port === 5432 || port === 5433)).toEqual([]);
  expect(closed.dispatch.find(({ id }) => id === 'runtime-behavior')?.wouldStart).toEqual([
    'web/',
    'service:orders-db',
  ]);
  expect(scene.read('inventory.md')).toContain('**would start what is off-limits:** `web/`, `service:orders-db`');
  expect(denied(scene).join('\n')).toMatch(/localhost:5433[\s\S]*orders-db:5432/);
  expect((await surveyed(scene, '--allow', 'service:orders-db')).backingServices).toHaveLength(2);
});

test('a name that fits no service earns a warning with those that would', async () => {
  const result = await unattended(new Scene(SHOP), '--off-limits', 'service:order-db');
  expect(JSON.stringify(result)).toContain('The services are: admin, api, front, orders-db, queue.');
});

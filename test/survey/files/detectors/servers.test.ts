import fc from 'fast-check';
import { expect, test } from 'vitest';
import { portMapping } from '../../../../src/survey/files/detectors/compose.ts';
import { portsIn } from '../../../../src/survey/files/detectors/port-numbers.ts';
import { scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

test('finds the ports, services and signs of a server, but not those of its examples', async () => {
  const { findings } = await scanScene(new Scene().withFixture('servers'));
  expect(findings.ports.map(({ path, port }) => `${path} ${port}`)).toEqual([
    'Dockerfile 3000',
    'Dockerfile 9229',
    'compose.yaml 80',
    'compose.yaml 3000',
    'compose.yaml 5432',
    'compose.yaml 5433',
    'deploy/service.yaml 443',
    'deploy/service.yaml 3000',
    'server.js 3000',
  ]);
  expect(findings.composeFiles).toEqual([
    {
      path: 'compose.yaml',
      project: 'kiln',
      services: [
        { name: 'api', isBuilt: true, hostPorts: [80] },
        { name: 'db', image: 'postgres:16', isBuilt: false, hostPorts: [5433] },
      ],
    },
  ]);
  expect(findings.serverSigns.map(({ path }) => path)).toEqual(['Dockerfile', 'Procfile', 'compose.yaml', 'server.js']);
});

test.each([
  ['docker-compose.dev.yml', 'services:\n  db:\n    image: a\n    ports: ["7000-7001:7000-7001/udp"]', [7000, 7001]],
  [
    'Properties/launchSettings.json',
    '{"profiles":{"a":{"applicationUrl":"https://localhost:7001;http://localhost:5000"}}}',
    [5000, 7001],
  ],
  ['application.properties', `#server.port=1\nserver.port=\${PORT:8081}\nspring.redis.port=6379`, [8081]],
  ['application.yml', 'version: @project.version@\nserver:\n  port: 8082', [8082]],
  ['vite.config.ts', 'export default { server: { port: 5174 } };', [5174]],
  ['config/puma.rb', 'port ENV.fetch("PORT") { 3001 }', [3001]],
  [
    'config/dev.exs',
    'config :a, Repo, port: 5432\nconfig :a, Endpoint, http: [ip: {127, 0, 0, 1}, port: 4000]',
    [4000],
  ],
  ['server.go', 'package web\nfunc Run() { http.ListenAndServe(":8080", nil) }', []],
  ['index.js', 'export const start = (app, port) =>\n  app.listen(port);', []],
  ['app.py', '"""\napp.run(port=5000)\n"""', []],
])('%s gives its ports, and no sign of a server', async (path, text, ports) => {
  const { findings } = await scanScene(new Scene({ [path]: text }));
  expect(findings.ports).toMatchObject(ports.map((port) => ({ path, port })));
  expect(findings.serverSigns).toEqual([]);
});

test('a program whose entry file listens is a server', async () => {
  const scene = new Scene({
    'go.mod': 'module a.test/b\n',
    'cmd/b/main.go': 'package main\nfunc main() { http.ListenAndServe(":8080", nil) }\n',
  });
  const { findings } = await scanScene(scene);
  expect(findings.manifests.map(({ kind }) => kind)).toEqual(['server']);
  expect(findings.ports).toEqual([{ path: 'cmd/b/main.go', port: 8080 }]);
});

test('every spelling of a mapping gives both of its sides', () => {
  const port = fc.integer({ min: 1, max: 65_535 });
  const address = fc.constantFrom('', '127.0.0.1:', '[::1]:', `\${HOST}:`);
  const spelling = fc.constantFrom('N', `\${P:-N}`, `\${P-N}`, `\${P:-\${Q:-N}}`);
  fc.assert(
    fc.property(
      port,
      port,
      address,
      spelling,
      fc.constantFrom('', '/udp'),
      (host, container, prefix, form, protocol) => {
        const published = form.replace('N', String(host));
        const sides = { host: [host], container: [container] };
        expect(portMapping(`${prefix}${published}:${container}${protocol}`)).toEqual(sides);
        expect(portMapping({ published, target: container })).toEqual(sides);
      },
    ),
    { seed: 1 },
  );
});

test('any text gives a short list of real ports', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'01679-/') }), (text) => {
      const ports = portsIn(text);
      expect(ports.length <= 32 && ports.every((port) => port >= 1 && port <= 65_535)).toBe(true);
    }),
    { seed: 1 },
  );
});

test('an exposed port makes an application a server, but not a library', async () => {
  const image = 'FROM a\nEXPOSE 80\n';
  const scene = new Scene({
    'a/Dockerfile': image,
    'a/requirements.txt': 'grpcio\n',
    'b/Dockerfile': image,
    'b/package.json': { name: 'b', main: 'index.js' },
  });
  expect((await scanScene(scene)).findings.manifests.map(({ kind }) => kind)).toEqual(['server', 'library']);
});

test.each([
  ['app.rb', "require 'sinatra'\nset :port, 7100\nget '/' do\nend"],
  ['Program.cs', 'var app = WebApplication.Create();\napp.Run("http://localhost:7100");'],
  ['lib/kiln/application.ex', 'use Application\nchildren = [{Bandit, plug: Kiln, port: 7100}]'],
  ['bin/server.dart', "void main() async {\n  await serve(handler, 'localhost', 7100);\n}"],
  ['src/main.c', '#define PORT 7100\nint main() {\n  listen(fd, 16);\n}'],
])('%s listens on its port', async (path, text) => {
  const { findings } = await scanScene(new Scene({ [path]: text }));
  expect(findings.ports).toEqual([{ path, port: 7100 }]);
  expect(findings.serverSigns).toEqual([{ path, sign: 'listens for connections' }]);
});

test('finds the ports that run scripts name, but not those of other scripts or of examples', async () => {
  const scripts = {
    dev: 'mkdir -p 2024 && next dev -p 4001',
    start: 'DB_PORT=5432 PORT=4002 node .',
    serve: 'vite preview --port=4003',
    test: 'karma --port 9876',
  };
  const { findings } = await scanScene(
    new Scene({ 'package.json': { scripts }, 'examples/a/package.json': { scripts } }),
  );
  expect(findings.ports).toEqual([4002, 4001, 4003].map((port) => ({ path: 'package.json', port })));
});

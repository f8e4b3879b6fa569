import { spawnSync } from 'node:child_process';
import { createServer as createTlsServer } from 'node:https';
import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { Findings, type Manifest } from '../../../src/survey/files/findings.ts';
import { contactServices, type Listener, observeServices } from '../../../src/survey/runtime/services.ts';
import { slashed } from '../../support/platform.ts';
import { Scene } from '../../support/scene.ts';

async function contact(scene: Scene, ports: number[], findings: Findings = new Findings()): Promise<Listener[]> {
  const { signal } = new AbortController();
  const open = { isOffLimits: () => false, isPathOffLimits: () => false };
  const input = { location: `${slashed(scene.project)}/`, findings, extraPorts: [], ...open };
  const seen = observeServices(scene.system, input, await scene.system.sockets.readTable());
  return (await contactServices(scene.system, seen, { ports, findings }, signal, () => undefined)).listening;
}

test('a service shows its health path and OpenAPI document, and one that was not approved is left alone', async () => {
  const scene = new Scene();
  const { port, origin } = await scene.serve({ '/healthz': 'ok', '/openapi.json': { openapi: '3.1.0' } });
  const unapproved = await scene.serve({});
  for (const own of [port, unapproved.port]) scene.running({ port: own });
  expect(await contact(scene, [port])).toContainEqual({
    port,
    address: '127.0.0.1',
    owner: 'target',
    health: '/healthz',
    service: 'HTTP service',
    state: '200 at /healthz',
    url: origin,
    isWebUi: false,
    openApi: '/openapi.json',
  });
  expect(unapproved.requests).toEqual([]);
});

test('a page that answers every path is a web UI, until a real health endpoint stands out from it', async () => {
  const scene = new Scene();
  let hasEndpoint = false;
  const { port } = await scene.serve(({ url }, response) => {
    const isEndpoint = hasEndpoint && url === '/api/health';
    response.setHeader('content-type', isEndpoint ? 'application/json' : 'text/html');
    response.end(isEndpoint ? '{}' : '<!doctype html><div></div>');
  });
  scene.running({ port });
  expect(await contact(scene, [port])).toMatchObject([{ service: 'Web UI', isWebUi: true, health: null }]);
  hasEndpoint = true;
  expect(await contact(scene, [port])).toMatchObject([{ isWebUi: true, health: '/api/health' }]);
});

test("a framework's own health path is tried", async () => {
  const scene = new Scene();
  const { port } = await scene.serve({ '/up': 'green' });
  scene.running({ port });
  const manifests = [{ dependencies: ['rails'] } as Manifest];
  expect(await contact(scene, [port], { ...new Findings(), manifests })).toMatchObject([{ health: '/up' }]);
});

test('a database on an unusual port is named, and sent no bytes', async () => {
  const scene = new Scene();
  const received: number[] = [];
  const port = await scene.listen(
    createServer((socket) => socket.resume().on('close', () => received.push(socket.bytesRead))),
  );
  scene.running({ port, program: 'redis-server' });
  expect(await contact(scene, [port])).toMatchObject([{ service: 'Redis', state: 'accepting connections' }]);
  await expect.poll(() => received).toEqual([0]);
});

test.each([
  ['no answer within', () => createServer()],
  ['not HTTP', () => createServer((socket) => socket.end('hello\n'))],
])('a port that is no web server says so: %s', async (state, server) => {
  const scene = new Scene();
  const port = await scene.listen(server());
  scene.running({ port });
  expect(await contact(scene, [port])).toMatchObject([{ health: null, state: expect.stringContaining(state) }]);
});

test('a named port that the table does not show gets a plain check', async () => {
  const scene = new Scene();
  const { port } = await scene.serve({ '/health': 'ok' });
  expect(await contact(scene, [port, 1])).toMatchObject([{ port, owner: 'unknown', health: '/health' }]);
});

test('a server that does not listen on loopback is not contacted', async () => {
  const scene = new Scene();
  scene.sockets.push({ port: 7311, address: '192.0.2.7', pid: scene.running() });
  expect(await contact(scene, [7311])).toMatchObject([{ state: expect.stringMatching(/^not contacted/) }]);
});

test.skipIf(spawnSync('openssl', ['version']).status !== 0)(
  'a self-signed HTTPS server is probed over HTTPS',
  async () => {
    const scene = new Scene();
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -days 1 -keyout key.pem -out cert.pem';
    spawnSync('openssl', request.split(' '), { cwd: scene.root });
    const pair = { key: scene.read('key.pem', scene.root), cert: scene.read('cert.pem', scene.root) };
    const port = await scene.listen(
      createTlsServer(pair, ({ url }, response) => response.writeHead(url === '/health' ? 200 : 404).end('ok')),
    );
    scene.running({ port });
    expect(await contact(scene, [port])).toMatchObject([{ url: `https://127.0.0.1:${port}`, health: '/health' }]);
  },
);

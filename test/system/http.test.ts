import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { realHttp } from '../../src/system/http.ts';
import { Scene } from '../support/scene.ts';

const LIMITS = { seconds: 20, mostBytes: 1000 };

describe.each(['get', 'getLocal'] as const)('%s', (method) => {
  test('says who is asking, and reaches loopback without the proxy', async () => {
    const scene = new Scene();
    const { origin } = await scene.serve((request, response) => response.end(request.headers['user-agent']));
    scene.env.HTTP_PROXY = (await scene.serve({})).origin;
    expect(await scene.system.http[method](origin, LIMITS)).toMatchObject({
      body: expect.stringMatching(/^discover\//),
    });
  });

  test('follows a redirect within the origin, and no further', async () => {
    const scene = new Scene();
    const elsewhere = await scene.serve({});
    const { origin, requests } = await scene.serve(({ url }, response) =>
      response.writeHead(302, { location: url === '/' ? '/next' : elsewhere.origin }).end(),
    );
    expect(await scene.system.http[method](origin, LIMITS)).toMatchObject({ status: 302 });
    expect([requests, elsewhere.requests]).toEqual([['/', '/next'], []]);
  });

  test('cuts a long reply, and gives up on one that never ends', async () => {
    const scene = new Scene();
    const { origin } = await scene.serve(({ url }, response) => response.write('x'.repeat(url === '/long' ? 5000 : 1)));
    const get = scene.system.http[method];
    expect(await get(`${origin}/long`, LIMITS)).toMatchObject({ isCut: true, body: 'x'.repeat(1000) });
    expect(await get(origin, { ...LIMITS, seconds: 0.2 })).toMatchObject({ outcome: 'timed-out' });
  });
});

test('the size cap counts what a reply unpacks to', async () => {
  const scene = new Scene();
  const { origin } = await scene.serve((_, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('x'.repeat(100_000))),
  );
  expect(await scene.system.http.get(origin, LIMITS)).toMatchObject({ isCut: true });
});

test('a public service is asked through the proxy, even one written without a scheme', async () => {
  const tunnels: (string | undefined)[] = [];
  const proxy = createServer().on('connect', ({ url }, socket) => {
    tunnels.push(url);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  const http = realHttp({ HTTPS_PROXY: `127.0.0.1:${await new Scene().listen(proxy)}` });
  expect(await http.get('https://service.invalid/', LIMITS)).toEqual({
    outcome: 'failed',
    reason: 'your proxy answered HTTP 403',
  });
  expect(tunnels).toEqual(['service.invalid:443']);
});

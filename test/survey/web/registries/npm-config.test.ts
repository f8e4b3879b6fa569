import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  downloadsOrigin,
  loginHeaders,
  tarballAddress,
  userSettings,
} from '../../../../src/survey/web/registries/npm-config.ts';
import { Scene } from '../../../support/scene.ts';
import { lookedUp, OURS, onNpm, publishing } from './stand-ins.ts';

test("npm's address comes from the user's config, scope by scope, and never from the target's", async () => {
  const scene = new Scene();
  const { origin, requests } = await scene.serve({});
  scene.write({ '.npmrc': `registry=${origin}/target/` });
  scene.write({ '.npmrc': `@acme:registry=${origin}/scoped/` }, scene.home);
  scene.program('npm', `echo ${origin}/default/`);
  await lookedUp(scene, publishing('npm', 'kiln', '@acme/kiln'));
  scene.env.NPM_CONFIG_REGISTRY = `${origin}/variable`;
  await lookedUp(scene, publishing('npm', 'kiln'));
  expect(requests.sort()).toEqual(['/default/kiln', '/scoped/@acme%2fkiln', '/variable/kiln']);
});

test('with neither npm nor a config, the note says what to set', async () => {
  const [record] = await lookedUp(new Scene(), publishing('npm', 'kiln'));
  expect(record).toMatchObject({ status: 'unknown', note: expect.stringContaining('npm_config_registry') });
});

test("a mirror's sibling host is not asked for downloads", () => {
  expect(downloadsOrigin('https://registry.example.test/')).toBeUndefined();
});

test('a token goes to its own registry, and a missing or stale one is named', async () => {
  const scene = new Scene();
  const own = await scene.serve(({ headers }, response) =>
    response.writeHead(headers.authorization === 'Bearer good' ? 200 : 401).end(JSON.stringify(onNpm(OURS))),
  );
  const seen = [];
  const other = await scene.serve(({ headers }, response) => {
    seen.push(headers.authorization);
    response.writeHead(404).end();
  });
  const config = `registry=${other.origin}\n@acme:registry=${own.origin}/npm/\n//127.0.0.1:${own.port}/:_authToken=\${TOKEN}`;
  scene.write({ '.npmrc': config }, scene.home);
  const notes = [];
  for (const token of [undefined, 'stale', 'good']) {
    scene.env.TOKEN = token;
    notes.push((await lookedUp(scene, publishing('npm', '@acme/kiln', `kiln-${token}`)))[0].note);
  }
  expect(notes).toEqual([
    expect.stringContaining('wants a login'),
    expect.stringContaining('refused your login'),
    'same repository',
  ]);
  expect(seen).toEqual([undefined, undefined, undefined]);
});

test('a login serves only its own host, and its path or those beneath it', () => {
  const scene = new Scene();
  const hosts = fc.constantFrom('m.example', 'm.example:8443', 'a.m.example', 'm.example.test');
  const places = fc
    .tuple(hosts, fc.array(fc.constantFrom('a', 'ab'), { maxLength: 2 }))
    .map((parts) => `${parts.flat().join('/')}/`);
  fc.assert(
    fc.property(places, places, (saved, asked) => {
      scene.write({ '.npmrc': `//${saved}:_auth="YTpi"` }, scene.home);
      expect(loginHeaders(userSettings(scene.system), `https://${asked}`)).toEqual(
        asked.startsWith(saved) ? { authorization: 'Basic YTpi' } : undefined,
      );
    }),
  );
});

test('a setting is read whatever follows it, and a variable overrides it', () => {
  const scene = new Scene();
  fc.assert(
    fc.property(
      fc.stringMatching(/^https:\/\/[a-z]{1,8}\.example\/$/),
      fc.string(),
      fc.constantFrom('\n', '\r\n'),
      (url, noise, end) => {
        scene.write({ '.npmrc': ['; registry=old', `registry = ${url}`, noise].join(end) }, scene.home);
        expect(userSettings(scene.system).get('registry')).toBe(url);
        expect(userSettings({ ...scene.system, env: { npm_config_registry: `${url}x` } }).get('registry')).toBe(
          `${url}x`,
        );
      },
    ),
  );
});

test('a login may be saved as a user name and a password', () => {
  const scene = new Scene();
  scene.write(
    { '.npmrc': `//npm.example.test/:username=ada\n//npm.example.test/:_password="${btoa('made-up')}"` },
    scene.home,
  );
  expect(loginHeaders(userSettings(scene.system), 'https://npm.example.test')).toEqual({
    authorization: `Basic ${btoa('ada:made-up')}`,
  });
});

test('a scope in the global file is asked at its own registry, and at none if npm does not say where that file is', async () => {
  const scene = new Scene();
  const { origin, requests } = await scene.serve({});
  scene.write({ '.npmrc': `registry=${origin}/default/`, npmrc: `@acme:registry=${origin}/global/` }, scene.home);
  scene.program('npm', 'exit 1');
  await lookedUp(scene, publishing('npm', '@acme/kiln'));
  scene.program('npm', `echo ${scene.home}/npmrc`);
  await lookedUp(scene, publishing('npm', '@acme/kiln'));
  expect(requests).toEqual(['/global/@acme%2fkiln']);
});

test.each([
  ['always', 'https://mirror.test/npm/kiln.tgz'],
  ['far.test', 'https://mirror.test/npm/kiln.tgz'],
  ['never', 'https://far.test/kiln.tgz'],
  ['', 'https://far.test/kiln.tgz'],
])('with replace-registry-host=%s the download is %s', (rule, address) => {
  const settings = new Map([['replace-registry-host', rule]]);
  expect(tarballAddress(settings, 'https://mirror.test/npm', 'https://far.test/kiln.tgz')).toBe(address);
});

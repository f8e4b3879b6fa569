import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { surveyed } from '../support/command.ts';
import { REPOSITORY, Scene } from '../support/scene.ts';

/** Starts the built server, and gives a function that calls a tool. Every line that it prints must be a message. */
async function served(scene, ...flags) {
  const args = [
    join(REPOSITORY, 'bin/discover.js'),
    '--mcp',
    '--no-services',
    '--workspace',
    scene.workspace,
    ...flags,
  ];
  const server = spawn(process.execPath, args, { cwd: scene.project, env: scene.env });
  onTestFinished(() => void server.kill());
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const ask = async (method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: method, method, params })}\n`);
    return JSON.parse((await lines.next()).value).result;
  };
  await ask('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
  const call = async (name, given = {}) => {
    const { content, isError } = await ask('tools/call', { name, arguments: given });
    return (isError ? 'ERROR ' : '') + content[0].text;
  };
  return { ask, call };
}

test('an agent surveys, closes a folder, and gets work without it', async () => {
  const scene = new Scene({ 'a.py': 'x = 1\n', 'attic/b.py': 'x = 1\n' });
  const { ask, call } = await served(scene);
  const hints = (await ask('tools/list')).tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]);
  expect(Object.fromEntries(hints)).toEqual({
    survey: false,
    packets: false,
    findings: false,
    catalog: true,
    scout: true,
  });
  expect(await call('packets')).toContain('b.py');
  expect(await call('findings')).toContain('(waiting)');
  expect(await call('survey', { offLimits: [{ item: 'attic/', reason: 'Old' }] })).toContain('with 1 source file');
  expect(JSON.parse(scene.read('decisions.json')).exclusions).toEqual([
    { kind: 'path', item: 'attic/', reason: 'Old' },
  ]);
  expect(await call('packets')).not.toContain('b.py');
});

test("the project's decisions hold whatever the agent names, and it can widen nothing", async () => {
  const scene = new Scene({
    'api/a.py': 'x = 1\n',
    'api/private/plans.proto': '',
    'api/specs/plans.proto': '',
    'api/b.plans.proto': '',
  });
  await surveyed(
    scene,
    '--off-limits',
    'api/private/',
    '--off-limits',
    'api/specs/*.proto',
    '--off-limits',
    '*.plans.proto',
  );
  const { call } = await served(scene);
  for (const given of [
    {},
    { target: 'api' },
    { target: '..' },
    { workspace: 'other' },
    { target: 'api', workspace: '../more' },
  ])
    expect(await call('survey', { ...given, section: 'contracts' })).toMatch(/^None\./);
  expect(await call('packets', { workspace: 'other' })).not.toContain('specs/plans.proto');
  const refused = [
    { target: 'api/private' },
    { add: [{ item: 'api/private' }] },
    { allow: ['api/private/'] },
    { web: true },
    { target: 'npm:kiln' },
    { add: [{ item: 'https://example.test/kiln.git' }] },
    { section: 'nothing' },
  ];
  for (const given of refused) expect(await call('survey', given)).toMatch(/^ERROR/);
  expect(JSON.parse(scene.read('decisions.json')).exclusions).toHaveLength(3);
});

test('a large target gives a short digest, and its sections in pages', async () => {
  const scene = new Scene(
    Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`parts/p${n}/package.json`, { name: `p${n}` }])),
  );
  const { call } = await served(scene);
  expect((await call('survey')).length).toBeLessThan(16_000);
  expect(await call('survey', { section: 'components' })).toMatch(/\(Page 1 of \d\. Ask again with page 2/);
  expect(await call('survey', { section: 'components', page: 99 })).toMatch(/^ERROR There is no page 99/);
});

test('the scout gives a shortlist, and a command only for what is picked from a catalog', async () => {
  const scene = new Scene().write({
    'skills/auth/SKILL.md': '---\nname: auth\ndescription: Use when adding login with JWT.\n---\n',
  });
  const { call } = await served(scene);
  const given = { task: 'add a login page', catalog: ['skills'] };
  expect(await call('catalog', { installable: true, catalog: ['skills'] })).toContain('auth (skill)');
  expect(await call('scout', given)).toMatch(
    /- auth \(skill; is in the catalog but not installed\): Use when adding login with JWT\.$/,
  );
  expect(await call('scout', { ...given, pick: 'auth' })).toMatch(/^MISSING: auth.*cp -R/s);
  expect(await call('scout', { ...given, pick: 'login-wizard' })).toMatch(/^ERROR/);
});

test("the plugin has the package's version, and the marketplace leads to it", () => {
  const json = (path) => JSON.parse(readFileSync(join(REPOSITORY, path), 'utf8'));
  expect(json('plugin/.claude-plugin/plugin.json').version).toBe(json('package.json').version);
  expect(existsSync(join(REPOSITORY, json('.claude-plugin/marketplace.json').plugins[0].source, '.mcp.json'))).toBe(
    true,
  );
});

test('empty arguments count as not given, and a section is safe to show', async () => {
  const scene = new Scene({ 'package.json': JSON.stringify({ name: 'a\u202eb\x9b' }), 'a.js': '1\n' });
  const { ask, call } = await served(scene);
  const { inputSchema } = (await ask('tools/list')).tools.find(({ name }) => name === 'scout');
  expect(inputSchema).toMatchObject({ type: 'object', required: ['task'], additionalProperties: false });
  const empty = {
    target: '',
    workspace: null,
    page: null,
    note: [''],
    add: [],
    offLimits: [{ item: '', reason: null }],
  };
  expect(await call('survey', { ...empty, section: '' })).toContain('The whole inventory is in');
  expect(await call('packets', { id: '', count: null })).toContain('a.js');
  expect(await call('survey', { section: 'target' })).toContain('a\uFFFDb\uFFFD');
});

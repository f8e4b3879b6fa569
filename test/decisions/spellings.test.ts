import { chmodSync, lstatSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseExclusions } from '../../src/decisions/items.ts';
import { findTarget } from '../../src/target/target.ts';
import { surveyed, unattended } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const project = () => new Scene().write({ 'a.py': '', 'private/plans.sql': '' });
const run = (scene, ...flags) => unattended(scene, '--no-services', ...flags);
const items = async (scene, ...flags) =>
  (await surveyed(scene, '--no-services', ...flags)).exclusions.map(({ item }) => item);
const decide = (scene, rest) =>
  scene.write({ 'decisions.json': `{"formatVersion": 1, "target": "../project",\n${rest}}` }, scene.workspace);
function parsed(typed) {
  const scene = project();
  symlinkSync(scene.project, join(scene.project, '../shortcut'));
  const target = findTarget(scene.system.files, scene.project);
  return parseExclusions(scene.system, target, typed.replace('ROOT', scene.project))
    .map(({ kind, item }) => `${kind} ${item}`)
    .join(', ');
}

test.each([
  ['plans.sql', 'glob plans.sql'],
  ['/later/', 'path later/'],
  ['./later', 'path later'],
  ['"private"', 'path private/'],
  ['file://ROOT/private', 'path private/'],
  ['private\\*.sql', 'glob private/*.sql'],
  ['../project/private/*.sql', 'glob /private/*.sql'],
  ['ROOT/../shortcut/private/*.sql', 'glob /private/*.sql'],
  ['DB.example.test:5432', 'host db.example.test:5432'],
  ['[2001:db8::1]:5432', 'host [2001:db8::1]:5432'],
  ['[::1]:5432', 'port port:5432'],
  ['postgres://u:o/a@rs@localhost/db', 'port port:5432'],
  ['mongodb://u:oars@one,two:1/db', 'host one:27017, host two:1'],
  ['jdbc:sqlserver://db;user=u;password=o@rs', 'host db:1433'],
  ['jdbc:oracle:thin:u/oars@db:1522:orcl', 'host db:1522'],
  ['DATABASE_URL=redis://:oars@cache', 'host cache:6379'],
  ['Server=tcp:db,1444;User Id=u;Password=oars', 'host db:1444'],
  ["host=db port=6432 password='o ars'", 'host db:6432'],
  ['u:oars@db', 'host db'],
  ['u:oars@tcp(db)/shop', 'host db:3306'],
])('%s means %s', (typed, meant) => expect(parsed(typed)).toBe(meant));

test.each(['!a.py', '../*/private/*.sql', 'db:99999', 'User=u;Password=oars', 'localhost:oars@'])(
  '%s is refused',
  (typed) => {
    expect(() => parsed(typed)).toThrow(/^(?!.*oars).*(Write|Name)/);
  },
);

test('a connection string that I wrote down as a path closes its host, and its password is dropped', async () => {
  const exclusions = ['Host=db;Password=oars', 'jdbc:mysql://u:oars@shop/x'].map((item) => ({ kind: 'path', item }));
  const scene = decide(project(), `"exclusions": ${JSON.stringify(exclusions)}`);
  expect(JSON.stringify(await run(scene)) + scene.read('decisions.json')).not.toContain('oars');
  expect(await items(scene)).toEqual(['db', 'shop:3306']);
});

test.each([
  ['"exclusions": [{"item": "a.py",\n"item": "private/"}]', /twice.*line 3/],
  ['<<<<<<< ours\n', /conflict at line 2/],
])('what a merge left stops the run', async (text, cause) => {
  expect(await run(decide(project(), text))).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
});

test('my comments, link and mode outlive a change', async () => {
  const scene = decide(project(), '"exclusions": [\n{"item": "/private/"} // Ask Legal\n]');
  const [link, shared] = ['decisions.json', '../shared.json'].map((name) => join(scene.workspace, name));
  renameSync(link, shared);
  symlinkSync(shared, link);
  chmodSync(shared, 0o600);
  expect(await items(scene, '--off-limits', 'a.py')).toEqual(['private/', 'a.py']);
  expect(readFileSync(shared, 'utf8')).toMatch(
    /\/\/ Ask Legal\n {4}\{\s+"kind": "path",\s+"item": "private\/"[^$]*a\.py/,
  );
  expect([lstatSync(link).isSymbolicLink(), statSync(shared).mode & 0o777]).toEqual([true, 0o600]);
  rmSync(shared);
  expect(await run(scene)).toMatchObject({ status: 1, stderr: expect.stringContaining('is a link') });
});

test('a run that lost its lock while it stalled saves again, on top of the other', async () => {
  const scene = project();
  await items(scene);
  const { files } = scene.system;
  const { create } = files;
  files.create = (path, ...rest) => {
    create(path, ...rest);
    if (!path.endsWith('.draft')) return;
    files.create = create;
    decide(scene, '"exclusions": [{"item": "private/"}]').write({ '.discover.lock': '1\nelsewhere' }, scene.workspace);
    utimesSync(join(scene.workspace, '.discover.lock'), 1, 1);
  };
  expect(await items(scene, '--off-limits', 'a.py')).toEqual(['private/', 'a.py']);
});

test('--allow lifts any spelling, and says when that is not enough', async () => {
  const scene = project();
  symlinkSync('private', join(scene.project, 'door'));
  await items(scene, '--off-limits', 'door', '--off-limits', 'db:5432', '--exclude', 'tests');
  const { stderr } = await run(scene, '--allow', 'private/plans.sql', '--allow', 'a.py');
  expect(stderr).toMatch(/still off-limits[^$]*nothing was lifted/);
  expect(await items(scene, '--allow', './door', '--allow', 'postgres://u:oars@db/x', '--allow', 'tests')).toEqual([]);
});

test('--check tells of rules for another checkout and of a missing file, and still passes', async () => {
  const scene = project();
  await items(scene, '--off-limits', 'private');
  expect((await run(scene, '--check')).stderr).toBe('');
  scene.write(
    { 'claude-settings.json': scene.read('claude-settings.json').replaceAll('/project/', '/theirs/') },
    scene.workspace,
  );
  rmSync(join(scene.workspace, 'inventory.md'));
  expect(await run(scene, '--check')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/inventory.md is gone[^$]*another checkout/),
  });
});

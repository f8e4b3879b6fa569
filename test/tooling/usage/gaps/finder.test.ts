import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GapFinder } from '../../../../src/tooling/usage/gaps/finder.ts';

const bash = (command, error) => ({ tool: 'Bash', command, error });
const edit = (path, root = '/project') => ({ tool: 'Edit', file: `${root}/${path}`, cwd: root });
const [READ, GREP] = [{ tool: 'Read' }, { tool: 'Grep' }];
const times = (count, calls) => Array.from({ length: count }, () => calls);
const skill = (description, body = '') => ({ kind: 'skill', description, body, inner: {} });
const hook = (runs, body = '') => ({ kind: 'hook', description: '', body, inner: { runs } });

function gapsOf(sessions, active = [], stackGaps = []) {
  const finder = new GapFinder({
    folder: '/project',
    tasks: new Set(),
    topTasks: new Set(),
    commands: [],
    hasFile: (path) => !path.includes('zq'),
    holds: (cwd) => !cwd.startsWith('/others'),
  });
  for (const [index, calls] of sessions.entries()) {
    finder.begin(`session ${index}`);
    for (const call of calls) finder.see({ time: 0, cwd: '/project', ...call });
    finder.end();
  }
  return finder.gaps(active, stackGaps, ({ body }) => body);
}

const subjects = (kind, sessions, active) =>
  gapsOf(sessions, active).flatMap((gap) => (gap.kind === kind ? gap.subject : []));

test.each([
  ['bash-command', 5, [bash('ls && npm test && npm test')], 'npm test'],
  ['workflow', 8, [READ, edit('a'), edit('a'), bash('git diff'), bash('npm test')], 'Read → Edit → npm test'],
  ['workflow', 10, [GREP, READ, READ, edit('a')], 'Grep → Read → Edit'],
  ['workflow', 8, [bash('git add . && git commit -m x'), bash('git push')], 'git add → git commit → git push'],
  ['error-pattern', 3, [bash('./a', 'Exit code 126\n./a: Permission denied')], 'permission denied'],
  ['error-pattern', 3, [edit('a'), bash('cargo build', 'Exit code 101')], 'build failure'],
  ['co-edit', 3, [edit('c.ts'), edit('a.ts'), edit('b.ts')], 'a.ts, b.ts, c.ts'],
  ['co-edit', 3, [edit('routes.ts'), edit('routes.yml')], 'routes.yml, routes.ts'],
])('a %s shows at %i repeats and not before', (kind, least, calls, subject) => {
  expect(subjects(kind, times(least - 1, calls))).toEqual([]);
  expect(subjects(kind, times(least, calls))).toEqual([subject]);
});

test('a loop is one workflow, not each of its turns, and no habit while one session has it', () => {
  const loop = times(12, [bash('cargo fmt'), bash('cargo clippy'), bash('cargo test')]).flat();
  expect(gapsOf([loop])).toEqual([]);
  expect(subjects('workflow', [loop, loop])).toEqual(['cargo fmt → cargo clippy → cargo test']);
});

test('everyday work, refusals and empty searches are no gap', () => {
  const errors = ["The user doesn't want to proceed.", '<tool_use_error>Sibling tool call errored</tool_use_error>'];
  const calls = [READ, edit('a.ts'), bash('grep x a', 'Exit code 1'), ...errors.map((error) => ({ ...READ, error }))];
  expect(gapsOf(times(20, calls))).toEqual([]);
});

test('a file is the same in every worktree, and secrets and outside files are not named', () => {
  const sessions = ['/project', '/project/.claude/worktrees/x', '/beside'].map((root) => [
    ...['a.ts', 'b.ts', 'c.ts', '.env', 'secrets/prod/db.json'].map((path) => edit(path, root)),
    { tool: 'Edit', file: '/home/me/notes.md' },
  ]);
  expect(subjects('co-edit', sessions)).toEqual(['a.ts, b.ts, c.ts']);
});

test('one lone edit does not break up a set, but a habit of them does', () => {
  const together = times(3, [edit('a.ts'), edit('b.ts'), edit('c.ts')]);
  expect(gapsOf([[edit('a.ts')], ...together])).toMatchObject([
    { count: 3, evidence: expect.stringContaining('apart in 1') },
  ]);
  expect(gapsOf([...together, ...times(2, [edit('a.ts')])])).toEqual([]);
});

test('files of different projects stay apart, whatever their names', () => {
  const editsIn = (root) => ['a.ts', 'b.ts', 'c.ts'].map((path) => edit(path, root));
  expect(gapsOf(['/project', '/others/shop', '/others/blog'].map(editsIn))).toEqual([]);
  const oneProject = ['/others/shop', '/others/shop', '/others/shop/.claude/worktrees/x'].map(editsIn);
  expect(subjects('co-edit', oneProject)).toEqual(['shop/a.ts, shop/b.ts, shop/c.ts']);
});

test.each([
  [hook('jq -r .file | xargs npx prettier --write'), ['npm test']],
  [hook('./check.sh', '#!/bin/sh\nnpm run test'), ['prettier --write']],
  [skill('Checks a change', 'Run `npm test` first.'), ['prettier --write']],
  [skill('Checks a change', '## Steps\n\n```sh\nnpm test\n```\n\nThen report.'), ['prettier --write']],
  [skill('Checks a change', 'Run these:\n- `npm test`\n- `true`'), ['prettier --write']],
  [skill('A glossary', 'Frameworks:\n- `npm test`\n- RSpec'), ['npm test', 'prettier --write']],
  [skill('Writes docs', 'Be brief.\n\nDo not run `npm test` here.'), ['npm test', 'prettier --write']],
  [skill('Runs the test suite'), ['npm test', 'prettier --write']],
  [skill('Runs the tests', 'Run `pytest`.'), ['npm test', 'prettier --write']],
  [skill('Runs the Python tests'), ['npm test', 'prettier --write']],
  [skill('Runs a load test'), ['npm test', 'prettier --write']],
  [skill('Writes docs. Not for running tests.'), ['npm test', 'prettier --write']],
])('what %j does already is left out', (entry, left) => {
  const sessions = times(5, [bash('prettier --write a'), bash('npm test')]);
  expect(subjects('bash-command', sessions, [entry]).sort()).toEqual(left);
});

test('a hook that builds after edits covers the workflow and the failures too', () => {
  expect(gapsOf(times(8, [edit('a'), bash('go build', 'Exit code 1')]), [hook('go build ./...')])).toEqual([]);
});

test('with nothing declared, a hook is written only for a command that ran just so', () => {
  expect(gapsOf(times(5, [bash('cargo fmt')]))[0].snippet).toContain('&& cargo fmt');
  expect(gapsOf(times(5, [bash('cd a && cargo fmt')]))[0].snippet).toBeUndefined();
});

test('the list begins with different habits and keeps every kind', () => {
  const many =
    'pytest,jest,vitest,go test,npm test,cargo test,tox,rspec,mocha,eslint,mypy,black,make,psql,helm upgrade';
  const sessions = many.split(',').flatMap((command) => times(30, [bash(command)]));
  const rare = times(3, [bash('cat a', 'cat: a: No such file or directory')]);
  const gaps = gapsOf([...sessions, ...rare], [], [{ kind: 'stack', subject: 'Redis' }]).slice(0, 15);
  expect(new Set(gaps.map(({ kind }) => kind))).toEqual(new Set(['bash-command', 'error-pattern', 'stack']));
});

test('a habit that is recent or spread over sessions comes first', () => {
  const at = (time, command) => ({ ...bash(command), time });
  expect(gapsOf([...times(6, [at(0, 'jest')]), ...times(5, [at(1e11, 'pytest')])])[0].subject).toBe('pytest');
  expect(gapsOf([times(20, bash('jest')), ...times(5, [bash('pytest')])])[0].subject).toBe('pytest');
});

test('no argument, address or error text reaches a gap, however often it repeats', () => {
  const places =
    `mytool %,make %,make TOKEN=%,npm run %,npm run test:%,ssh %,git push origin %,git %,docker %,A=% go test,
    curl https://%/a,sudo -u % make,sudo -p % make,env A=% jest,npx --token % jest,python %,aws %,
    prettier --config=%,pytest -k %,pytest -p%,pytest --token -%,uv run -i % jest,xargs -a % jest,cat <<E\n%\nE`.split(
      ',',
    );
  fc.assert(
    fc.property(fc.stringMatching(/^zq[a-z]{6}[\w-]{0,12}$/), fc.constantFrom(...places), (secret, place) => {
      const command = place.replace('%', secret);
      const calls = [edit('a'), bash(command), bash(command, `Exit code 1\n${secret}`), bash(secret, 'Exit code 127')];
      expect(JSON.stringify(gapsOf(times(10, calls)))).not.toContain(secret.slice(0, 8));
    }),
  );
});

test('the views of one habit are one row, with the formatter first and at the end of the turn', () => {
  const changed = { tool: 'Edit', error: '<tool_use_error>File has been modified since read</tool_use_error>' };
  const calls = [bash('cargo clippy', 'Exit code 1'), bash('cargo fmt'), bash('cargo clippy'), changed];
  expect(gapsOf(times(8, calls))).toMatchObject([
    {
      kind: 'workflow',
      evidence: expect.stringContaining('lint failure ×8'),
      remedy: { lines: ['cargo fmt', 'cargo clippy'] },
    },
  ]);
});

test('the tests of two ecosystems are two skills, and a refused command was never run', () => {
  expect(subjects('bash-command', times(5, [bash('pytest'), bash('tox'), bash('go test')]))).toHaveLength(2);
  expect(gapsOf(times(9, [bash('pytest', "The user doesn't want to proceed with this tool use.")]))).toEqual([]);
});

test('a skill holds the commands in their order, with the flags that most sessions used', () => {
  const calls = [bash('uv run alembic upgrade --sql zq1'), bash('cd api && go test -race -count=1 ./... | tail')];
  const [{ remedy }] = gapsOf([times(9, bash('go test -v')), ...times(8, calls)]);
  expect(remedy.orders[1]).toBe(
    '1. `uv run alembic upgrade --sql <value>`\n2. `cd api && go test -race -count=1 ./...`',
  );
});

test.each([
  [[bash('git commit -m zq')]],
  [[bash('git add . && git commit -m zq && git push')]],
  [[GREP, READ, edit('a')]],
  [[bash('./a', 'Exit code 126\n./a: Permission denied')]],
])('no skill is suggested for %j, as it would be boilerplate', (calls) => {
  expect(gapsOf(times(10, calls)).filter((gap) => gap.remedy || /^Add/.test(gap.candidate))).toEqual([]);
});

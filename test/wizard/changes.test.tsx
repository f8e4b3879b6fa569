import { expect, test, vi } from 'vitest';
import { UserError } from '../../src/system/errors.ts';
import { diffRows } from '../../src/wizard/changes/diff-rows.ts';
import { ChangesScreen } from '../../src/wizard/changes/screen.tsx';
import { drawn } from '../support/drawn.tsx';
import { KEY } from '../support/keys.ts';

const changed = (path, more = {}) => ({ path, status: 'changed', added: 1, removed: 1, ...more });
const FILES = [
  changed('src/round.ts'),
  changed('notes.txt', { status: 'added', removed: 0 }),
  changed('.claude/settings.json', { withheld: 'an agent would obey it', mayAccept: true }),
  changed('private/plan.md', { withheld: 'it is off-limits' }),
];
const DIFF = '@@ -7,2 +7,2 @@\n kept\n-Math.round(cents)\n+halfEven(cents)\n';

function reviewing({ files = FILES, diff = DIFF, apply = vi.fn(async () => ({ conflicts: [] })) } = {}) {
  const finish = vi.fn();
  const review = { name: 'fix-rounding', commits: 2, files, diffOf: () => diff, apply };
  const user = drawn(<ChangesScreen review={review} finish={finish} fail={finish} />);
  user.resize(80, 24);
  return { user, apply, finish };
}

test('I read the diff, leave a file out, and apply the rest', async () => {
  const { user, apply, finish } = reviewing();
  await user.sees(/\[x\] src\/round.ts +\+1 −1/);
  await user.sees('+ halfEven(cents)');
  await user.press('j', KEY.space, KEY.enter);
  expect(apply).toHaveBeenCalledWith(['src/round.ts'], undefined);
  await expect.poll(() => finish).toHaveBeenCalledWith({ conflicts: [] });
});

test('a settings file is accepted only by choosing it, and an off-limits file never', async () => {
  const { user, apply } = reviewing();
  await user.press('A', KEY.enter);
  await user.sees('No file is chosen');
  await user.press('A');
  await user.sees('2 of 4 chosen');
  await user.press('G', KEY.space);
  await user.sees('cannot be applied: it is off-limits');
  await user.press('k', KEY.space, KEY.enter);
  expect(apply).toHaveBeenCalledWith(['src/round.ts', 'notes.txt', '.claude/settings.json'], undefined);
});

test('q leaves without applying', async () => {
  const { user, apply, finish } = reviewing();
  await user.press('q');
  expect(finish).toHaveBeenCalledWith('left');
  expect(apply).not.toHaveBeenCalled();
});

test('after a conflict I can go on with a branch', async () => {
  const apply = vi.fn(async (_, branch) => ({
    conflicts: branch ? [] : [{ path: 'notes.txt', reason: 'both added it' }],
  }));
  const { user, finish } = reviewing({ apply });
  await user.press(KEY.enter);
  await user.sees(/notes.txt +conflict/);
  expect(finish).not.toHaveBeenCalled();
  await user.choose('Make a branch');
  await user.press(KEY.enter);
  expect(apply).toHaveBeenLastCalledWith(['src/round.ts', 'notes.txt'], 'fix-rounding');
});

test('a refusal is shown, and my choice is kept', async () => {
  const { user } = reviewing({ apply: vi.fn().mockRejectedValue(new UserError('That branch exists.')) });
  await user.press(KEY.space, 'b', KEY.enter);
  await user.sees('That branch exists.');
  await user.sees('1 of 4 chosen');
});

test("an agent's names and lines cannot command the terminal", async () => {
  const { user } = reviewing({ files: [changed('a\x1b[2J\nb')], diff: '@@ -0,0 +1 @@\n+\x1b]0;title\x07\u202eon\n' });
  await user.sees('+ ␛]0;title␇\uFFFDon');
  await user.sees('a␛[2J␊b');
});

test('the ends of thousands of files and of a huge diff are a key away, in the smallest window', async () => {
  const files = Array.from({ length: 20_000 }, (_, n) => changed(`src/${n}.ts`));
  const diff = `@@ -0,0 +1,100000 @@\n${Array.from({ length: 100_000 }, (_, n) => `+line ${n}\n`).join('')}`;
  const { user } = reviewing({ files, diff });
  user.resize(60, 16);
  await user.press('G');
  await user.sees(/❯ \[x\] src\/19999.ts[\s\S]*line 0/);
  await user.press(KEY.right, 'G');
  await user.sees('+ line 99999');
  expect(user.screen().split('\n')).toHaveLength(16);
});

test('a long line goes on in the next rows, so none of it is hidden', () => {
  const line = `${'a'.repeat(30)}${'語'.repeat(20)}; rm -r data`;
  const rows = diffRows(`@@ -0,0 +3 @@\n+${line}\n`, 22).slice(1);
  expect(rows.map(({ text }) => text).join('')).toBe(line);
  expect(rows.map(({ number }) => number)).toEqual([3, undefined, undefined, undefined, undefined]);
});

test('a long line breaks between words', () => {
  const rows = diffRows('@@ -0,0 +1 @@\n+return roundHalfEven(cents, rules) + extra;\n', 32).slice(1);
  expect(rows.map(({ text }) => text)).toEqual(['return roundHalfEven(cents, ', 'rules) + extra;']);
});

import { expect, test } from 'vitest';
import { commandsIn } from '../../src/text/shell.ts';

test('a command line gives its commands, without quotes, assignments or redirections', () => {
  expect(commandsIn(`CI=1 npm test 2>&1 | grep -E 'a|b' && git add --pathspec="a b"`)).toEqual([
    { words: ['npm', 'test'], isPiped: false },
    { words: ['grep', '-E', 'a|b'], isPiped: true },
    { words: ['git', 'add', '--pathspec=a b'], isPiped: false },
  ]);
});

test('a commit message that names a command does not run it', () => {
  const commands = commandsIn(`git commit -m "$(cat <<'EOF'\nMend it\n\nnpm test; then more\nEOF\n)"`);
  expect(commands.map(({ words }) => words[0])).toEqual(['cat', 'git']);
});

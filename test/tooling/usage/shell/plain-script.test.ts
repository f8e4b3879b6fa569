import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandsInAnyScript } from '../../../../src/tooling/usage/shell/commands.ts';
import { commandsInPlainScript } from '../../../../src/tooling/usage/shell/plain-script.ts';

const MESSAGE = `"$(cat <<'EOF'\nMend it\n\nnpm test; then more\nEOF\n)"`;
const WORDS = [
  'git',
  'npm',
  './run.sh',
  '-n',
  '2',
  'CI=1',
  'a+=b',
  '*.ts',
  '~/x',
  '""',
  '"a b"',
  "'a|b'",
  '"a\\|b"',
  MESSAGE,
];
const OPERATORS = ['&&', '||', '|', ';', '\n', '2>&1', '>out', '>> log'];
const OTHERS = ['time', 'export', 'if', 'env', '"', "'", '\\', '#', '&', '$(id)', '"`id`"', '(', '{', '!', '<', '>'];

test('an everyday command line is read without the parser', () => {
  expect(commandsInPlainScript(`CI=1 npm test 2>&1 | grep -E 'a|b' && git add --pathspec="a b"`)).toEqual([
    { words: ['npm', 'test'], isPiped: false },
    { words: ['grep', '-E', 'a|b'], isPiped: true },
    { words: ['git', 'add', '--pathspec=a b'], isPiped: false },
  ]);
});

test('whatever is read without the parser is read as the parser reads it', () => {
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...WORDS), weight: 10 },
    { arbitrary: fc.constantFrom(...OPERATORS), weight: 4 },
    fc.constantFrom(...OTHERS),
  );
  const scripts = fc
    .array(fc.tuple(fc.constantFrom(' ', ' ', ' ', ''), piece), { maxLength: 8 })
    .map((pieces) => `make${pieces.flat().join('')}`);
  fc.assert(
    fc.property(scripts, (script) => {
      const commands = commandsInPlainScript(script);
      fc.pre(commands !== undefined);
      expect(commands).toEqual(commandsInAnyScript(script));
    }),
    { numRuns: 2000 },
  );
});

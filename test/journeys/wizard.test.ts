import { expect, test } from 'vitest';
import { KEY } from '../support/keys.ts';
import { Scene } from '../support/scene.ts';
import { Terminal } from '../support/terminal.ts';
import { KILN, LANDMARKS, walkTo } from '../support/wizard-steps.ts';

test('Enter alone passes every screen and writes the inventory', async () => {
  const scene = new Scene(KILN);
  const terminal = new Terminal(scene);
  await walkTo(terminal, 'Hand over');
  terminal.press(KEY.enter);
  expect(await terminal.exitStatus).toBe(0);
  await terminal.sees('inventory.md');
  expect(scene.read('inventory.md')).toContain('## Dispatch Mapping');
  expect(JSON.parse(scene.read('inventory.json')).exclusions).toEqual([]);
});

test('an answer on each screen outlasts Esc, and reaches the files', async () => {
  const scene = new Scene(KILN);
  const terminal = new Terminal(scene);
  await terminal.sees(LANDMARKS.Consent);
  terminal.press(KEY.tab, KEY.right);
  await terminal.sees('Evidence: TypeScript');
  terminal.press(KEY.esc, KEY.esc, KEY.enter, KEY.enter, 'jjj', KEY.enter, 'KILN_TOKEN', KEY.enter);
  await terminal.sees('Added (1)');
  terminal.press('g', KEY.enter, KEY.space);
  await terminal.sees('Excluded (1)');
  expect(terminal.screen()).not.toContain('skills');
  terminal.press(KEY.enter, '/No tests', KEY.enter, 'd');
  await terminal.sees('dismissed');
  terminal.press(KEY.enter, '-', KEY.right);
  await terminal.sees('Preview of inventory.md');
  terminal.press(KEY.esc);
  await terminal.sees('P1*');
  for (const text of ['dismissed', '1 of', '❯ [x]   attic/', 'KILN_TOKEN', '[Scan]']) {
    terminal.press(KEY.esc);
    await terminal.sees(text);
  }
  terminal.press(KEY.enter.repeat(5));
  await terminal.sees(LANDMARKS['Hand over']);
  terminal.press('q');
  expect(await terminal.exitStatus).toBe(0);
  for (const text of ['KILN_TOKEN', 'attic/', 'no-tests', 'P1']) expect(scene.read('decisions.json')).toContain(text);
});

test('no key of a burst is dropped', async () => {
  const folders = Array.from({ length: 40 }, (_, n) => [`bay${10 + n}/a.go`, 'package a\n']);
  const terminal = new Terminal(new Scene(Object.fromEntries(folders)));
  await walkTo(terminal, 'Exclude');
  terminal.press(KEY.down.repeat(20), 'kk', 'e', 'Sold', KEY.left, KEY.left, KEY.delete, 'l', KEY.enter);
  await terminal.sees('bay28/  Sold');
  await terminal.sees('❯ [x] ▸ bay28/');
});

test('a paste gives a field one answer for each line, and is never taken for commands', async () => {
  const terminal = new Terminal(new Scene(KILN));
  await walkTo(terminal, 'Exclude');
  terminal.paste('A\nq\n');
  terminal.press('a');
  terminal.paste('attic\n**/*.sql\nport:5432\n');
  await terminal.sees('attic↵**/*.sql↵port:5432');
  terminal.press(KEY.enter);
  await terminal.sees('Excluded (3)');
});

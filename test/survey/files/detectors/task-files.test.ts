import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMakefile } from '../../../../src/knowledge/topics/building/makefile.ts';
import { attempt } from '../../../../src/system/files.ts';
import { scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

test.each([
  ['.justfile', 'fmt:\n  f\n', { format: 'just fmt' }],
  ['Makefile', 'test:\n', undefined],
  [
    'Makefile',
    'help:\n\t@echo hi\ninstall:\n\tcp kiln /usr/bin\nfmt lint: tools\n\tkiln $@\ntest := 1\n',
    { lint: 'make lint', format: 'make fmt' },
  ],
  [
    'Makefile',
    'install:\r\n\tuv sync\r\ncheck:\r\n\truff check .\r\ndev:\r\n\tflask run\r\n',
    { install: 'make install', run: 'make dev', lint: 'make check' },
  ],
  [
    'GNUmakefile',
    'all: kiln\nkiln: a.c\n\t$(CC) -o $@ a.c\nbuild:\n\tmkdir build\ncheck: kiln\n\t./run-tests\n',
    { build: 'make', test: 'make check' },
  ],
  ['makefile', 'run:\nifndef APP\n\t$(error set APP)\nendif\n\t./$(APP)\ndefine X\ntest:\n\tx\nendef\n', undefined],
  [
    'justfile',
    'lint := "x"\nbuild target:\n  cc {{target}}\ntest *args:\n  t\n@run port="a:1 2":\n  r\n',
    { test: 'just test', run: 'just run' },
  ],
  [
    'Taskfile.yml',
    'tasks:\n  test:unit: go test\n  build: {requires: {vars: [OS]}, cmds: [b]}\n  lint: {internal: true, cmd: l}\n',
    { test: 'task test:unit' },
  ],
  ['mise.toml', '[tasks]\nfmt = "f"\n[tasks.run]\nusage = \'arg "<file>"\'\nrun = "r"\n', { format: 'mise run fmt' }],
])('the tasks of a %s are given the jobs that they do (%#)', async (path, text, commands) => {
  const { findings } = await scanScene(new Scene({ [path]: text, [`notes/${path}`]: text }));
  expect(findings.taskFiles).toEqual(commands ? [{ path, commands }] : []);
});

test('Make prefers its GNU name, and a broken task file is reported', async () => {
  const { findings } = await scanScene(
    new Scene({ GNUmakefile: 'lint:\n\tl\n', Makefile: 'test:\n\tt\n', 'Taskfile.yml': 'tasks: [' }),
  );
  expect(findings.taskFiles).toEqual([{ path: 'GNUmakefile', commands: { lint: 'make lint' } }]);
  expect(findings.unknown.map(({ path }) => path)).toEqual(['Taskfile.yml']);
});

test('whatever a Makefile holds, a command names a target that is written in it', () => {
  const piece = fc.constantFrom('test', 'build', 'fmt', ':', '=', ';', ' ', '\t', '\n', '\\\n', '#', 'x');
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join('');
      for (const { command } of attempt(() => readMakefile(text)) ?? []) expect(text).toContain(command.slice(5));
    }),
    { seed: 1 },
  );
});

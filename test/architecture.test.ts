import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from './support/scene.ts';

const LAYERS = [
  'index.ts',
  'cli',
  'wizard',
  'mcp',
  'session',
  'workspace',
  'reports',
  'inventory',
  'decisions',
  'survey',
  'agents',
  'target',
  'file-index',
  'knowledge',
  'system',
  'text',
];
const SOURCE = join(REPOSITORY, 'src');

const files = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => name.replaceAll('\\', '/'));
const imports = files.flatMap((file) => {
  const found = readFileSync(join(SOURCE, file), 'utf8').matchAll(
    /(^import |^(?:import|export|\})[^'\n]* from |\bimport\()'([^']+)'/gm,
  );
  return [...found].map(([, form, name]) => ({
    file,
    name,
    from: file.split('/')[0],
    to: name.startsWith('.') ? posix.join(posix.dirname(file), name).split('/')[0] : undefined,
    isLazy: form === 'import(',
  }));
});
const importersOf = (pattern) => [...new Set(imports.filter(({ name }) => pattern.test(name)).map(({ from }) => from))];

test('a folder imports only from the folders below it', () => {
  expect(readdirSync(SOURCE).sort()).toEqual(LAYERS.toSorted());
  expect(imports.filter(({ from, to }) => to && to !== '..' && LAYERS.indexOf(to) < LAYERS.indexOf(from))).toEqual([]);
});

test('only the wizard draws, and it is loaded only when needed', () => {
  expect(importersOf(/^(ink|react|zustand)\b/)).toEqual(['wizard']);
  const entries = imports.filter(({ from, to }) => from !== 'wizard' && to === 'wizard');
  expect(new Set(entries.map(({ isLazy }) => isLazy))).toEqual(new Set([true]));
});

test('only the MCP face has the SDK, and it is loaded only when needed', () => {
  expect(importersOf(/^@modelcontextprotocol\//)).toEqual(['mcp']);
  expect(imports.filter(({ from, to, isLazy }) => from !== 'mcp' && to === 'mcp' && !isLazy)).toEqual([]);
});

test('a face neither runs a phase nor derives an inventory of its own', () => {
  const inFaces = imports.filter(({ from }) => ['index.ts', 'cli', 'wizard', 'mcp'].includes(from));
  expect(inFaces.filter(({ name }) => /\/(surveyor|visible)\.ts$/.test(name))).toEqual([]);
});

test('what is derived cannot reach the survey itself', () => {
  const derived = imports.filter(({ file }) => /^(inventory\/(?!visible\/|assess)|reports\/)/.test(file));
  const read = ({ file }) => readFileSync(join(SOURCE, file), 'utf8');
  expect(derived.filter((it) => /\b(Survey|ScannedTree|findNode)\b(?![,.] [a-z])/.test(read(it)))).toEqual([]);
});

test('only system touches the outside world', () => {
  expect(importersOf(/^(node:)?(fs|child_process|net|https?|execa|undici)(\/|$)/)).toEqual(['system']);
});

test("the agents' side reads a project's files only through the guard", () => {
  // Transcripts are the agent's own files, and too large to hold.
  const readers = files
    .filter((file) => /^(agents\/|survey\/stack\.ts)/.test(file) && !file.includes('/transcripts/'))
    .filter((file) =>
      /\b(readWhole|readRuleFile)\b|\bfiles\.(read|open)\b/.test(readFileSync(join(SOURCE, file), 'utf8')),
    );
  expect(readers).toEqual([]);
});

test('the lock file holds no download address', () => {
  expect(readFileSync(join(REPOSITORY, 'package-lock.json'), 'utf8')).not.toMatch(/"resolved"|\.tgz/);
});

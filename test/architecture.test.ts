import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from './support/scene.ts';

const ANYWHERE = ['masks', 'system', 'text'];
/** What else each folder may import: a whole folder, or one file of it. */
const MAY_IMPORT = {
  'index.ts': ['hand-over', 'session', 'tooling', 'inventory/inventory.ts', 'command'],
  cli: [
    'wizard',
    'mcp',
    'hand-over',
    'session',
    'tooling',
    'workspace',
    'inventory',
    'decisions',
    'agents',
    'command',
    'target',
  ],
  wizard: [
    'hand-over',
    'session',
    'tooling',
    'workspace',
    'inventory',
    'decisions',
    'survey',
    'agents',
    'target',
    'file-index/tree.ts',
    'knowledge',
  ],
  mcp: ['hand-over', 'session/options.ts', 'tooling', 'inventory/markdown/digest.ts', 'command'],
  'hand-over': [
    'session',
    'tooling/catalog',
    'workspace',
    'inventory',
    'decisions',
    'survey',
    'agents',
    'command',
    'target',
    'file-index',
    'knowledge/knowledge.ts',
  ],
  session: [
    'tooling/gaps/review.ts',
    'workspace',
    'inventory',
    'decisions',
    'survey',
    'command',
    'target',
    'file-index',
    'knowledge',
  ],
  tooling: [
    'workspace/workspace.ts',
    'inventory/dispatch',
    'inventory/gaps/gap.ts',
    'decisions',
    'survey',
    'agents',
    'command',
    'target',
    'file-index',
    'knowledge',
  ],
  workspace: ['inventory', 'decisions', 'survey/made.ts', 'agents', 'target', 'file-index'],
  inventory: ['decisions', 'survey', 'target', 'file-index', 'knowledge'],
  decisions: ['survey', 'target', 'file-index'],
  survey: ['agents', 'command/caller.ts', 'target', 'file-index', 'knowledge'],
  agents: ['target', 'file-index'],
  command: ['target'],
  target: ['file-index'],
  'file-index': ['knowledge'],
  knowledge: [],
  masks: [],
  system: [],
  text: [],
};
const FOLDERS = Object.keys(MAY_IMPORT);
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
    path: posix.join(posix.dirname(file), name),
    isLazy: form === 'import(',
  }));
});
const importersOf = (pattern) => [...new Set(imports.filter(({ name }) => pattern.test(name)).map(({ from }) => from))];

const crossings = imports.filter(({ from, to }) => to && to !== '..' && to !== from);
const passes = (path, door) => `${path}/`.startsWith(`${door}/`);

test('a folder imports only what its row names', () => {
  expect(readdirSync(SOURCE).sort()).toEqual(FOLDERS.toSorted());
  const isAllowed = ({ from, path }) => [...ANYWHERE, ...MAY_IMPORT[from]].some((door) => passes(path, door));
  expect(crossings.filter((it) => !isAllowed(it)).map(({ file, path }) => `${file}: ${path}`)).toEqual([]);
});

test('imports point one way, and a row names nothing that is not used', () => {
  expect(crossings.filter(({ from, to }) => FOLDERS.indexOf(to) < FOLDERS.indexOf(from))).toEqual([]);
  const doors = Object.entries(MAY_IMPORT).flatMap(([folder, row]) => row.map((door) => [folder, door]));
  const isUsed = ([folder, door]) => crossings.some(({ from, path }) => from === folder && passes(path, door));
  expect(doors.filter((door) => !isUsed(door))).toEqual([]);
});

test("nobody reaches into one agent's adapter", () => {
  expect(crossings.filter(({ path }) => /^agents\/[^/]+\//.test(path))).toEqual([]);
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

test('an inventory is written only together with what was handed over from the last one', () => {
  const writers = files.filter((file) => /\bsession\.write\(/.test(readFileSync(join(SOURCE, file), 'utf8')));
  expect(writers).toEqual(['hand-over/write.ts']);
});

test('what is derived cannot reach the survey itself', () => {
  const derived = imports.filter(({ file }) => /^(inventory\/(?!visible\/|assess))/.test(file));
  const read = ({ file }) => readFileSync(join(SOURCE, file), 'utf8');
  expect(derived.filter((it) => /\b(Survey|ScannedTree|findNode)\b(?![,.] [a-z])/.test(read(it)))).toEqual([]);
});

test('only system touches the outside world', () => {
  expect(importersOf(/^(node:)?(fs|child_process|net|https?|execa|undici)(\/|$)/)).toEqual(['system']);
});

test("the agents' side reads a project's files only through the guard", () => {
  // Transcripts are the agent's own files, and too large to hold. A guard is made from the limits, and the
  // user names the file that the scout's command audits.
  const readers = files
    .filter((file) => /^(agents|tooling)\//.test(file) && !/\/transcripts\/|\/(limits|scout\/command)\.ts$/.test(file))
    .filter((file) =>
      /\b(readWhole|readRuleFile)\b|\bfiles\.(read|open)\b/.test(readFileSync(join(SOURCE, file), 'utf8')),
    );
  expect(readers).toEqual([]);
});

test('the lock file holds no download address', () => {
  expect(readFileSync(join(REPOSITORY, 'package-lock.json'), 'utf8')).not.toMatch(/"resolved"|\.tgz/);
});

import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scene } from '../../support/scene.ts';
import { inCopy, objects, write } from './writing.ts';

const PATHS = ['a', 'b', 'src/c', 'src/é d', 'src/e', 'private/a', 'private/f'];
const steps = fc.array(
  fc.record({
    action: fc.constantFrom('add', 'add', 'edit', 'edit', 'move', 'move and edit', 'stub', 'copy', 'delete', 'merge'),
    from: fc.nat(20),
    to: fc.constantFrom(...PATHS),
    branch: fc.constantFrom('main', 'main', 'side'),
  }),
  { minLength: 12, maxLength: 30 },
);

/** Each version has a last line of its own, and remembers those of the versions that it was made from. */
function played(moves) {
  const trees = { main: new Map(), side: new Map() };
  const tips = { main: 0, side: 0 };
  const closed = new Set<string>();
  const commits = moves.map(({ action, from, to, branch }, index) => {
    const other = branch === 'main' ? 'side' : 'main';
    const parent = tips[branch] || tips[other];
    const before = trees[tips[branch] ? branch : other];
    const tree = new Map<string, { body: string; past: string[] }>(before);
    const fresh = { body: `line of file ${index}\n`.repeat(30), past: [`<version ${index}>`] };
    const [source = to, file = fresh] = [...tree][from % tree.size] ?? [];
    const edited = { ...file, past: [...file.past, `<version ${index}>`] };
    const isFree = !tree.has(to);
    if (action === 'merge') for (const [path, theirs] of trees[other]) tree.set(path, theirs);
    else if (action === 'delete') tree.delete(source);
    else if (action === 'edit' || !isFree) tree.set(source, edited);
    else if (action === 'add') tree.set(to, fresh);
    else {
      if (action === 'stub') tree.set(source, fresh);
      else if (action !== 'copy') tree.delete(source);
      tree.set(to, action === 'move and edit' ? edited : file);
    }
    for (const [path, { past }] of tree) if (path.startsWith('private/')) for (const mark of past) closed.add(mark);
    const touches = ['private/a', 'private/f'].some(
      (path) => String(tree.get(path)?.past) !== String(before.get(path)?.past),
    );
    const files = Object.fromEntries([...tree].map(([path, { body, past }]) => [path, `${body}${past.at(-1)}\n`]));
    const text = [
      `commit refs/heads/${branch}\nmark :${index + 1}\ncommitter Dev <dev@example.test> ${1e9 + index} +0000`,
      `data <<END\n${touches ? 'HIDDEN' : 'open'}\nEND`,
      ...(parent ? [`from :${parent}`] : []),
      ...(action === 'merge' && tips[other] && tips[other] !== parent ? [`merge :${tips[other]}`] : []),
      'deleteall',
      ...Object.entries(files).map(([path, content]) => `M 100644 inline ${path}\ndata <<END\n${content}END`),
      `\nreset refs/tags/v${index}\nfrom :${index + 1}\n\n`,
    ].join('\n');
    [trees[branch], tips[branch]] = [tree, index + 1];
    return text;
  });
  return { commits, closed };
}

test('no random history of moves, copies and merges brings off-limits content into the copy', async () => {
  const property = fc.asyncProperty(steps, async (moves) => {
    const last = { action: 'add', from: 0, to: 'kept', branch: 'main' };
    const { commits, closed } = played([{ ...last, to: 'a' }, ...moves, last]);
    const scene = new Scene({});
    scene.git('init', '-b', 'main');
    // As in a real copy, the twin of an off-limits file is not among the files.
    const isAllowedIn = (count) => {
      const listed = [...scene.git('ls-files', '-sz').matchAll(/ (\w+) 0\t([^\0]+)/g)];
      const { closed } = played([{ ...last, to: 'a' }, ...moves, last].slice(0, count));
      const read = (path) => String(scene.system.files.readWhole(join(scene.project, path), 2 ** 20));
      return (path) => listed.some((row) => row[2] === path) && ![...closed].some((mark) => read(path).includes(mark));
    };
    let isAllowed = (_path) => false;
    for (const count of [commits.length - 3, commits.length]) {
      const input = commits.slice(0, count).join('');
      execFileSync('git', ['fast-import', '--quiet'], { cwd: scene.project, env: scene.system.env, input });
      scene.git('reset', '--hard');
      isAllowed = isAllowedIn(count);
      expect(await write(scene, { isAllowed })).toEqual([]);
    }
    const held = objects(scene);
    expect([...closed, 'HIDDEN', 'private'].filter((mark) => held.includes(mark))).toEqual([]);
    const allowed = scene.git('ls-files', '-z').split('\0').filter(isAllowed);
    expect(inCopy(scene, 'ls-files', '-z').split('\0')).toEqual(expect.arrayContaining(allowed));

    const refs = inCopy(scene, 'for-each-ref');
    for (const folder of ['copy', 'store']) rmSync(join(scene.root, folder), { recursive: true });
    await write(scene, { isAllowed });
    expect(inCopy(scene, 'for-each-ref')).toBe(refs);
  });
  await fc.assert(property, { seed: 27, numRuns: 10, endOnFailure: true });
}, 120_000);

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_IN_TABLE } from '../../../src/inventory/dispatch/table.ts';
import { readCatalog } from '../../../src/tooling/catalog/catalog.ts';
import { reviewTooling } from '../../../src/tooling/gaps/review.ts';
import { checkInstructions } from '../../../src/tooling/instructions/check.ts';
import { claimsIn } from '../../../src/tooling/instructions/claims.ts';
import { Scene } from '../../support/scene.ts';

const APP = {
  'package.json': { scripts: { test: 'vitest' } },
  'pnpm-lock.yaml': '',
  Makefile: 'seed:\n\ttrue\n',
  'src/index.ts': 'export {};\n',
  'web/package.json': { scripts: { dev: 'vite' } },
  'web/src/app.ts': '',
  'api/package.json': { scripts: { migrate: 'knex' } },
};
const check = async ({ system, project }, isOffLimits = undefined) =>
  (await checkInstructions(system, readCatalog(system, project, { isOffLimits }), true)).map(
    ({ path, line, message, mend }) => `${path}:${line}: ${message} ${mend}`,
  );

test.each([
  ['AGENTS.md', 'Run `pnpm test:e2e`.', '1: package.json has no task test:e2e.'],
  ['GEMINI.md', '```sh\r\nmake seed\r\nmake deploy # ship\r\n```', '3: Makefile has no task deploy.'],
  ['web/AGENTS.md', 'Run `pnpm run migrate` and `pnpm dev`.', '1: web/package.json has no task migrate.'],
  ['.cursor/rules/a.mdc', '---\nglobs: *.ts\n---\nRoutes are in `src/routes.ts`.', '4: src/routes.ts does not exist.'],
  [
    '.github/copilot-instructions.md',
    'Run `npm ci`, then `npm test`.',
    '1: It says to use npm, but the project uses pnpm.',
  ],
  ['CLAUDE.md', 'See @docs/style.md.', '1: The import @docs/style.md leads nowhere.'],
  ['.claude/skills/ship/SKILL.md', 'Read [the steps](steps.md).', '1: steps.md does not exist.'],
])('%s is held against the project', async (path, text, said) => {
  expect(await check(new Scene({ ...APP, [path]: text }))).toEqual([expect.stringContaining(`${path}:${said}`)]);
});

test.each([
  'Never run `npm install`. Use `pnpm vitest`, `pnpm dev` or `npm i -g pnpm`.',
  'Do not touch:\n\n- `src/utils/`',
  'Name it like `src/cart.ts`, or `src/<name>.ts`. Create `src/cart.ts`.',
  'Start `dist/index.js` with `src/made/schema.ts` and `src/app.ts`.',
  'Each provider is `src/PROVIDER_NAME.ts`.',
  'Start scripts with `pnpm run`.',
  'Give your project tests. Follow `src/auth.test.ts`.',
  'Send `text/html`. Ask @shop/owners about @types/node.',
  '```sh\ncd elsewhere\nmake deploy\n```\n<!-- `make gone` -->',
])('%j is no dead claim', async (text) => {
  const scene = new Scene({ ...APP, '.gitignore': 'made/\n', 'CLAUDE.md': text });
  scene.commit();
  expect(await check(scene)).toEqual([]);
});

test('a Makefile that includes another may have any target', async () => {
  expect(await check(new Scene({ Makefile: 'include more.mk\n', 'AGENTS.md': 'Run `make deploy`.' }))).toEqual([]);
});

test('git gives the new name of a file or a folder', async () => {
  const scene = new Scene({ ...APP, 'AGENTS.md': 'Start at `src/index.ts`.\n\nPages are in `web/src/`.' });
  scene.commit();
  scene.git('mv', 'src/index.ts', 'src/main.ts');
  scene.commit();
  scene.git('mv', 'web/src', 'web/pages');
  expect(await check(scene)).toEqual([
    expect.stringContaining('to src/main.ts'),
    expect.stringContaining('to web/pages'),
  ]);
});

test('nothing is said of what is off-limits', async () => {
  const scene = new Scene({ ...APP, 'AGENTS.md': 'See `api/gone.ts` and run `pnpm run migrate`.' });
  expect(await check(scene, (path) => path.endsWith('api'))).toEqual([]);
});

test('dead instructions are a gap', async () => {
  const { system, project } = new Scene({ ...APP, 'AGENTS.md': 'Run `make deploy`.' });
  const { gapsFor } = await reviewTooling(system, { subject: 'upkeep', project, table: BUILT_IN_TABLE });
  expect(gapsFor([])).toMatchObject([{ id: 'dead-instructions', title: '1 dead instruction for agents' }]);
});

test('a claim stands on the line that it names', () => {
  const piece = fc.constantFrom('`a/b`', '\n', '\n\n', '```', '- ', '# ', '@c.md', ' ', '<!--', '-->', '[d](e.md)');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const lines = pieces.join('').split('\n');
      for (const { text, line } of claimsIn(lines.join('\n'))) expect(lines[line - 1]).toContain(text.split(' ')[0]);
    }),
    { seed: 1 },
  );
});

import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pagesOf } from '../../src/text/pages.ts';
import { BodyIndex } from '../../src/tooling/scout/matching/body-index.ts';
import { Stems } from '../../src/tooling/scout/matching/terms.ts';
import { discover } from '../support/command.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';

const skill = (name, description, body = '') => ({
  [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\n${body}`,
});
const KILN = {
  ...skill('glazing', 'Use when mixing or applying a glaze to pottery.'),
  ...skill('firing', 'Use when planning the temperature schedule of a kiln for pottery.'),
};
const scout = async (scene, ...args) => JSON.parse((await discover(scene, 'scout', '--json', ...args)).stdout);

test('a skill is found by words that only its body has', async () => {
  const filler = 'Work slowly, and write down what you did. '.repeat(8);
  const others = Array.from({ length: 20 }, (_, n) => skill(`craft${n}`, `Use when doing craft number ${n}.`, filler));
  const scene = new Scene(
    Object.assign(
      skill('glazing', 'Use when finishing pottery.', `# Crazing and pinholes\n${filler} Crazing comes of tension.`),
      ...others,
    ),
  );
  expect((await scout(scene, 'crazing and pinholes on my mugs', '--catalog', 'skills')).candidates[0].id).toBe(
    'glazing',
  );
});

test('an unsure answer names its candidates and no command, until one is picked', async () => {
  const scene = new Scene(KILN);
  const args = ['sell my pottery', '--catalog', 'skills'];
  expect(await scout(scene, ...args)).toMatchObject({
    verdict: 'AMBIGUOUS',
    isUnsure: true,
    install: [],
    candidates: [{}, {}],
  });
  expect(await scout(scene, ...args, '--pick', 'firing')).toMatchObject({
    verdict: 'MISSING',
    id: 'firing',
    install: [expect.any(String), expect.any(String)],
  });
  expect((await discover(scene, 'scout', ...args, '--pick', 'selling')).status).toBe(2);
});

test("Claude Code's guide takes only questions about Claude Code", async () => {
  const scene = new Scene(KILN);
  expect((await scout(scene, 'how does the hooks setting work in Claude Code')).id).toBe('claude-code-guide');
  expect((await scout(scene, 'answer questions on how a feature or setting works')).candidates).toEqual([]);
});

test('the list tells what is installed from what a catalog holds', async () => {
  const scene = new Scene(KILN);
  scene.write(skill('wedging', 'Use when kneading clay.'), join(scene.project, '.claude'));
  const { installed, catalog } = await scout(scene, '--list', '--catalog', 'skills/firing');
  expect([installed[0].id, catalog.map(({ id }) => id)]).toEqual(['wedging', ['firing']]);
});

test('a catalog at a git URL gives a line that works in another home', async () => {
  needs('shell');
  const [scene, other] = [new Scene(KILN).commit(), new Scene()];
  const url = `${pathToFileURL(scene.project).href}#main`;
  const { install } = await scout(scene, '--pick', 'glazing', '--catalog', url);
  expect(install.join()).not.toContain(scene.home);
  execSync(install.join('\n'), { cwd: other.project, env: { ...other.env, TMPDIR: other.root }, stdio: 'pipe' });
  expect(other.read('.claude/skills/glazing/SKILL.md', other.home)).toContain('applying a glaze');
  scene
    .write({ '.claude-plugin/marketplace.json': { name: 'clay', plugins: [{ name: 'kit', source: './' }] } })
    .commit();
  expect((await scout(scene, '--pick', 'glazing', '--catalog', url)).install).toEqual([
    `/plugin marketplace add ${url}`,
    '/plugin install kit@clay',
  ]);
});

test('a session starts with a line only when CLAUDE.md has more than three discrepancies', async () => {
  const listing = (names) => new Scene({ 'CLAUDE.md': `## AVAILABLE TOOLS\n\n**Skills**: ${names}\n` });
  expect(await discover(listing('one, two, three'), 'sync', '--nudge')).toEqual({ status: 0, stdout: '', stderr: '' });
  expect((await discover(listing('one, two, three, four'), 'sync', '--nudge')).stdout).toMatch(
    /^CLAUDE.md is out of step: 4 discrepancies.*\n$/,
  );
});

test('any word of a body is found by its own stem', () => {
  const property = fc.property(
    fc.constantFrom('happy', 'queries', 'k8s', 'hoping', 'built', 'databases', 'relational'),
    fc.lorem(),
    (word, rest) => {
      const stems = new Stems();
      const index = new BodyIndex([{ description: '', body: `${rest} ${word}` }, { description: '' }], stems);
      expect([...index.scores(new Map([[stems.of(word), 1]]))].map(Math.sign)).toEqual([1, 0]);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('pages lose nothing, and none is too long', () => {
  const property = fc.property(fc.array(fc.string({ unit: 'grapheme', maxLength: 60 })), (lines) => {
    const pages = pagesOf(lines.join('\n'), 40);
    expect(pages.join('').replaceAll('\n', '')).toBe(lines.join('').replaceAll('\n', ''));
    expect(pages.filter((page) => Buffer.byteLength(page) > 40)).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

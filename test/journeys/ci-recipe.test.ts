import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { needs } from '../support/platform.ts';
import { REPOSITORY, Scene } from '../support/scene.ts';

const { jobs } = load(/```yaml\n(.*?)```/s.exec(readFileSync(join(REPOSITORY, 'docs/ci.md'), 'utf8'))[1]);
const commandsOf = (job) => jobs[job].steps.find(({ id }) => id === job).run;

const SHOP = {
  'package.json': JSON.stringify({ name: 'shop', private: true, workspaces: ['packages/*'] }),
  'packages/money/package.json': JSON.stringify({ name: 'money' }),
  'packages/money/index.js': 'export const cents = 100;\n'.repeat(900),
  'packages/till/package.json': JSON.stringify({ name: 'till', dependencies: { money: '*' } }),
  'packages/till/index.js': 'export const total = 100;\n'.repeat(900),
};

test('the CI recipe studies the packets in clones, wave by wave, and opens one pull request', () => {
  needs('shell');
  const scene = new Scene(SHOP);
  const [origin, calls] = [join(scene.root, 'origin.git'), join(scene.root, 'gh-calls')];
  scene.program('discover', `exec "${process.execPath}" "${join(REPOSITORY, 'bin/discover.js')}" "$@"`);
  scene.program('node', `exec "${process.execPath}" "$@"`);
  scene.program('gh', `echo "$1 $2" >> "${calls}"`);
  scene.program(
    'claude',
    `[ -n "$DISCOVER_OUTPUT" ] || exit 0
printf '# About %s\\n\\nIt holds the constants that the rest of the shop reads, and has no other behaviour.\\n' "$DISCOVER_PACKET" > "$DISCOVER_OUTPUT"`,
  );
  const env = { ...scene.env, PATH: [scene.bin, '/usr/bin', '/bin'].join(delimiter) };
  const shell = (cwd, commands, more = {}) => {
    const ran = spawnSync('sh', ['-ec', commands], { cwd, env: { ...env, ...more }, encoding: 'utf8' });
    expect(ran.status, ran.stdout + ran.stderr).toBe(0);
    return ran.stdout;
  };
  scene.commit();
  shell(scene.project, 'discover --yes --no-web --no-services && discover make packets --budget 8k');
  scene.commit();
  shell(scene.project, `git branch -M main && git clone -q --bare . "${origin}"`);

  let machines = 0;
  /** Each job has a clone and a home of its own. */
  function machine(ref) {
    const root = join(scene.root, `machine-${++machines}`);
    const [clone, output] = [join(root, 'shop'), join(root, 'output')];
    mkdirSync(join(root, 'home'), { recursive: true });
    writeFileSync(output, '');
    execFileSync('git', ['clone', '-q', '--branch', ref, origin, clone], { env });
    const given = { HOME: join(root, 'home'), RUNNER_TEMP: root, GITHUB_OUTPUT: output, GITHUB_REF_NAME: ref };
    const run = (job, more = {}) => shell(clone, commandsOf(job), { ...given, GITHUB_RUN_ID: '7', ...more });
    return { clone, run, planned: () => JSON.parse(readFileSync(output, 'utf8').replace('packets=', '')) };
  }

  const waves = [];
  let last = machine('main');
  for (let ref = 'main'; waves.length < 4; ref = 'findings-7') {
    last.run('plan');
    if (last.planned().length === 0) break;
    waves.push(last.planned());
    const gatherer = machine(ref);
    for (const packet of last.planned()) {
      const { clone, run } = machine(ref);
      run('study', { PACKET: packet });
      cpSync(join(clone, `workspace/findings/${packet}.md`), join(gatherer.clone, `workspace/findings/${packet}.md`));
    }
    gatherer.run('gather');
    last = machine('findings-7');
  }

  expect(waves).toHaveLength(2);
  expect(waves[0]).toContainEqual(expect.stringContaining('money'));
  expect(waves[1]).toEqual([expect.stringContaining('till')]);
  expect(readFileSync(calls, 'utf8')).toBe('pr create\nworkflow run\nworkflow run\n');
  const { packets } = JSON.parse(shell(last.clone, 'discover status --check --json'));
  expect(packets.map(({ state }) => state)).toEqual(waves.flat().map(() => 'done'));
  expect(existsSync(join(last.clone, 'workspace/findings/README.md'))).toBe(true);
}, 120_000);

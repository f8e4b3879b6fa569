// Measures the built `discover scout` on labelled tasks, in a temporary project and home.
// Usage: node scripts/scout-accuracy.js CATALOG.json TASKS.jsonl
// A line of TASKS is {"task": …, "expected": ID or [IDs], "kind": …}. Leave out "expected" where no skill should fit.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const DISCOVER = fileURLToPath(new URL('../bin/discover.js', import.meta.url));
const isSure = ({ verdict }) => verdict !== 'AMBIGUOUS' && verdict !== 'NONEXISTENT';
const isAmong =
  (count) =>
  ({ expected, ids }) =>
    ids.slice(0, count).some((id) => expected.includes(id));
const share = (among, holds) => `${((100 * among.filter(holds).length) / (among.length || 1)).toFixed(0)}%`;

function readTasks(path) {
  return readFileSync(path, 'utf8')
    .split('\n')
    .flatMap((line, index) => {
      if (!line.trim()) return [];
      try {
        const { task, expected = [], kind = 'tasks' } = JSON.parse(line);
        return [{ task: task.trim().replace(/\s+/g, ' '), expected: [expected].flat(), kind }];
      } catch {
        throw new Error(`Line ${index + 1} of ${path} is not a JSON object with a "task". Mend or remove it.`);
      }
    });
}

function scout(catalog, rows) {
  const root = mkdtempSync(join(tmpdir(), 'scout-accuracy-'));
  try {
    const [home, project, list] = ['home', 'project', 'tasks.txt'].map((name) => join(root, name));
    mkdirSync(home);
    mkdirSync(project);
    writeFileSync(list, rows.map(({ task }) => `${task}\n`).join(''));
    const run = spawnSync(process.execPath, [DISCOVER, 'scout', '--audit', list, '--catalog', catalog, '--json'], {
      cwd: project,
      env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home },
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    if (run.status !== 0) throw new Error(`discover scout failed: ${run.error?.message ?? run.stderr.trim()}`);
    const { results } = JSON.parse(run.stdout);
    if (results.length !== rows.length) throw new Error(`${rows.length} tasks got ${results.length} answers.`);
    return results.map(({ verdict, candidates }, at) => ({
      ...rows[at],
      verdict,
      ids: candidates.map(({ id }) => id),
    }));
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function summary(kind, answers) {
  const fitting = answers.filter(({ expected }) => expected.length > 0);
  const found = `first ${share(fitting, isAmong(1))}, among three ${share(fitting, isAmong(3))}, sure ${share(fitting, isSure)}`;
  return `${kind} (${answers.length}): ${found}; wrong of the sure ${share(answers.filter(isSure), (it) => !isAmong(1)(it))}`;
}

const [catalog, tasks] = process.argv.slice(2);
try {
  if (!tasks) throw new Error('Usage: node scripts/scout-accuracy.js CATALOG.json TASKS.jsonl');
  const answers = scout(resolve(catalog), readTasks(tasks));
  for (const kind of new Set(answers.map((answer) => answer.kind))) {
    const ofKind = answers.filter((answer) => answer.kind === kind);
    console.log(summary(kind, ofKind));
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}

// Runs the bundle through its commands, then saves the code that V8 compiled, which later runs need not compile again.
// The build starts it in a temporary home. It asks no service and looks at no port or process.
import { cpSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { PassThrough, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import launcher from '../../bin/load-bundle.js';
import { writeTranscripts } from '../bench/transcripts.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const QUIET = ['--no-web', '--no-services'];
const { runProcess, script } = launcher.loadBundle('none');

function run(...args) {
  process.argv.splice(2, Number.POSITIVE_INFINITY, ...args);
  return runProcess();
}

function save(use) {
  const path = launcher.cachePath(use);
  writeFileSync(`${path}.draft`, script.createCachedData());
  renameSync(`${path}.draft`, path);
}

async function pressEnterThroughWizard() {
  const keyboard = Object.assign(new PassThrough(), { isTTY: true, setRawMode: () => keyboard });
  const screen = Object.assign(new Writable({ write: (_, __, done) => done() }), {
    isTTY: true,
    columns: 80,
    rows: 24,
  });
  Object.defineProperties(process, { stdin: { value: keyboard }, stdout: { value: screen } });
  const timer = setInterval(() => keyboard.write('\r'), 20);
  await run('project', ...QUIET);
  clearInterval(timer);
}

async function runToolingCommands() {
  mkdirSync('.claude/skills/tidy', { recursive: true });
  writeFileSync('.claude/skills/tidy/SKILL.md', '---\nname: tidy\ndescription: Use when sorting imports.\n---\n');
  writeTranscripts(resolve('.claude'), resolve('project'), 1);
  for (const command of [['tools'], ['sync', '--check'], ['usage'], ['scout', 'sort the imports']])
    await run(...command, '--project', command[0] === 'usage' ? 'project' : '.');
}

const { stdin, stdout } = Object.getOwnPropertyDescriptors(process);
process.setMaxListeners(0);
cpSync(join(root, 'fixtures'), 'project', { recursive: true });
await run('project', '--yes', ...QUIET);
await run('project', '--yes', ...QUIET);
// The checkout has what the fixtures lack: a history and ignore rules.
await run(root, '--yes', '--workspace', 'own', ...QUIET);
save('survey');
await pressEnterThroughWizard();
save('wizard');
Object.defineProperties(process, { stdin, stdout });
await runToolingCommands();
save('tooling');
process.exit(0);

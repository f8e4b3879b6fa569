// Where measured processes run: a temporary home, working folder and workspace, and next to no environment.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

/** A failure whose message says all that the user needs. */
export class BenchError extends Error {}

export function node(...args) {
  return [process.execPath, ...args];
}

export function discover(...args) {
  return node(join(CHECKOUT, 'bin/discover.js'), ...args);
}

export function floor(folder) {
  return node(join(CHECKOUT, 'scripts/bench/floor.js'), folder);
}

export function onPath(name) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

const temporaryFolders = [];
process.on('exit', () => {
  for (const folder of temporaryFolders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

/** It is removed when the benchmark ends, however that comes about. */
export function temporaryFolder(parent = tmpdir()) {
  const folder = realpathSync(mkdtempSync(join(parent, 'discover-bench-')));
  temporaryFolders.push(folder);
  return folder;
}

export class Sandbox {
  /** With `services`, a scan also looks at this machine's ports, processes and containers. */
  constructor({ services = false } = {}) {
    this.scope = services ? ['--no-web'] : ['--no-web', '--no-services'];
    const root = temporaryFolder();
    this.home = join(root, 'home');
    this.cache = join(this.home, '.cache');
    this.cwd = join(root, 'project');
    this.workspace = join(root, 'workspace');
    for (const folder of [this.home, this.cwd]) mkdirSync(folder);
    const { PATH, DOCKER_HOST, SystemRoot = '' } = process.env;
    const places = { HOME: this.home, USERPROFILE: this.home, TMPDIR: root };
    Object.assign(places, { XDG_CACHE_HOME: this.cache, LOCALAPPDATA: this.cache });
    this.env = { PATH, DOCKER_HOST, SystemRoot, ...places, LANG: 'C.UTF-8', SYFT_CHECK_FOR_APP_UPDATE: 'false' };
  }

  /** The command that scans a folder into the workspace. */
  scan(folder, ...args) {
    return discover(folder, ...args, ...this.scope, '--workspace', this.workspace);
  }

  clearWorkspace() {
    rmSync(this.workspace, { recursive: true, force: true });
  }

  /**
   * Runs a command to its end. A first run has no workspace and no survey cache, but keeps the start-up cache. Its
   * output goes to the null device unless it is to be kept.
   */
  async run(command, { keepsOutput = false, isRerun = false } = {}) {
    if (!isRerun) {
      this.clearWorkspace();
      rmSync(join(this.cache, 'discover/surveys'), { recursive: true, force: true });
    }
    const [program, ...args] = command;
    const stdio = ['ignore', keepsOutput ? 'pipe' : 'ignore', 'pipe'];
    const started = performance.now();
    const child = spawn(program, args, { cwd: this.cwd, env: this.env, stdio });
    const stop = () => child.kill();
    process.prependListener('exit', stop);
    const [[status], output, errors] = await Promise.all([
      once(child, 'close'),
      keepsOutput ? text(child.stdout) : '',
      text(child.stderr),
    ]);
    const milliseconds = performance.now() - started;
    process.off('exit', stop);
    if (status !== 0) throw new BenchError(`\`${command.join(' ')}\` failed: ${errors.trim().slice(0, 400)}`);
    return { milliseconds, output, errors };
  }

  async output(command) {
    return (await this.run(command, { keepsOutput: true })).output;
  }
}

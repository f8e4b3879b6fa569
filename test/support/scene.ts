import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { realFiles } from '../../src/system/files.ts';
import { realPrograms } from '../../src/system/programs.ts';
import type { System } from '../../src/system/system.ts';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

/** A throw-away project and home folder. The only real program that its system can run is git. */
export class Scene {
  readonly root = realpathSync.native(mkdtempSync(join(tmpdir(), 'discover-test-')));
  readonly project = join(this.root, 'project');
  readonly home = join(this.root, 'home');
  readonly workspace = join(this.root, 'out');
  readonly bin = join(this.root, 'bin');
  readonly env: Record<string, string | undefined> = {
    PATH: [this.bin, process.env.PATH].join(delimiter),
    HOME: this.home,
    USERPROFILE: this.home,
    SystemRoot: process.env.SystemRoot,
    GIT_CONFIG_NOSYSTEM: '1',
  };
  readonly system: System;
  private readonly allowedPrograms = new Set(['git']);

  constructor(contents = {}) {
    for (const folder of [this.project, this.home, this.bin]) mkdirSync(folder);
    onTestFinished(() => rmSync(this.root, { recursive: true, force: true }));
    const programs = realPrograms(this.env);
    this.system = {
      files: { ...realFiles },
      programs: {
        isInstalled: (name) => this.allowedPrograms.has(name),
        run: async (name, args, options) =>
          this.allowedPrograms.has(name)
            ? programs.run(name, args, options)
            : { outcome: 'missing', stdout: '', stderr: '' },
      },
      env: this.env,
      home: this.home,
      platform: process.platform,
      now: () => new Date('2026-01-15T12:00:00Z'),
    };
    this.write(contents);
  }

  /** Writes each value as bytes, text or JSON. */
  write(contents, under = this.project) {
    for (const [name, content] of Object.entries(contents)) {
      const path = join(under, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(
        path,
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
      );
    }
    return this;
  }

  withFixture(name) {
    cpSync(join(REPOSITORY, 'fixtures', name), this.project, { recursive: true });
    return this;
  }

  read(name, under = this.workspace) {
    return readFileSync(join(under, name), 'utf8');
  }

  /** Installs a stand-in for a program, as a shell script. */
  program(name, script) {
    this.write({ [name]: `#!/bin/sh\n${script}\n` }, this.bin);
    chmodSync(join(this.bin, name), 0o755);
    this.allowedPrograms.add(name);
    return this;
  }

  uninstall(name) {
    this.allowedPrograms.delete(name);
    return this;
  }

  git(...args) {
    const identity = [
      '-c',
      'user.name=Dev One',
      '-c',
      'user.email=one@example.test',
      '-c',
      'protocol.file.allow=always',
    ];
    return execFileSync('git', [...identity, ...args], {
      cwd: this.project,
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  commit(author = 'Dev One <one@example.test>') {
    this.git('init', '-b', 'main');
    this.git('add', '-A');
    this.git('commit', '--allow-empty', '-m', 'change', `--author=${author}`);
    return this;
  }
}

import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo, Server, Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { realFiles } from '../../src/system/files.ts';
import { realForeground } from '../../src/system/foreground.ts';
import { type Http, realHttp } from '../../src/system/http.ts';
import { realPrograms } from '../../src/system/programs.ts';
import { connectOnLoopback, type ListeningSocket, type RunningProcess } from '../../src/system/sockets.ts';
import type { System } from '../../src/system/system.ts';
import { needs, slashed } from './platform.ts';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

/** The pid that this run has in a scene's socket table. */
export const OWN_PID = 900;

export interface TestServer {
  port: number;
  origin: string;
  /** The paths that it was asked for. */
  requests: string[];
}

/**
 * A throw-away project and home folder. The only real program that its system can run is git, and the only ports
 * that it can reach are those of the servers that it started.
 */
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
  /** What the system's socket table shows. Both are empty until a test fills them. */
  readonly sockets: ListeningSocket[] = [];
  readonly processes: RunningProcess[] = [];
  /** The waits that were asked for, in milliseconds. None of them takes any time. */
  readonly pauses: number[] = [];
  private readonly ownPorts = new Set<number>();
  private readonly allowedPrograms = new Set(['git']);

  constructor(contents = {}) {
    for (const folder of [this.project, this.home, this.bin]) mkdirSync(folder);
    onTestFinished(() => rmSync(this.root, { recursive: true, force: true }));
    const programs = realPrograms(this.env);
    const http = realHttp(this.env);
    const fenced =
      (get: Http['get']): Http['get'] =>
      async (url, options) =>
        URL.canParse(url) && this.isOwnServer(new URL(url).hostname, Number(new URL(url).port))
          ? get(url, options)
          : { outcome: 'failed', reason: 'the network is unreachable' };
    this.system = {
      files: { ...realFiles },
      programs: {
        isInstalled: (name) => this.allowedPrograms.has(name),
        run: async (name, args, options) =>
          this.allowedPrograms.has(name)
            ? programs.run(name, args, options)
            : { outcome: 'missing', stdout: '', stderr: '' },
      },
      foreground: (command, options) =>
        this.allowedPrograms.has(command[0]) ? realForeground(this.env)(command, options) : Promise.resolve(127),
      http: { prepare: http.prepare, get: fenced(http.get), getLocal: fenced(http.getLocal) },
      sockets: {
        readTable: async () => ({ status: 'read', sockets: this.sockets, processes: this.processes, ownPid: OWN_PID }),
        connect: async (host, port, options) =>
          this.isOwnServer(host, port) ? connectOnLoopback(host, port, options) : 'refused',
      },
      env: this.env,
      home: this.home,
      platform: process.platform,
      now: () => new Date('2026-01-15T12:00:00Z'),
      pause: async (milliseconds) => void this.pauses.push(milliseconds),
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
    needs('shell');
    this.write({ [name]: `#!/bin/sh\n${script}\n` }, this.bin);
    chmodSync(join(this.bin, name), 0o755);
    this.allowedPrograms.add(name);
    return this;
  }

  private isOwnServer(host: string, port: number): boolean {
    return host === '127.0.0.1' && this.ownPorts.has(port);
  }

  /** Starts any kind of server on a free loopback port, until the test ends. */
  async listen(server: Server): Promise<number> {
    const connections = new Set<Socket>();
    server.on('connection', (socket) => connections.add(socket.on('error', () => undefined)));
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => {
      server.close();
      for (const socket of connections) socket.destroy();
    });
    const { port } = server.address() as AddressInfo;
    this.ownPorts.add(port);
    return port;
  }

  /** Starts an HTTP server. Given a table by path, it answers with text or JSON, and with 404 to other paths. */
  async serve(answers: RequestListener | Record<string, string | object>): Promise<TestServer> {
    const requests: string[] = [];
    const server = createServer((request, response) => {
      requests.push(request.url ?? '');
      if (typeof answers === 'function') return answers(request, response);
      const answer = answers[request.url ?? ''];
      if (answer === undefined) response.statusCode = 404;
      if (typeof answer === 'object') response.setHeader('content-type', 'application/json');
      response.end(typeof answer === 'object' ? JSON.stringify(answer) : answer);
    });
    const port = await this.listen(server);
    return { port, origin: `http://127.0.0.1:${port}`, requests };
  }

  /** Adds a process to the socket table: by default a `node` that runs in the project. Returns its pid. */
  running({ port, ...details }: Partial<RunningProcess> & { port?: number } = {}): number {
    const pid = details.pid ?? 1000 + this.processes.length;
    const { folder = this.project, runs = [] } = details;
    this.processes.push({
      parent: 1,
      program: 'node',
      ...details,
      folder: slashed(folder),
      runs: runs.map(slashed),
      pid,
    });
    if (port !== undefined) this.sockets.push({ port, address: '127.0.0.1', pid });
    return pid;
  }

  /** Lets the system run the machine's own program of this name. */
  allow(...names) {
    for (const name of names) this.allowedPrograms.add(name);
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

import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Findings } from '../../../src/survey/files/findings.ts';
import { parseContainerListing } from '../../../src/survey/runtime/container-listing.ts';
import {
  askEngines,
  containersOf,
  type Listener,
  type RunningServices,
  withContainers,
} from '../../../src/survey/runtime/services.ts';
import { surveyed } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';

async function inspect(scene: Scene): Promise<RunningServices['containers']> {
  const findings = { ...new Findings(), composeFiles: [{ path: 'compose.yaml', project: 'shop', services: [] }] };
  return containersOf(scene.system, await askEngines(scene.system), {
    location: `${scene.project}/`,
    findings,
    isPathOffLimits: () => false,
  });
}

const printing = (...rows: unknown[]): string => `echo '${rows.map((row) => JSON.stringify(row)).join('\n')}'`;

test('engines that are not installed are missing', async () => {
  expect(await inspect(new Scene())).toEqual({
    docker: 'missing',
    podman: 'missing',
    compose: 'missing',
    running: [],
    stopped: [],
  });
});

test('an engine that hangs or fails is not responding', async () => {
  const scene = new Scene().program('docker', '[ "$1" = compose ] || exec sleep 60').program('podman', 'exit 125');
  expect(await inspect(scene)).toMatchObject({
    docker: 'not-responding',
    podman: 'not-responding',
    compose: 'available',
  });
});

test("Compose labels pick the target's containers, whose ports become the target's", async () => {
  const scene = new Scene();
  const startedIn = (folder: string): string =>
    `com.docker.compose.project=shop,com.docker.compose.project.working_dir=${folder},desktop.docker.io/ports/80/tcp=:80,note=a,b`;
  const database = { Names: 'shop-db', Ports: '0.0.0.0:15432->5432/tcp, [::]:15432->5432/tcp, 99/tcp' };
  const otherCheckout = { Names: 'twin', Labels: startedIn(`${scene.project}-old`) };
  scene.program('docker', printing({ ...database, Labels: startedIn(scene.project) }, otherCheckout));
  const web = { Names: ['shop-web'], Ports: [{ host_port: 8000, container_port: 80, range: 2 }] };
  scene.program('podman', printing([{ ...web, Labels: { 'com.docker.compose.project': 'shop' } }, { Names: ['x'] }]));
  const containers = await inspect(scene);
  expect(containers.running).toMatchObject([
    { name: 'shop-db', engine: 'docker', state: 'running', ports: [15432], protocols: { 15432: 'PostgreSQL' } },
    { name: 'shop-web', engine: 'podman', state: 'running', ports: [8000, 8001] },
  ]);

  const listening = [8000, 8080, 15432].map(
    (port): Listener => ({ port, address: '::', owner: 'unknown', health: null, service: 'Unidentified', state: '' }),
  );
  expect(withContainers({ listening, processes: [], containers, unknown: [] }, containers).listening).toMatchObject([
    { owner: 'target', service: 'shop-web' },
    { port: 8001, owner: 'target', address: 'localhost' },
    { owner: 'unknown' },
    { owner: 'target', service: 'PostgreSQL' },
  ]);
});

test('a container with anything in its other fields is still listed', () => {
  const property = fc.property(fc.jsonValue(), (odd) => {
    const output = `a warning\n${JSON.stringify({ Names: 'a', Ports: odd, Labels: odd, State: odd })}\n`;
    return parseContainerListing(output).length === 1;
  });
  fc.assert(property, { seed: 1 });
});

test('a stopped container is listed apart, and a port that is off-limits is left out', async () => {
  const scene = new Scene({ 'compose.yaml': 'name: shop\nservices:\n  db:\n    image: postgres\n' });
  const Labels = 'com.docker.compose.project=shop';
  const database = { Names: 'db', State: 'running', Labels, Ports: '0.0.0.0:15432->5432/tcp' };
  scene.program('docker', printing(database, { Names: 'job', State: 'exited', Labels }));
  const { services } = await surveyed(scene, '--off-limits', 'port:15432');
  expect(services.containers).toMatchObject({ running: [{ name: 'db' }], stopped: [{ name: 'job', state: 'exited' }] });
  expect(JSON.stringify(services)).not.toContain('15432');
});

test.each([
  ['127.0.0.2', '127.0.0.1', { address: '127.0.0.2', owner: 'target' }],
  ['192.0.2.7', '127.0.0.1', { address: '192.0.2.7', owner: 'target' }],
  ['0.0.0.0', '::1', { address: '0.0.0.0', owner: 'target' }],
  ['[::1]', '127.0.0.1', { address: '::1', owner: 'target' }],
  ['127.0.0.2', '0.0.0.0', { address: '0.0.0.0', owner: 'other' }],
])("a port published on %s is not a stranger's on %s", async (published, address, expected) => {
  const container = { Names: 'web', Labels: 'com.docker.compose.project=shop', Ports: `${published}:8080->80/tcp` };
  const containers = await inspect(new Scene().program('docker', printing(container)));
  const listening = [{ port: 8080, address, owner: 'other', health: null, service: 'Unidentified', state: '' }];
  expect(withContainers({ listening, processes: [], containers, unknown: [] }, containers).listening).toMatchObject([
    expected,
  ]);
});

test('Docker is asked for no field that makes it measure the containers', async () => {
  const scene = new Scene().program('docker', 'case "$*" in *"json .}}"* | *Size*) exit 1;; esac');
  expect((await inspect(scene)).docker).toBe('available');
});

/** A system whose `docker` looks like the standard client, on a machine with no socket or plugin outside the scene. */
function withStandardClient(scene: Scene): string[][] {
  const { files, programs } = scene.program('docker', 'exit 0').system;
  const { stat, read, realPath } = files;
  const client = join(scene.bin, 'docker');
  files.stat = (path) => (path.startsWith(scene.root) ? stat(path) : undefined);
  files.realPath = (path) => (path === client ? '/usr/bin/docker' : realPath(path));
  files.read = (path, ...rest) => (path === client ? { bytes: Buffer.from('\x7fELF'), size: 4 } : read(path, ...rest));
  const [{ run }, started] = [programs, [] as string[][]];
  programs.run = (name, args, options) => {
    if (name === 'docker') started.push(args);
    return run(name, args, options);
  };
  return started;
}

test('Docker is not started where it has no socket to reach and no Compose plugin', async () => {
  const scene = new Scene();
  const started = withStandardClient(scene);
  expect(await inspect(scene)).toMatchObject({ docker: 'not-responding', compose: 'missing' });
  expect(started).toEqual([]);
});

test.each([
  ['docker', 'a remote host', { DOCKER_HOST: 'ssh://builder' }, {}],
  ['docker', 'a named context', { DOCKER_CONTEXT: 'colima' }, {}],
  ['docker', 'a stored context', {}, { '.docker/contexts/meta/a/meta.json': '{}' }],
  ['compose', 'a plugin', {}, { '.docker/cli-plugins/docker-compose': '' }],
  ['compose', 'settings that may name a plugin folder', {}, { '.docker/config.json': '{}' }],
])('%s is asked when there is %s', async (engine, _, env, files) => {
  const scene = new Scene();
  withStandardClient(scene);
  Object.assign(scene.write(files, scene.home).env, env);
  expect(await inspect(scene)).toMatchObject({ [engine]: 'available' });
});

test('Docker is asked when its socket is there', async () => {
  const scene = new Scene().write({ 'engine.sock': '' });
  withStandardClient(scene);
  scene.env.DOCKER_HOST = `unix://${scene.project}/engine.sock`;
  expect((await inspect(scene)).docker).toBe('available');
});

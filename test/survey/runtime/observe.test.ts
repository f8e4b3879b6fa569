import { expect, test } from 'vitest';
import { Findings } from '../../../src/survey/files/findings.ts';
import type { ObserveInput } from '../../../src/survey/runtime/observe.ts';
import { observeServices, type RunningServices } from '../../../src/survey/runtime/services.ts';
import { slashed } from '../../support/platform.ts';
import { OWN_PID, Scene } from '../../support/scene.ts';

async function observe(scene: Scene, input: Partial<ObserveInput> = {}): Promise<RunningServices> {
  const open = { isOffLimits: () => false, isPathOffLimits: () => false };
  const usual = { location: `${slashed(scene.project)}/`, findings: new Findings(), extraPorts: [], ...open };
  return observeServices(scene.system, { ...usual, ...input }, await scene.system.sockets.readTable());
}

const owners = ({ listening }: RunningServices): string[] => listening.map(({ port, owner }) => `${port} ${owner}`);

test("the target's ports show on any number, and other people's only when common, declared or named", async () => {
  const scene = new Scene();
  scene.running({ port: 7311 });
  scene.running({ port: 7312, folder: scene.home, runs: [`${scene.project}/server.js`] });
  for (const port of [8080, 7400, 7500, 7600]) scene.running({ port, folder: `${scene.project}-old` });
  scene.sockets.push({ port: 5432, address: '::' }, { port: 5432, address: '0.0.0.0' });
  const findings = { ...new Findings(), ports: [{ path: 'Dockerfile', port: 7400 }] };
  const services = await observe(scene, { findings, extraPorts: [7500] });
  expect(owners(services)).toEqual([
    '5432 unknown',
    '7311 target',
    '7312 target',
    '7400 other',
    '7500 other',
    '8080 other',
  ]);
  expect(services.listening[0]).toMatchObject({ service: 'PostgreSQL', state: 'not contacted', health: null });
});

test('this run, its family, its pipeline, idle shells, editors and tunnels are not the target', async () => {
  const scene = new Scene();
  const shell = scene.running({ program: 'bash' });
  scene.running({ pid: OWN_PID, parent: scene.running({ program: 'npm', parent: shell }) });
  scene.running({ program: 'helper', parent: OWN_PID });
  scene.running({ program: 'jq', parent: shell, isInOurPipeline: true });
  for (const program of ['zsh', 'vim']) scene.running({ program });
  scene.running({ program: 'ssh', port: 5432 });
  const worker = scene.running({ program: 'celery', parent: shell });
  const services = await observe(scene);
  expect(services.processes).toEqual([{ pid: worker, program: 'celery' }]);
  expect(owners(services)).toEqual(['5432 other']);
});

test("the target's server is still the target's when it started this run", async () => {
  const scene = new Scene();
  const server = scene.running({ port: 3000, parent: scene.running({ program: 'npm' }) });
  scene.running({ pid: OWN_PID, parent: server });
  const services = await observe(scene);
  expect(owners(services)).toEqual(['3000 target']);
  expect(services.processes).toEqual([{ pid: server, program: 'node' }]);
});

test('off-limits ports, and what runs in an off-limits folder, are left out', async () => {
  const scene = new Scene();
  const pid = scene.running({ port: 4000 });
  scene.running({ port: 3000, folder: `${scene.project}/billing` });
  const services = await observe(scene, {
    isOffLimits: (port) => port === 4000,
    isPathOffLimits: (path) => path.includes('/billing/'),
  });
  expect(services).toMatchObject({ listening: [], processes: [{ pid }] });
});

test('surveying the home folder does not claim everything that was started there', async () => {
  const scene = new Scene();
  scene.running({ port: 3000, folder: scene.home });
  expect(owners(await observe(scene, { location: `${scene.home}/` }))).toEqual(['3000 other']);
});

test('with no socket table the ports are unknown, and the reason offers a way on', async () => {
  const scene = new Scene();
  scene.system.sockets.readTable = async () => ({ status: 'unknown', reason: 'lsof is not installed' });
  expect((await observe(scene)).unknown).toEqual([
    { subject: 'listening ports', reason: expect.stringMatching(/lsof is not installed.*--ports/) },
  ]);
});

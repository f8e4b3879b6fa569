import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLsofSockets, readLsofTable } from '../../src/system/lsof-table.ts';
import { Scene } from '../support/scene.ts';

test("lsof's fields give ports, folders and this run's pipeline", async () => {
  const scene = new Scene({
    sockets: 'p10\nf5\ntIPv6\nn*:3000\nf6\ntIPv4\nn127.0.0.1:9229\n',
    processes:
      'p10\ng10\nR1\ncnode\nfcwd\nn/caf\\xc3\\xa9\nftxt\nn/opt/node\nftxt\nn/lib/x\np20\ng20\nR1\ncnode\nfcwd\nncwd|rtd info error: Operation not permitted\n',
  });
  scene.program('lsof', `cd "${scene.project}"; case "$*" in *LISTEN*) cat sockets;; *) cat processes;; esac`);
  expect(await readLsofTable(scene.system.programs, 20)).toMatchObject({
    sockets: [
      { port: 3000, address: '::', pid: 10 },
      { port: 9229, address: '127.0.0.1', pid: 10 },
    ],
    processes: [
      { pid: 10, parent: 1, program: 'node', folder: '/café', runs: ['/opt/node'], isInOurPipeline: false },
      { pid: 20, folder: undefined, isInOurPipeline: true },
    ],
  });
});

test('without lsof the table is unknown', async () => {
  expect(await readLsofTable(new Scene().system.programs, 1)).toEqual({
    status: 'unknown',
    reason: 'lsof is not installed',
  });
});

test('any address and port reads back', () => {
  const property = fc.property(fc.oneof(fc.ipV4(), fc.ipV6()), fc.nat(65535), (address, port) => {
    const host = address.includes(':') ? `[${address}]` : address;
    expect(parseLsofSockets(`p7\nf3\nn${host}:${port}\n`)).toEqual([{ address, port, pid: 7 }]);
  });
  fc.assert(property, { seed: 1 });
});

const realLsof = spawnSync('sh', ['-c', 'command -v lsof'], { encoding: 'utf8' }).stdout?.trim();

test.skipIf(!realLsof)('the real lsof, asked only about this test, shows its port and folder', async () => {
  const scene = new Scene().program('lsof', `exec "${realLsof}" -a -p ${process.pid} "$@"`);
  const { port } = await scene.serve({});
  expect(await readLsofTable(scene.system.programs, process.pid)).toMatchObject({
    sockets: expect.arrayContaining([{ port, address: '127.0.0.1', pid: process.pid }]),
    processes: [{ pid: process.pid, parent: process.ppid, folder: realpathSync('.') }],
  });
});

import { mkdirSync, symlinkSync } from 'node:fs';
import { endianness } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSocketRows, readProcTable } from '../../src/system/proc-table.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';

function row(address: number[], port: number, inode: number, state = '0A'): string {
  const bytes = endianness() === 'LE' ? Buffer.from(address).swap32() : Buffer.from(address);
  return `  0: ${bytes.toString('hex')}:${port.toString(16).padStart(4, '0')} 0:0 ${state} 0:0 0:0 0 1000 0 ${inode} 1\n`;
}

test('a made-up proc folder ties ports to processes, and keeps no arguments', async () => {
  needs('links');
  const scene = new Scene({ 'server.js': '' });
  const root = join(scene.root, 'proc');
  const add = (pid: number, title: string, links: Record<string, string>, cmdline = ''): void => {
    scene.write({ [`${pid}/stat`]: `${pid} (${title}) S 1 1`, [`${pid}/cmdline`]: cmdline }, root);
    mkdirSync(join(root, `${pid}/fd`));
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, `${pid}/${name}`));
  };
  const tcp = `header\n${row([127, 0, 0, 1], 5432, 1)}${row([127, 0, 0, 1], 999, 2, '01')}`;
  scene.write({ 'net/tcp': tcp, 'net/tcp6': row([...Array(15).fill(0), 1], 3000, 3) }, root);
  const server = { cwd: scene.root, exe: '/opt/node', 'fd/7': 'socket:[3]', 'fd/1': 'pipe:[8]' };
  add(10, 'MainThread', server, 'node\0--watch\0project/server.js\0--password=hunter2\0');
  add(20, 'node', { 'fd/1': 'pipe:[8]' });
  add(30, 'jq (hunter2) x', { 'fd/0': 'pipe:[8]' });

  const table = await readProcTable(scene.system.files, root, 20);
  expect(table).toMatchObject({
    sockets: [
      { port: 5432, address: '127.0.0.1', pid: undefined },
      { port: 3000, address: '::1', pid: 10 },
    ],
    processes: [
      {
        program: 'node',
        folder: scene.root,
        runs: ['/opt/node', `${scene.project}/server.js`],
        isInOurPipeline: false,
      },
      { pid: 20 },
      { program: 'jq', parent: 1, isInOurPipeline: true },
    ],
  });
  expect(JSON.stringify(table)).not.toContain('hunter2');
});

test('without a table the answer is unknown, not empty', async () => {
  const scene = new Scene();
  expect((await readProcTable(scene.system.files, scene.home, 1)).status).toBe('unknown');
});

test('any IPv4 socket reads back, also when mapped into IPv6', () => {
  const property = fc.property(fc.ipV4(), fc.nat(65535), fc.boolean(), (address, port, isMapped) => {
    const bytes = [...(isMapped ? [...Array(10).fill(0), 255, 255] : []), ...address.split('.').map(Number)];
    expect(parseSocketRows(row(bytes, port, 5))).toEqual([{ address, port, inode: '5' }]);
  });
  fc.assert(property, { seed: 1 });
});

import { join } from 'node:path';
import { attempt } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { bubblewrap } from './bubblewrap.ts';
import { type Enclosure, type Layer, layersOf } from './layers.ts';
import { seatbelt } from './seatbelt.ts';

/** bubblewrap takes 9,000 arguments, and a closed folder needs six. */
const MOST_FOLDERS_AND_FILES = 1400;
const HOSTS = '/etc/hosts';
/** No connection can be made to it. */
const NOWHERE = '255.255.255.255';

/** `prefix` goes before any command. `fault` names the cause and the next step. */
export type Sandbox = { prefix: string[]; fault?: undefined } | { prefix?: undefined; fault: string };

function hostsLayer({ files }: System, hosts: string[], folder: string): Layer {
  const from = join(folder, 'hosts');
  const words = (attempt(() => files.readWhole(HOSTS, 2 ** 26)) ?? '').toString().split(/(\s+)/);
  const others = words.filter((word) => !hosts.includes(word.toLowerCase())).join('');
  files.makeFolder(folder);
  replaceFiles(files, [{ path: from, content: hosts.map((host) => `${NOWHERE} ${host}\n`).join('') + others }]);
  return { kind: 'show', path: files.realPath(HOSTS) ?? HOSTS, from, isWritable: false };
}

function faultOf({ platform, programs }: System, stderr: string): string {
  if (platform === 'linux' && !programs.isInstalled('bwrap'))
    return 'bubblewrap is not installed. Install it, for example with `apt install bubblewrap`.';
  const said = stderr.trim().split('\n').at(-1) || 'it gave no reason';
  if (/Landlock|\bperl\b/.test(said)) return `A port cannot be closed (${said}). That takes Perl and Linux 6.7.`;
  return platform === 'linux'
    ? `bubblewrap does not run (${said}). Check that it is 0.5 or later, and may make user namespaces.`
    : `sandbox-exec does not run (${said}). Start discover outside any other sandbox.`;
}

/** Sets the sandbox up, and finds out whether it works by running it. `folder` takes a file, if hosts are closed. */
export async function sandboxFor(system: System, enclosure: Enclosure, folder: string): Promise<Sandbox> {
  const { files, platform, programs } = system;
  const { cwd, ports, hosts } = enclosure;
  if (platform !== 'linux' && platform !== 'darwin')
    return { fault: 'There is none for this system. Use Linux, WSL 2 or macOS.' };
  const layers = layersOf(files, enclosure);
  if (layers.length > MOST_FOLDERS_AND_FILES)
    return { fault: `It cannot hide ${layers.length} separate paths. Mark whole folders, or work in the copy.` };
  if (platform === 'linux' && hosts.length > 0) layers.push(hostsLayer(system, hosts, folder));
  let stderr = '';
  for (const prefix of platform === 'linux' ? bubblewrap(layers, cwd, ports) : [seatbelt(layers, ports)]) {
    const [program = '', ...args] = prefix;
    const result = await programs.run(program, [...args, 'true'], { seconds: 30 });
    if (result.outcome === 'ok') return { prefix };
    stderr = result.stderr;
  }
  return { fault: faultOf(system, stderr) };
}

/** Why no sandbox that closes these ports works here, if none does. It writes nothing. */
export async function whyNoSandbox(system: System, ports: number[]): Promise<string | undefined> {
  return (await sandboxFor(system, { cwd: '/', hidden: [], closed: [], shown: [], ports, hosts: [] }, '')).fault;
}

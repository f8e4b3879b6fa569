// What Docker's client would answer, where a few files show it. The client is slow to start.
import { join } from 'node:path';
import { attempt } from '../../system/files.ts';
import { findProgram } from '../../system/programs.ts';
import type { System } from '../../system/system.ts';

/** False also where only the client can tell. */
export interface DockerSetup {
  lacksEngine: boolean;
  lacksCompose: boolean;
}

const PLUGIN_FOLDERS = ['/usr/local/lib', '/usr/local/libexec', '/usr/lib', '/usr/libexec'].map(
  (folder) => `${folder}/docker/cli-plugins`,
);

/** A script or a link of that name may lead to Podman or another machine, and other builds look in other places. */
function isStandardClient({ files, env, programs }: System): boolean {
  const program = programs.isInstalled('docker') && findProgram('docker', env);
  if (!program || !/^\/usr\/(local\/)?bin\/docker$/.test(files.realPath(program) ?? '')) return false;
  return attempt(() => files.read(program, 4).bytes.toString('latin1')) === '\x7fELF';
}

export function readDockerSetup(system: System): DockerSetup {
  if (!isStandardClient(system)) return { lacksEngine: false, lacksCompose: false };
  const { DOCKER_CONFIG, DOCKER_CONTEXT, DOCKER_HOST, DOCKER_CLI_PLUGIN_DIRS, XDG_RUNTIME_DIR } = system.env;
  const exists = (path: string): boolean => system.files.stat(path) !== undefined;
  const settings = DOCKER_CONFIG || join(system.home, '.docker');
  // It may choose a context or add plugin folders, but it holds logins too, so we never open it.
  const isConfigured = exists(join(settings, 'config.json'));

  const usualSockets = ['/var/run', XDG_RUNTIME_DIR ?? '/run'].map((folder) => `unix://${folder}/docker.sock`);
  const mayUseContext = DOCKER_CONTEXT || (!DOCKER_HOST && exists(join(settings, 'contexts')));
  const isDeadEnd = (host: string): boolean => /^unix:\/\/\/[\w./-]+$/.test(host) && !exists(host.slice(7));
  const lacksEngine = !mayUseContext && (DOCKER_HOST ? [DOCKER_HOST] : usualSockets).every(isDeadEnd);

  const plugins = [join(settings, 'cli-plugins'), ...PLUGIN_FOLDERS].map((folder) => join(folder, 'docker-compose'));
  const lacksCompose = !isConfigured && !DOCKER_CLI_PLUGIN_DIRS && !plugins.some(exists);
  return { lacksEngine, lacksCompose };
}

import { type Folder, type IndexedFile, pathOf } from '../../../file-index/tree.ts';
import { HEAD_BYTES } from '../../../knowledge/tree.ts';
import { groupBy, unique } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import type { DetectorFactory } from '../detector.ts';
import { packageFolderOf, upwardFrom } from '../ecosystems/format.ts';
import type { Manifest } from '../findings.ts';
import { COMPOSE_NAME, readCompose } from './compose.ts';
import { ENTRY_NAME, ENTRY_STEMS, LISTEN_RULES, listeningPorts } from './listen-calls.ts';
import { portsIn } from './port-numbers.ts';
import { PORT_SETTINGS, portsSetIn } from './port-settings.ts';

const ENTRY_BYTES = 65_536;
const LARGEST_SETTINGS = 2 ** 20;
// As deep in its package as `cmd/api/main.go` or `src/server/index.ts`.
const DEEPEST_ENTRY = 2;
const PACKAGING_FOLDER = /^(docker|containers?|packaging|deploy(ments?)?|build)$/i;
const RENDERS_ON_SERVER = /^(next|nuxt|@remix-run\/react)$/;
const NATIVE_BUILD = /^(Make|CMake|Autotools|Meson)$/;

/** The folder whose code an image holds: its own, or the one above the packaging folders that it lies in. */
function imageSubjects(folder: Folder): string[] {
  const owner = upwardFrom(folder).findLast(({ name }) => PACKAGING_FOLDER.test(name))?.parent;
  return owner ? [folder.path, owner.path] : [folder.path];
}

/** On the JVM, an application often only packages a sibling module, which brings the web framework with it. */
function markPackagedServers(manifests: readonly Manifest[]): void {
  const modules = manifests.filter(({ registry }) => registry === 'maven');
  const servers = new Set(
    modules.filter(({ kind }) => kind === 'server').map(({ name }) => name?.split(':').at(-1)?.toLowerCase()),
  );
  for (const module of modules) {
    if (module.kind === 'cli' && module.dependencies.some((name) => servers.has(name))) module.kind = 'server';
  }
}

export const detectServers: DetectorFactory = ({ reader, findings }) => {
  const entryFiles: IndexedFile[] = [];
  const daemonSettings: IndexedFile[] = [];
  const servingFolders = new Set<string>();

  function record(file: IndexedFile, ports: readonly number[], sign?: string): void {
    const path = pathOf(file);
    for (const port of unique(ports).sort((a, b) => a - b)) findings.ports.push({ path, port });
    // What a development container or a CI job serves is not the product.
    if (sign && file.zone === 'shipped') findings.serverSigns.push({ path, sign });
  }

  function inspectCompose(file: IndexedFile): void {
    const compose = readCompose(reader.wholeText(file, LARGEST_SETTINGS));
    if (!compose) return;
    const { ports, ownServer, ...declared } = compose;
    findings.composeFiles.push({ path: pathOf(file), ...declared });
    record(file, ports, ownServer && `builds the service ${ownServer} and opens its port`);
  }

  function inspectSettings(file: IndexedFile): void {
    for (const setting of PORT_SETTINGS) {
      if (!setting.names.test(file.name) || setting.opening?.test(reader.text(file, HEAD_BYTES)) === false) continue;
      const ports = portsSetIn(reader.text(file, LARGEST_SETTINGS), setting);
      if (ports.length === 0) continue;
      record(file, ports, setting.sign);
      if (setting.sign) for (const path of imageSubjects(file.folder)) servingFolders.add(path);
    }
  }

  /** A C daemon's sockets are deep in its code, but the settings that it ships say where it listens. */
  function inspectDaemonSettings(): void {
    const program = findings.manifests.find(
      (manifest) =>
        NATIVE_BUILD.test(manifest.ecosystem) && manifest.kind !== 'library' && !manifest.path.includes('/'),
    );
    if (!program) return;
    for (const file of daemonSettings) {
      const text = reader.text(file, ENTRY_BYTES);
      const ports = captures(text, /^(?:port|listen(?:_port)?)[ \t=]+(\d+)\s*;?$/gim).flatMap(portsIn);
      const listens = ports.length > 0 && /^(bind|listen)/im.test(text);
      record(file, ports, listens ? 'sets the address to listen on' : undefined);
      if (listens) program.kind = 'server';
    }
  }

  function inspectEntryFiles(): void {
    const packages = groupBy(findings.manifests, packageFolderOf);
    for (const file of entryFiles) {
      const rule = LISTEN_RULES.find(({ extensions }) => extensions.includes(file.extension));
      const nearby = upwardFrom(file.folder).slice(0, DEEPEST_ENTRY + 1);
      const home = nearby.find(({ path, parent }) => packages.has(path) || !parent);
      const ports = rule && home && listeningPorts(reader.text(file, ENTRY_BYTES), rule);
      if (!home || !ports || packages.get(home.path)?.every(({ zone }) => zone !== 'shipped')) continue;
      record(file, ports, 'listens for connections');
      for (const manifest of packages.get(home.path) ?? []) {
        const isItsCode = rule?.ecosystems.includes(manifest.ecosystem) && !manifest.isWrapper;
        if (isItsCode && manifest.kind !== 'web-ui') manifest.kind = 'server';
      }
    }
  }

  return {
    stems: unique([...ENTRY_STEMS, 'procfile', ...PORT_SETTINGS.flatMap(({ stems }) => stems ?? [])]),
    extensions: unique(['conf', ...PORT_SETTINGS.flatMap(({ extensions }) => extensions ?? [])]),
    inspect(file) {
      if (file.zone !== 'shipped' && file.zone !== 'upkeep') return;
      if (COMPOSE_NAME.test(file.name)) inspectCompose(file);
      else if (/^Procfile(\.dev)?$/.test(file.name)) {
        if (/^web:/m.test(reader.text(file, HEAD_BYTES))) record(file, [], 'declares a web process');
      } else if (file.extension === 'conf' && !file.folder.parent) daemonSettings.push(file);
      else if (file.language && file.zone === 'shipped' && ENTRY_NAME.test(file.name)) entryFiles.push(file);
      else inspectSettings(file);
    },
    finish() {
      for (const { path, zone, kind, framework } of findings.manifests) {
        // Deeper in a repository, such a site is as likely to be its documentation.
        const isSite = !path.includes('/') && RENDERS_ON_SERVER.test(framework ?? '');
        if (zone !== 'shipped' || (kind !== 'server' && !isSite)) continue;
        findings.serverSigns.push({ path, sign: framework ? `built on ${framework}` : 'a web application project' });
      }
      inspectEntryFiles();
      inspectDaemonSettings();
      markPackagedServers(findings.manifests);
      for (const manifest of findings.manifests) {
        // A library's image may only be for working on it; a program's image is how it is run.
        const isApplication = manifest.kind === 'cli' || (manifest.kind === 'library' && !manifest.name);
        if (isApplication && !manifest.isWrapper && servingFolders.has(packageFolderOf(manifest)))
          manifest.kind = 'server';
      }
    },
  };
};

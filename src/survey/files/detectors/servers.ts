import { type Folder, findNode, type IndexedFile, isFolder, pathOf } from '../../../file-index/tree.ts';
import { withoutComments } from '../../../knowledge/comments.ts';
import { liesAtEdge } from '../../../knowledge/edge.ts';
import { rowsOf } from '../../../knowledge/knowledge.ts';
import { matcher, withNames } from '../../../knowledge/names.ts';
import type { ListenCall } from '../../../knowledge/schema.ts';
import { commandPorts } from '../../../knowledge/topics/containers/ports.ts';
import { HEAD_BYTES, upwardFrom } from '../../../knowledge/tree.ts';
import { causeOf } from '../../../system/errors.ts';
import { groupBy, unique } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { shortList } from '../../../text/wording.ts';
import type { DetectorFactory } from '../detector.ts';
import { type Manifest, packageFolderOf, type Workload } from '../findings.ts';
import { COMPOSE_FILES, opensLikeCompose, readCompose, TEST_RIG } from './compose.ts';
import { isBuiltFrom } from './kinds.ts';
import { portsIn, withDefaults } from './port-numbers.ts';
import { type DeclaredWorkload, WORKLOAD_FORMATS } from './workloads.ts';

const ENTRY_BYTES = 65_536;
const LARGEST_SETTINGS = 2 ** 20;
// As deep in its package as `cmd/api/main.go` or `src/server/index.ts`.
const DEEPEST_ENTRY = 2;
const PACKAGING_FOLDER = /^(docker|containers?|packaging|deploy(ments?)?|build)$/i;
const FORMATS = WORKLOAD_FORMATS.map(withNames);
const ENTRY_FILES = ['{main,index,server,app,program,run,serve,application,api,web,start}.*', '!*.*.*'];
const PROCESS_LISTS = ['Procfile{,.dev}'];
const [ENTRY_NAME, COMPOSE_NAME, PROCESS_LIST] = [
  matcher(ENTRY_FILES, true),
  matcher(COMPOSE_FILES, true),
  matcher(PROCESS_LISTS),
];

/** Undefined when the code is not a program that listens. The list is empty when its port is computed. */
function listeningPorts(text: string, rule: ListenCall): number[] | undefined {
  if (!rule.call.test(text)) return undefined;
  const code = withoutComments(text, rule.comments);
  if (!rule.call.test(code) || !rule.program.test(code)) return undefined;
  return rule.ports.flatMap((pattern) => captures(code, pattern)).flatMap(portsIn);
}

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

/** A .NET web host may be built as a library, which a console program starts. */
function hostLaunchers(manifests: readonly Manifest[]): Manifest[] {
  const shipped = manifests.filter(({ zone }) => zone === 'shipped');
  const hosts = shipped.filter(({ kind, frameworks }) => kind === 'library' && frameworks.includes('aspnetcore'));
  return shipped.filter((program) => program.kind === 'cli' && hosts.some((host) => isBuiltFrom(program, host)));
}

export const detectServers: DetectorFactory = ({ root, reader, knowledge, findings }) => {
  const settings = rowsOf(knowledge, 'portSettings').map(withNames);
  const listenCalls = Object.entries(knowledge).flatMap(
    ([ecosystem, pack]) => pack.listenCalls?.map((rule) => ({ ...rule, ecosystem })) ?? [],
  );
  const renderOnServer = rowsOf(knowledge, 'frameworks').flatMap((row) => row.renderOnServer ?? []);
  const entryFiles: IndexedFile[] = [];
  const daemonSettings: IndexedFile[] = [];
  const composeFiles: IndexedFile[] = [];
  const servingFolders = new Set<string>();

  const isAtEdge = (file: IndexedFile): boolean => liesAtEdge(pathOf(file).slice(root.path.length));
  const isCompose = (file: IndexedFile): boolean =>
    COMPOSE_NAME.test(file.name) || (/^ya?ml$/.test(file.extension) && opensLikeCompose(reader.text(file, HEAD_BYTES)));

  function record(file: IndexedFile, ports: readonly number[], sign?: string): void {
    const path = pathOf(file);
    if (!isAtEdge(file)) for (const port of unique(ports).sort((a, b) => a - b)) findings.ports.push({ path, port });
    // What a development container or a CI job serves is not the product.
    if (sign && file.zone === 'shipped') findings.serverSigns.push({ path, sign });
  }

  function recordWorkloads(file: IndexedFile, platform: Workload['platform'], workloads: DeclaredWorkload[]): void {
    const path = pathOf(file);
    const isRig = TEST_RIG.test(path);
    const all = workloads.map((it) => ({
      path,
      platform,
      aliases: [],
      ports: [],
      hostPorts: [],
      dependsOn: [],
      isRig,
      ...(isAtEdge(file) && { isAtEdge: true as const }),
      ...it,
    }));
    findings.workloads.push(...all);
    if (isRig || isAtEdge(file)) return;
    const declared = all.flatMap(({ name, ports, hostPorts }) =>
      unique([...hostPorts, ...ports]).map((port) => ({ path, port, workload: name })),
    );
    findings.ports.push(...declared.sort((a, b) => a.port - b.port));
  }

  function recordUnresolved(file: IndexedFile, what: string): void {
    findings.unknown.push({ path: pathOf(file), reason: `${what} is set by a variable that has no default here` });
  }

  function baseImageOf(path: string): string | undefined {
    const file = findNode(root, path);
    if (!file || isFolder(file) || file.isSecret) return undefined;
    return captures(reader.text(file, ENTRY_BYTES), /^FROM\s+(?:--\S+\s+)?(\S+)/gim).at(-1);
  }

  function inspectCompose(file: IndexedFile): void {
    const compose = readCompose(reader.wholeText(file, LARGEST_SETTINGS), file.folder.path, baseImageOf);
    if (!compose) return;
    const { workloads, unresolved, ownServer, ...declared } = compose;
    findings.composeFiles.push({ path: pathOf(file), ...declared });
    recordWorkloads(file, 'compose', workloads);
    if (TEST_RIG.test(pathOf(file)) || isAtEdge(file)) return;
    record(file, [], ownServer && `builds the service ${ownServer} and opens its port`);
    if (unresolved.length > 0) recordUnresolved(file, `a port of ${shortList(unresolved, 3)}`);
  }

  /** After the walk, as a service's Dockerfile may lie anywhere. */
  function inspectComposeFiles(): void {
    for (const file of composeFiles) {
      try {
        inspectCompose(file);
      } catch (error) {
        findings.unknown.push({ path: pathOf(file), reason: causeOf(error) });
      }
    }
  }

  function inspectProcessList(file: IndexedFile): void {
    const command = /^web:(.*)/m.exec(reader.text(file, HEAD_BYTES))?.[1];
    if (command !== undefined)
      record(file, commandPorts(withDefaults(command)).flatMap(portsIn), 'declares a web process');
  }

  function inspectWorkloads(file: IndexedFile): void {
    const format = FORMATS.find(
      ({ names, opening }) => names.test(file.name) && opening.test(reader.text(file, HEAD_BYTES)),
    );
    if (format) recordWorkloads(file, format.platform, format.read(reader.text(file, LARGEST_SETTINGS)));
  }

  function inspectSettings(file: IndexedFile): void {
    for (const setting of settings) {
      if (!setting.names.test(file.name) || TEST_RIG.test(pathOf(file))) continue;
      if (setting.opening?.test(reader.text(file, HEAD_BYTES)) === false) continue;
      const values = setting.read(reader.text(file, LARGEST_SETTINGS)).map(withDefaults);
      const ports = values.flatMap(portsIn);
      if (values.some((value) => value.includes('?'))) recordUnresolved(file, 'a port');
      if (ports.length === 0) continue;
      record(file, ports, setting.sign);
      if (setting.sign) for (const path of imageSubjects(file.folder)) servingFolders.add(path);
    }
  }

  /** A C daemon's sockets are deep in its code, but the settings that it ships say where it listens. */
  function inspectDaemonSettings(): void {
    const program = findings.manifests.find(
      (manifest) =>
        manifest.ecosystem === 'native' &&
        manifest.kind !== 'library' &&
        manifest.kind !== 'unknown' &&
        !manifest.path.includes('/'),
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
      const rule = listenCalls.find(({ extensions }) => extensions.includes(file.extension));
      const nearby = upwardFrom(file.folder).slice(0, DEEPEST_ENTRY + 1);
      const home = nearby.find(({ path, parent }) => packages.has(path) || !parent);
      const ports = rule && home && listeningPorts(reader.text(file, ENTRY_BYTES), rule);
      if (!home || !ports || packages.get(home.path)?.every(({ zone }) => zone !== 'shipped')) continue;
      record(file, ports, 'listens for connections');
      for (const manifest of packages.get(home.path) ?? []) {
        const isItsCode = rule?.ecosystem === manifest.ecosystem && !manifest.isWrapper;
        if (isItsCode && manifest.kind !== 'web-ui') manifest.kind = 'server';
      }
    }
  }

  return {
    files: [
      ...ENTRY_FILES,
      ...COMPOSE_FILES,
      ...PROCESS_LISTS,
      ...[...settings, ...FORMATS].flatMap(({ files }) => files),
    ],
    extensions: ['conf'],
    inspect(file) {
      if (file.zone !== 'shipped' && file.zone !== 'upkeep') return;
      const isStack = isCompose(file);
      if (!isStack) inspectWorkloads(file);
      if (isStack) composeFiles.push(file);
      else if (PROCESS_LIST.test(file.name)) inspectProcessList(file);
      else if (file.extension === 'conf' && !file.folder.parent) daemonSettings.push(file);
      else if (file.language && file.zone === 'shipped' && ENTRY_NAME.test(file.name)) entryFiles.push(file);
      else inspectSettings(file);
    },
    finish() {
      inspectComposeFiles();
      for (const launcher of hostLaunchers(findings.manifests)) launcher.kind = 'server';
      for (const { path, zone, kind, framework } of findings.manifests) {
        // Deeper in a repository, such a site is as likely to be its documentation.
        const isSite = !path.includes('/') && renderOnServer.includes(framework ?? '');
        if (zone !== 'shipped' || (kind !== 'server' && !isSite)) continue;
        findings.serverSigns.push({ path, sign: framework ? `built on ${framework}` : 'a web application project' });
      }
      inspectEntryFiles();
      inspectDaemonSettings();
      markPackagedServers(findings.manifests);
      for (const manifest of findings.manifests) {
        // A library's image may only be for working on it; a program's image is how it is run.
        const isApplication = manifest.kind === 'cli' || manifest.kind === 'unknown';
        if (isApplication && !manifest.isWrapper && servingFolders.has(packageFolderOf(manifest)))
          manifest.kind = 'server';
      }
    },
  };
};

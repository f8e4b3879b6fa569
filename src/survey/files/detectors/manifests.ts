import { posix } from 'node:path';
import type { ParentFolders } from '../../../file-index/parent-folders.ts';
import type { Reader } from '../../../file-index/reader.ts';
import {
  type Folder,
  type IndexedFile,
  isFolder,
  isOwn,
  type OwnZone,
  pathOf,
  type TreeNode,
} from '../../../file-index/tree.ts';
import { liesAtEdge } from '../../../knowledge/edge.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../../knowledge/manifest.ts';
import { NameIndex, withNames } from '../../../knowledge/names.ts';
import { isBoundElsewhere } from '../../../knowledge/public-registries.ts';
import type { Frameworks } from '../../../knowledge/schema.ts';
import { type FileView, upwardFrom } from '../../../knowledge/tree.ts';
import { attempt } from '../../../system/files.ts';
import { cached } from '../../../text/cached.ts';
import { unique, uniqueBy } from '../../../text/lists.ts';
import { repositoryId, webUrl } from '../../../text/urls.ts';
import type { DetectorFactory } from '../detector.ts';
import { type Findings, type Manifest, packageFolderOf } from '../findings.ts';
import { kindOf } from './kinds.ts';
import { portsIn } from './port-numbers.ts';

interface Format extends ManifestFormat {
  ecosystem: string;
  frameworks: readonly Frameworks[];
}

type Found = Pick<Findings, 'manifests' | 'tasks' | 'ports' | 'config' | 'unknown'>;

const LARGEST_MANIFEST = 2 * 2 ** 20;
const NEIGHBOUR_BYTES = 16_384;

export const detectManifests: DetectorFactory = ({ root, reader, memory, above, knowledge, findings, isPackage }) => {
  const formats = Object.entries(knowledge).flatMap(([ecosystem, { manifests = [], frameworks = [] }]) =>
    manifests.map((format) => withNames({ ...format, ecosystem, frameworks })),
  );
  const index = new NameIndex(formats);
  const picked = new Map<IndexedFile, Format[]>();
  const found: Found = { manifests: [], tasks: [], ports: [], config: [], unknown: [] };
  const recorded = new Set<TreeNode>();
  const neighbours = neighbourAccess(reader, above);

  /** `place` is the manifest, or the folder of a package that `file` declares. */
  function record(file: IndexedFile, format: Format, place: TreeNode = file): void {
    if (recorded.has(place)) return;
    const path = pathOf(file);
    const folder = isFolder(place) ? place : file.folder;
    try {
      const text = isFolder(place) ? '' : reader.wholeText(file, LARGEST_MANIFEST);
      const upward = () => [...upwardFrom(folder), ...above.folders()];
      const declared = format.read({ file, folder, text, upward, ...neighbours });
      if (!declared) return;
      recorded.add(place);
      const manifest = manifestOf(
        place,
        format,
        isPackage && format.registry === 'npm' ? asPublished(declared) : declared,
      );
      if (isFolder(place)) manifest.declaredIn = path;
      if (manifest.zone === 'shipped' && liesAtEdge(packageFolderOf(manifest).slice(root.path.length)))
        manifest.zone = 'upkeep';
      found.manifests.push(manifest);
      if (!isPackage && manifest.zone !== 'fixture')
        for (const task of declared.declaredTasks ?? []) found.tasks.push({ ...task, path, folder: folder.path });
      for (const { place: inner, declaredIn = file, read } of declared.members ?? []) {
        const node = inner as TreeNode;
        const isOpen = isOwn(node.zone) && (isFolder(node) ? node.wasEntered : !node.isSecret);
        if (isOpen) record(isFolder(node) ? (declaredIn as IndexedFile) : node, { ...format, read }, node);
      }
      if (manifest.zone === 'shipped' && declared.ports)
        for (const port of unique(declared.ports.flatMap(portsIn))) found.ports.push({ path, port });
    } catch (error) {
      recorded.add(place);
      // Fixtures are often broken on purpose.
      if (file.folder.ownZone === 'fixture') return;
      found.unknown.push({ path, reason: error instanceof Error ? error.message : String(error) });
    }
    if (!format.isBuildFile && place === file)
      found.config.push({ path, category: 'manifest', purpose: `${format.label} manifest` });
  }

  return {
    files: formats.flatMap(({ files }) => files),
    inspect(file) {
      const fitting = index
        .candidates(file)
        .filter(({ names, inFolder = file.folder.name }) => inFolder === file.folder.name && names.test(file.name));
      const [format] = fitting;
      if (!format || (format.isForRootOnly && file.folder.parent)) return;
      // Ecosystems may share a name, and each then knows its own file by the content.
      picked.set(
        file,
        uniqueBy(fitting, ({ ecosystem }) => ecosystem),
      );
    },
    // A manifest is judged by the files around it too, so it waits until the tree is whole.
    finish() {
      const result = memory.resultOf({
        name: 'manifests',
        // Files above the target are read past the reader, so a change in them would go unnoticed.
        files: picked.size > 0 && above.folders().length === 0 ? picked.size : 0,
        inputs: () => [isPackage, unique([...picked.values()].flat())],
        run() {
          for (const [file, fitting] of picked) for (const format of fitting) record(file, format);
          return found;
        },
      });
      for (const kind of Object.keys(result) as (keyof Found)[])
        for (const one of result[kind]) (findings[kind] as unknown[]).push(one);
    },
  };
};

/** Its scripts and tools are for a checkout, whose sources a package lacks. */
function asPublished(declared: Declared): Declared {
  return { ...declared, tasks: {}, commands: {}, tools: [], development: [], ports: [], testScript: undefined };
}

/** A parser can only hand back files that it found in the index, or above it. */
function neighbourAccess(reader: Reader, above: ParentFolders): Pick<ManifestSource, 'head' | 'parsed'> {
  const known = new Map<FileView, unknown>();
  return {
    head: (file) =>
      file ? (above.text(file, NEIGHBOUR_BYTES) ?? reader.text(file as IndexedFile, NEIGHBOUR_BYTES)) : '',
    parsed(file, parse) {
      if (!file) return undefined;
      // There is nothing to inherit from a broken file, and a broken manifest is reported under its own path.
      const read = () =>
        attempt(() =>
          parse(above.text(file, LARGEST_MANIFEST) ?? reader.wholeText(file as IndexedFile, LARGEST_MANIFEST)),
        );
      return cached(known, file, read);
    },
  };
}

/** In a monorepo, a package's name may say that it is no part of the product, where its place does not. */
function zoneOf({ ownZone, name: folderName, parent }: Folder, { name, isPrivate }: Declared): OwnZone {
  if (ownZone !== 'shipped' || !parent) return ownZone;
  if (!name) return /[-_]template$/.test(folderName) ? 'fixture' : ownZone;
  if (!isPrivate) return ownZone;
  if (/[-_](examples?|playground)$/.test(folderName)) return 'example';
  if (/[-_](tests?|e2e|benchmarks?)$/.test(folderName)) return 'test';
  return name.startsWith('_') ? 'upkeep' : ownZone;
}

function manifestOf(place: TreeNode, format: Format, declared: Declared): Manifest {
  const folder = isFolder(place) ? place : place.folder;
  const { links = {}, runtime = [], development = [] } = declared;
  return withoutGaps({
    path: (format.isInBundle && folder.path.slice(0, -1)) || pathOf(place),
    zone: declared.zone ?? zoneOf(folder, declared),
    ecosystem: format.ecosystem,
    language: declared.language ?? format.language,
    registry: format.registry,
    name: oneLine(declared.name),
    version: oneLine(declared.version),
    description: oneLine(declared.description),
    licence: oneLine(declared.licence?.split('\n')[0]),
    isPrivate: declared.isPrivate ?? false,
    isBoundElsewhere: isBoundElsewhere(declared.publishesTo) || undefined,
    isWrapper: declared.isWrapper ?? false,
    ...kindOf(format.frameworks, declared),
    frameworks: declared.frameworks ?? [],
    entryPoints: (declared.entryPoints ?? []).map((path) => posix.join(folder.path, path)),
    isLinkedByPath: declared.isLinkedByPath || undefined,
    dependencies: unique([...runtime, ...development].map((name) => name.toLowerCase())).sort(),
    links: withoutGaps({
      repository: repositoryUrl(links.repository),
      homepage: webUrl(links.homepage),
      documentation: webUrl(links.documentation),
      issues: webUrl(links.issues),
    }),
    tasks: withoutGaps(declared.tasks ?? {}),
    commands: withoutGaps(declared.commands ?? {}),
    runner: declared.runner,
    testScript: declared.testScript,
    programs: declared.programs?.length ? declared.programs : undefined,
    tools: declared.tools ?? [],
    runtimes: declared.runtimes ?? [],
    uses: (declared.uses ?? []).map((path) =>
      posix.join(folder.path, path.replaceAll('\\', '/'), './').replace(/^\.\/$/, ''),
    ),
    extras: declared.extras?.length ? declared.extras : undefined,
    runtimeDependencies: unique(runtime.map((name) => name.toLowerCase())),
  });
}

/** A page that a browser can open, however the manifest spells the repository. */
function repositoryUrl(link: string | undefined): string | undefined {
  const id = repositoryId(link);
  return webUrl(link?.replace(/^(scm:git:|git\+)+/, '').replace(/\.git$/, '')) ?? (id && `https://${id}`);
}

function oneLine(text: string | undefined): string | undefined {
  return text?.replace(/\s+/g, ' ').trim().slice(0, 300) || undefined;
}

function withoutGaps<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as T;
}

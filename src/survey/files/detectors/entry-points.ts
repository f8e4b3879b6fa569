import { type Folder, findNode, type IndexedFile, isFolder, isOwn, pathOf } from '../../../file-index/tree.ts';
import { liesAtEdge } from '../../../knowledge/edge.ts';
import { type EntryRule, NAMED_FRAMEWORKS, nativeEntry, PROGRAM_ENTRIES } from '../../../knowledge/frameworks.ts';
import { rowsOf } from '../../../knowledge/knowledge.ts';
import { type Matcher, matcher } from '../../../knowledge/names.ts';
import { hasFile, upwardFrom } from '../../../knowledge/tree.ts';
import { cached } from '../../../text/cached.ts';
import { groupBy, unique } from '../../../text/lists.ts';
import type { DetectorFactory } from '../detector.ts';
import { type Manifest, packageFolderOf } from '../findings.ts';
import { isBuiltFrom } from './kinds.ts';

const MOST_FILES_SEEN = 20_000;
const MOST_FILES_READ = 12;
const MOST_FOR_A_RULE = 6;
const ENTRY_BYTES = 65_536;
const SIDE_PROJECT = /(^|\/)(test\w*|sandbox|example\w*|demo\w*|tools?|scripts?|hack)\//;
// Servers fill in templates for mail and for settings too.
const MESSAGE = /mail|notif/i;
const CONTROL = /<(form|nav|script|button|input)\b|^\s*%?(form|nav|script|button|input)\b/im;

const matchers = new WeakMap<object, Matcher>();
const matcherOf = (patterns: EntryRule['paths']): Matcher => cached(matchers, patterns, () => matcher(patterns));

/** The frameworks of each package, the files where it starts or declares its routes, and what these show it to be. */
export const detectEntryPoints: DetectorFactory = ({ root, reader, knowledge, findings }) => {
  const views = new Set(rowsOf(knowledge, 'languages').flatMap(({ name, role }) => (role === 'views' ? name : [])));
  const drivers = matcher(rowsOf(knowledge, 'drivers').flatMap(({ dependencies }) => dependencies));

  let servers: Manifest[] | undefined;
  function isServed(library: Manifest): boolean {
    servers ??= findings.manifests.filter(({ kind, zone }) => kind === 'server' && zone === 'shipped');
    return servers.some((server) => isBuiltFrom(server, library));
  }

  /** The shallow ones first. */
  function filesOf(home: Folder, isOtherPackage: (path: string) => boolean): IndexedFile[] {
    const [folders, files] = [[home], [] as IndexedFile[]];
    for (const folder of folders) {
      if (files.length > MOST_FILES_SEEN) break;
      for (const file of folder.files) if (file.zone === 'shipped' || file.name === 'manage.py') files.push(file);
      for (const inner of folder.folders) {
        const isEdge = liesAtEdge(inner.path.slice(home.path.length));
        if (inner.zone === 'shipped' && !isEdge && !isOtherPackage(inner.path)) folders.push(inner);
      }
    }
    return files;
  }

  function filesFitting({ paths, sign, beside, isSpread }: EntryRule, home: Folder, files: IndexedFile[]): string[] {
    const names = matcherOf(paths);
    const named = files.filter((file) => {
      const path = pathOf(file).slice(home.path.length);
      return names.test(path) && !SIDE_PROJECT.test(path) && (!beside || hasFile(file.folder, beside));
    });
    const holdsSign = (file: IndexedFile): boolean => !sign || sign.test(reader.text(file, ENTRY_BYTES));
    const tried = sign ? named.slice(0, MOST_FILES_READ) : named;
    if (!isSpread) return tried.filter(holdsSign).slice(0, MOST_FOR_A_RULE).map(pathOf);
    const first = tried.find(holdsSign);
    if (!first) return [];
    const holdsMost = ({ path }: Folder): boolean =>
      named.filter(({ folder }) => folder.path.startsWith(path)).length > named.length / 2;
    const folder = upwardFrom(first.folder).find(holdsMost);
    return [named.length > 1 && folder && folder !== home ? folder.path : pathOf(first)];
  }

  function inspect(manifest: Manifest, home: Folder, isOtherPackage: (path: string) => boolean): void {
    const { ecosystem, kind } = manifest;
    const isApplication = kind === 'server' || kind === 'web-ui' || kind === 'app';
    const frameworks = (NAMED_FRAMEWORKS[ecosystem] ?? []).filter(
      ({ name, dependencies, isInterface }) =>
        manifest.frameworks.includes(name) ||
        (isInterface && isApplication ? manifest.dependencies : manifest.runtimeDependencies).some((dependency) =>
          matcherOf(dependencies).test(dependency.replace(/\/v\d+$/, '')),
        ),
    );
    manifest.frameworks = frameworks.map(({ name }) => name);
    const plain =
      ecosystem === 'native'
        ? [nativeEntry([manifest.name ?? '', ...(manifest.programs ?? []), ...home.folders.map(({ name }) => name)])]
        : (PROGRAM_ENTRIES[ecosystem] ?? []);
    const rules = [...plain, ...frameworks.flatMap(({ entries }) => entries)];
    let files: IndexedFile[] | undefined;
    const own = (): IndexedFile[] => (files ??= filesOf(home, isOtherPackage));
    const fitting = (rule: EntryRule): string[] => filesFitting(rule, home, own());
    const shows = (mark: 'showsServer' | 'isBackEnd'): boolean =>
      rules.some((rule) => rule[mark] && fitting(rule).length > 0);

    // Pages with handlers of their own may only pass requests on, unless they also keep the data.
    const keepsData = kind === 'web-ui' && manifest.runtimeDependencies.some((name) => drivers.test(name));
    const isFullStack = keepsData && shows('isBackEnd');
    if (isFullStack || (kind !== 'server' && shows('showsServer'))) {
      manifest.kind = 'server';
      if (!findings.serverSigns.some(({ path }) => path === manifest.path))
        findings.serverSigns.push({
          path: manifest.path,
          sign: frameworks[0] ? `built on ${frameworks[0].name}` : 'a web application project',
        });
    }

    const isStarted = manifest.kind !== 'library' && !(manifest.isWrapper && manifest.kind === 'unknown');
    const declared = manifest.entryPoints.filter((path) => {
      const file = findNode(root, path);
      return file && !isFolder(file) && isOwn(file.zone) && !file.isSecret;
    });
    const found = rules.filter(({ isRoutes }) => isStarted || (isRoutes && isServed(manifest))).flatMap(fitting);
    for (const [rank, path] of unique([...declared, ...found]).entries())
      findings.entryPoints.push({ path, folder: home.path, rank });
    manifest.entryPoints = [];

    if (manifest.kind !== 'server') return;
    const template = own()
      .filter((file) => views.has(file.language ?? '') && !MESSAGE.test(pathOf(file).slice(home.path.length)))
      .slice(0, MOST_FILES_READ * 2)
      .find((file) => CONTROL.test(reader.text(file, ENTRY_BYTES)));
    if (template || isFullStack)
      findings.pages.push({ path: template ? pathOf(template) : manifest.path, folder: home.path });
  }

  return {
    finish() {
      const shipped = findings.manifests.filter(({ zone }) => zone === 'shipped');
      for (const kin of groupBy(shipped, ({ ecosystem }) => ecosystem).values()) {
        const folders = new Set(kin.map(packageFolderOf));
        for (const manifest of kin) {
          const home = findNode(root, packageFolderOf(manifest));
          if (home && isFolder(home)) inspect(manifest, home, (path) => folders.has(path));
        }
      }
    },
  };
};

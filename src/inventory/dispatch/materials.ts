import type { AdditionRole, SourceType } from '../../decisions/decisions.ts';
import { BINARY_TYPES, type BinaryRow } from '../../knowledge/binary-types.ts';
import { CONTRACT_TYPES, type ContractRow } from '../../knowledge/contracts/contract-types.ts';
import type { Binary, BuiltAsset, ComponentKind } from '../../survey/files/findings.ts';
import type { MadeSource } from '../../survey/made.ts';
import { groupBy, present, sum, unique } from '../../text/lists.ts';
import { isBeneathAny, isWithin, outermost, shallowFirst, shownPath } from '../../text/paths.ts';
import { pathsOfExcludedTypes, SOURCE_TYPE_RECORDS } from '../source-types.ts';
import { fileCount } from '../visible/code.ts';
import type { FileCount } from '../visible/file-counts.ts';
import { madeFiles } from '../visible/made.ts';
import type { VisibleSurvey } from '../visible/visible.ts';
import { sourceOnlyComponents, splitAround } from './source-inputs.ts';
import { BUILT_IN_TABLE, ROW_IDS, type RowId } from './table.ts';

export interface Material {
  paths: string[];
  urls: string[];
  files: number;
  /** Of text that an agent would read. */
  bytes: number;
  /** Those of its paths that a derived row's input is yet to be made from. */
  pending?: string[];
}

export interface Materials {
  byRow: Record<RowId, Material>;
  /** The paths that are off-limits because their whole source type is. */
  closed: string[];
}

const LIBRARY = /\.(so(\.[\d.]+)?|dll|dylib|bundle|node|pyd|sys|efi|bin|elf)$|\.framework\//i;
const NOTHING: Material = { paths: [], urls: [], files: 0, bytes: 0 };

export function isEmpty({ paths, urls }: Material): boolean {
  return paths.length + urls.length === 0;
}

function together(...parts: Material[]): Material {
  return {
    paths: outermost(parts.flatMap(({ paths }) => paths)),
    urls: unique(parts.flatMap(({ urls }) => urls)),
    files: sum(parts, ({ files }) => files),
    bytes: sum(parts, ({ bytes }) => bytes),
  };
}

function ofFileCounts(fileCounts: FileCount[]): Material {
  return {
    ...NOTHING,
    paths: outermost(fileCounts.map(({ area }) => area)),
    files: fileCount(fileCounts),
    bytes: sum(fileCounts, ({ bytes }) => bytes),
  };
}

function ofUrls(urls: (string | undefined)[]): Material {
  return { ...NOTHING, urls: unique(present(urls)) };
}

function ofFiles({ files }: VisibleSurvey, found: readonly { path: string }[]): Material {
  const sizeOf = (path: string): number => Math.max(files.file(path)?.bytes ?? 0, 0);
  const paths = unique(found.map(({ path }) => path));
  return { ...NOTHING, paths, files: paths.length, bytes: sum(paths, sizeOf) };
}

function added({ additions }: VisibleSurvey, role: AdditionRole): Material {
  const items = (kind: string): string[] =>
    additions.filter((addition) => addition.role === role && addition.kind === kind).map(({ item }) => item);
  return { ...NOTHING, paths: items('path'), urls: items('url') };
}

function published({ publicRecords }: VisibleSurvey, type: SourceType): Material {
  const { categories } = SOURCE_TYPE_RECORDS[type];
  const isUsable = ({ status, source }: (typeof publicRecords)[number]): boolean =>
    status === 'found' || (source === 'declared' && status !== 'absent');
  return ofUrls(
    publicRecords.filter((record) => categories.includes(record.category) && isUsable(record)).map(({ url }) => url),
  );
}

/** A minified style sheet is listed as a derived source, but holds no logic to send an agent after. */
function builtScripts({ findings }: VisibleSurvey): BuiltAsset[] {
  return findings.assets.filter(({ role, path }) => role === 'product' && !/\.css$/i.test(path));
}

function bundled(visible: VisibleSurvey): Material {
  return ofFiles(
    visible,
    builtScripts(visible).filter(({ isMinified, bundler, isPublished }) => isMinified || bundler || isPublished),
  );
}

function structured(visible: VisibleSurvey): Material {
  const code = visible.fileCounts.filter(({ language }) => language);
  const shipped = code.filter(({ zone }) => zone === 'shipped');
  // A collection of examples ships nothing, yet it is all that there is to read.
  const material = ofFileCounts(
    shipped.length > 0 ? shipped : code.filter(({ zone }) => zone === 'example' || zone === 'docs'),
  );
  const paths = outermost([...material.paths, ...sourceOnlyComponents(code)]);
  return together(
    { ...material, paths: splitAround(visible, paths, bundled(visible).paths) },
    ofMade(visible, 'source-map'),
  );
}

function ofMade({ made }: VisibleSurvey, kind: MadeSource['kind']): Material {
  const sizes = madeFiles(made, kind);
  const folders = [...sizes.keys()].map((path) => path.slice(0, path.indexOf('/', made.path.length) + 1));
  return { ...NOTHING, paths: unique(folders), files: sizes.size, bytes: sum(sizes.values(), (bytes) => bytes) };
}

/** What was made, and the sources that still wait for it. */
function derivedFrom(visible: VisibleSurvey, kind: MadeSource['kind'], sources: readonly { path: string }[]): Material {
  const done = new Set(visible.made.made.flatMap((made) => (made.kind === kind ? made.from : [])));
  const waiting = ofFiles(
    visible,
    sources.filter(({ path }) => !done.has(path)),
  );
  const counted = kind === 'unpack' ? { ...waiting, bytes: 0 } : waiting;
  return { ...together(ofMade(visible, kind), counted), pending: waiting.paths };
}

function documentation(visible: VisibleSurvey): Material {
  const { docs } = visible.findings;
  const folders = docs.map(({ path }) => path).filter((path) => path.endsWith('/'));
  const prose = ofFileCounts(visible.fileCounts.filter(({ language, suite }) => !language && !suite));
  const loose = docs.filter(({ path }) => !path.endsWith('/') && !folders.some((folder) => isWithin(path, folder)));
  return together(
    { ...prose, paths: folders },
    ofFiles(visible, loose),
    published(visible, 'docs'),
    added(visible, 'docs'),
  );
}

function binaries(visible: VisibleSurvey, row: BinaryRow): Material {
  const found = visible.findings.binaries.filter(
    ({ role, type }) => role === 'product' && BINARY_TYPES[type].row === row,
  );
  return { ...NOTHING, paths: found.map(({ path }) => path), files: found.length };
}

function contracts(visible: VisibleSurvey, row: ContractRow): Material {
  return ofFiles(
    visible,
    visible.findings.contracts.filter(({ role, type }) => role === 'own' && CONTRACT_TYPES[type].row === row),
  );
}

/** The manifests of the components of one kind that say how to run them. To declare a program is to say so. */
function runnable({ components }: VisibleSurvey, wanted: ComponentKind): Material {
  const found = components.filter(
    ({ kind, commands, entryPoints }) =>
      kind === wanted && (commands.run || kind === 'cli' || (kind === 'server' && entryPoints.length > 0)),
  );
  return { ...NOTHING, paths: found.map(({ manifest }) => manifest) };
}

/** The manifests of the servers that render pages. */
function rendering({ components, findings }: VisibleSurvey): Material {
  const found = components.filter(({ path }) => findings.pages.some(({ folder }) => (folder || './') === path));
  return { ...NOTHING, paths: found.map(({ manifest }) => manifest) };
}

/** Beside sources, a binary is a by-product that may be out of date. */
function executables({ findings, fileCounts, isPackage }: VisibleSurvey): Material {
  if (!isPackage && fileCounts.some(({ language, zone }) => language && zone === 'shipped')) return NOTHING;
  const isProgram = ({ role, type, path }: Binary): boolean =>
    role === 'product' && ['elf', 'mach-o', 'pe', 'dotnet'].includes(type) && !LIBRARY.test(path);
  return { ...NOTHING, paths: findings.binaries.filter(isProgram).map(({ path }) => path) };
}

function live({ services }: VisibleSurvey, isWebUi: boolean): Material {
  const own =
    services?.listening.filter((listener) => listener.owner === 'target' && Boolean(listener.isWebUi) === isWebUi) ??
    [];
  return ofUrls(own.map(({ url, port }) => url ?? `tcp://localhost:${port}`));
}

function service(visible: VisibleSurvey): Material {
  const { composeFiles, serverSigns } = visible.findings;
  const stacks = composeFiles.filter(
    ({ services }) => serverSigns.length > 0 || services.some(({ isBuilt }) => isBuilt),
  );
  const declared = together(runnable(visible, 'server'), { ...NOTHING, paths: stacks.map(({ path }) => path) });
  const launchers = serverSigns
    .map(({ path }) => path)
    .filter((path) => /(Dockerfile|Containerfile|Procfile)[^/]*$/i.test(path));
  return together(
    isEmpty(declared) ? { ...NOTHING, paths: launchers } : declared,
    live(visible, false),
    added(visible, 'instance'),
  );
}

const MATERIALS: Record<RowId, (visible: VisibleSurvey) => Material> = {
  'source-structured': structured,
  'source-bundled': bundled,
  docs: documentation,
  community: (visible) => together(published(visible, 'community'), added(visible, 'community')),
  sdk: (visible) => together(published(visible, 'sdk'), added(visible, 'sdk')),
  tests: (visible) => together(ofFileCounts(visible.fileCounts.filter(({ suite }) => suite)), added(visible, 'tests')),
  'runtime-cli': (visible) => together(runnable(visible, 'cli'), executables(visible)),
  'runtime-web-ui': (visible) => together(runnable(visible, 'web-ui'), rendering(visible), live(visible, true)),
  'runtime-behavior': service,
  'binaries-managed': (visible) => binaries(visible, 'binaries-managed'),
  'binaries-native': (visible) => binaries(visible, 'binaries-native'),
  openapi: (visible) => {
    const served = visible.services?.listening.map(({ url, openApi }) =>
      url && openApi ? new URL(openApi, url).href : undefined,
    );
    return together(contracts(visible, 'openapi'), ofUrls(served ?? []));
  },
  graphql: (visible) => contracts(visible, 'graphql'),
  protobuf: (visible) => contracts(visible, 'protobuf'),
  'other-contracts': (visible) => together(contracts(visible, 'other-contracts'), added(visible, 'contracts')),
  'derived-beautified': (visible) =>
    derivedFrom(
      visible,
      'beautify',
      builtScripts(visible).filter(({ isMinified }) => isMinified),
    ),
  'derived-decompiled': (visible) =>
    derivedFrom(
      visible,
      'unpack',
      binaries(visible, 'binaries-managed').paths.map((path) => ({ path })),
    ),
  'git-history': ({ history }) =>
    history.status === 'found' && history.versionControl.commits > 0 ? { ...NOTHING, paths: [''] } : NOTHING,
  visual: (visible) => live(visible, true),
};

/** Its paths come largest first, so that a shortened list keeps what matters. */
function materialFor(id: RowId, visible: VisibleSurvey): Material {
  const material = MATERIALS[id](visible);
  if (material.paths.length < 2) return { ...material, paths: material.paths.map(shownPath) };
  const byArea = groupBy(visible.fileCounts, ({ area }) => area);
  const sized = shallowFirst(material.paths.map((path) => ({ path, files: fileCount(byArea.get(path) ?? []) })));
  return { ...material, paths: sized.sort((a, b) => b.files - a.files).map(({ path }) => shownPath(path)) };
}

/** A contract in a documentation folder is closed along with that folder. */
function without(material: Material, closed: ReadonlySet<string>): Material {
  if (closed.size === 0) return material;
  const paths = material.paths.filter((path) => !closed.has(path) && !isBeneathAny(path, closed));
  return { ...material, paths, files: Math.max(0, material.files - (material.paths.length - paths.length)) };
}

export function materialsOf(visible: VisibleSurvey): Materials {
  const closed = pathsOfExcludedTypes(visible);
  const isClosed = new Set(closed);
  const entries = ROW_IDS.map((id) => {
    const material = materialFor(id, visible);
    // An excluded type keeps its rows, so that they can be shown as excluded.
    return [id, visible.excludedTypes.has(BUILT_IN_TABLE[id].sourceType) ? material : without(material, isClosed)];
  });
  return { byRow: Object.fromEntries(entries), closed };
}

/** Those of a source type's rows that have something to work on. */
export function materialsOfType({ byRow }: Materials, type: SourceType): Material[] {
  return ROW_IDS.flatMap((id) => (BUILT_IN_TABLE[id].sourceType === type && !isEmpty(byRow[id]) ? byRow[id] : []));
}

// What each dispatch row would be given to work on.
import type { AdditionRole } from '../decisions/decisions.ts';
import { findNode, isFolder } from '../file-index/tree.ts';
import type { BinaryType, BuiltAsset, ComponentKind, ContractType } from '../survey/filesystem/findings.ts';
import type { PublicCategory } from '../survey/web/public-record.ts';
import { groupBy, present, sum, unique } from '../text/lists.ts';
import { isWithin, outermost, shallowFirst, shownPath } from '../text/paths.ts';
import { fileCount } from './code.ts';
import type { RowId } from './dispatch-table.ts';
import { around, plainComponents } from './source-inputs.ts';
import type { Sources } from './sources.ts';
import type { Tally } from './tallies.ts';

export interface Material {
  paths: string[];
  urls: string[];
  files: number;
  /** Of text that an agent would read. */
  bytes: number;
}

/** The kinds of public information that feed each row. */
export const CATEGORIES_OF: Record<'docs' | 'community' | 'sdk', PublicCategory[]> = {
  docs: ['docs'],
  community: ['qa', 'issues', 'tutorials', 'blogs'],
  sdk: ['sdks', 'plugins', 'integrations'],
};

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

function ofTallies(tallies: Tally[]): Material {
  return {
    ...NOTHING,
    paths: outermost(tallies.map(({ area }) => area)),
    files: fileCount(tallies),
    bytes: sum(tallies, ({ bytes }) => bytes),
  };
}

function ofUrls(urls: (string | undefined)[]): Material {
  return { ...NOTHING, urls: unique(present(urls)) };
}

function ofFiles({ survey }: Sources, found: readonly { path: string }[]): Material {
  const sizeOf = (path: string): number =>
    sum(survey.trees, ({ root }) => {
      const node = findNode(root, path);
      return node && !isFolder(node) ? Math.max(node.bytes, 0) : 0;
    });
  const paths = unique(found.map(({ path }) => path));
  return { ...NOTHING, paths, files: paths.length, bytes: sum(paths, sizeOf) };
}

function added({ additions }: Sources, role: AdditionRole): Material {
  const items = (kind: string): string[] =>
    additions.filter((addition) => addition.role === role && addition.kind === kind).map(({ item }) => item);
  return { ...NOTHING, paths: items('path'), urls: items('url') };
}

function published({ publicRecords }: Sources, categories: PublicCategory[]): Material {
  const isUsable = ({ status, source }: (typeof publicRecords)[number]): boolean =>
    status === 'found' || (source === 'declared' && status !== 'absent');
  return ofUrls(
    publicRecords.filter((record) => categories.includes(record.category) && isUsable(record)).map(({ url }) => url),
  );
}

/** A minified style sheet is listed as a derived source, but holds no logic to send an agent after. */
function builtScripts({ findings }: Sources): BuiltAsset[] {
  return findings.assets.filter(({ role, path }) => role === 'product' && !/\.css$/i.test(path));
}

function bundled(sources: Sources): Material {
  return ofFiles(
    sources,
    builtScripts(sources).filter(({ isMinified, bundler }) => isMinified || bundler),
  );
}

function structured(sources: Sources): Material {
  const code = sources.tallies.filter(({ language }) => language);
  const shipped = code.filter(({ zone }) => zone === 'shipped');
  // A collection of examples ships nothing, yet it is all that there is to read.
  const material = ofTallies(
    shipped.length > 0 ? shipped : code.filter(({ zone }) => zone === 'example' || zone === 'docs'),
  );
  const paths = outermost([...material.paths, ...plainComponents(code)]);
  return { ...material, paths: around(sources, paths, bundled(sources).paths) };
}

function documentation(sources: Sources): Material {
  const { docs } = sources.findings;
  const folders = docs.map(({ path }) => path).filter((path) => path.endsWith('/'));
  const prose = ofTallies(sources.tallies.filter(({ language, suite }) => !language && !suite));
  const loose = docs.filter(({ path }) => !path.endsWith('/') && !folders.some((folder) => isWithin(path, folder)));
  return together(
    { ...prose, paths: folders },
    ofFiles(sources, loose),
    published(sources, CATEGORIES_OF.docs),
    added(sources, 'docs'),
  );
}

function binaries(sources: Sources, types: BinaryType[]): Material {
  const found = sources.findings.binaries.filter(({ role, type }) => role === 'product' && types.includes(type));
  return { ...NOTHING, paths: found.map(({ path }) => path), files: found.length };
}

function contracts(sources: Sources, types: ContractType[]): Material {
  return ofFiles(
    sources,
    sources.findings.contracts.filter(({ role, type }) => role === 'own' && types.includes(type)),
  );
}

/** The manifests of the components of one kind that say how to run them. To declare a program is to say so. */
function runnable({ components }: Sources, wanted: ComponentKind): Material {
  const found = components.filter(({ kind, commands }) => kind === wanted && (commands.run || kind === 'cli'));
  return { ...NOTHING, paths: found.map(({ manifest }) => manifest) };
}

function live({ services }: Sources, isWebUi: boolean): Material {
  const own =
    services?.listening.filter((listener) => listener.owner === 'target' && Boolean(listener.isWebUi) === isWebUi) ??
    [];
  return ofUrls(own.map(({ url, port }) => url ?? `tcp://localhost:${port}`));
}

function service(sources: Sources): Material {
  const { composeFiles, serverSigns } = sources.findings;
  const stacks = composeFiles.filter(
    ({ services }) => serverSigns.length > 0 || services.some(({ isBuilt }) => isBuilt),
  );
  const declared = together(runnable(sources, 'server'), { ...NOTHING, paths: stacks.map(({ path }) => path) });
  const launchers = serverSigns
    .map(({ path }) => path)
    .filter((path) => /(Dockerfile|Containerfile|Procfile)[^/]*$/i.test(path));
  return together(
    isEmpty(declared) ? { ...NOTHING, paths: launchers } : declared,
    live(sources, false),
    added(sources, 'instance'),
  );
}

const MANAGED: BinaryType[] = ['jvm', 'dotnet', 'python-bytecode', 'asar'];

const MATERIALS: Record<RowId, (sources: Sources) => Material> = {
  'source-structured': structured,
  'source-bundled': bundled,
  docs: documentation,
  community: (sources) => together(published(sources, CATEGORIES_OF.community), added(sources, 'community')),
  sdk: (sources) => together(published(sources, CATEGORIES_OF.sdk), added(sources, 'sdk')),
  tests: (sources) => together(ofTallies(sources.tallies.filter(({ suite }) => suite)), added(sources, 'tests')),
  'runtime-cli': (sources) => runnable(sources, 'cli'),
  'runtime-web-ui': (sources) => together(runnable(sources, 'web-ui'), live(sources, true)),
  'runtime-behavior': service,
  'binaries-managed': (sources) => binaries(sources, MANAGED),
  'binaries-native': (sources) => binaries(sources, ['elf', 'mach-o', 'pe', 'wasm']),
  openapi: (sources) => {
    const served = sources.services?.listening.map(({ url, openApi }) =>
      url && openApi ? new URL(openApi, url).href : undefined,
    );
    return together(contracts(sources, ['openapi']), ofUrls(served ?? []));
  },
  graphql: (sources) => contracts(sources, ['graphql']),
  protobuf: (sources) => contracts(sources, ['protobuf', 'grpc']),
  'other-contracts': (sources) =>
    together(
      contracts(sources, ['json-schema', 'asyncapi', 'wsdl', 'typescript-declarations']),
      added(sources, 'contracts'),
    ),
  'derived-beautified': (sources) =>
    ofFiles(
      sources,
      builtScripts(sources).filter(({ isMinified }) => isMinified),
    ),
  'derived-decompiled': (sources) => binaries(sources, MANAGED),
  'git-history': ({ survey: { history } }) =>
    history.status === 'found' && history.versionControl.commits > 0 ? { ...NOTHING, paths: [''] } : NOTHING,
  visual: (sources) => live(sources, true),
};

/** Its paths come largest first, so that a shortened list keeps what matters. */
export function materialFor(id: RowId, sources: Sources): Material {
  const material = MATERIALS[id](sources);
  if (material.paths.length < 2) return { ...material, paths: material.paths.map(shownPath) };
  const byArea = groupBy(sources.tallies, ({ area }) => area);
  const sized = shallowFirst(material.paths.map((path) => ({ path, files: fileCount(byArea.get(path) ?? []) })));
  return { ...material, paths: sized.sort((a, b) => b.files - a.files).map(({ path }) => shownPath(path)) };
}

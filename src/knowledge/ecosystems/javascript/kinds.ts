import { present } from '../../../text/lists.ts';
import { at, captures, keysAt, textAt } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import type { Declared, ManifestSource } from '../../manifest.ts';
import { fileAt, hasFile } from '../../tree.ts';
import { frameworkAmong } from './frameworks.ts';
import { RUN_SCRIPTS, type Scripts } from './scripts.ts';

const SERVES =
  /\.listen\(\s*[^)'"`]|\b(Bun|Deno)\.serve\(|\.bindAsync\(|new WebSocket\.?Server\(|\bconsumer\.run\(|\bchannel\.consume\(/;
/** Scripts that start or pack a desktop app or a browser extension. */
const APP_SCRIPT =
  /(^|[\s"'])(electron(-builder|-forge|-packager|-vite)?|tauri|wxt|plasmo|web-ext|nwbuild|cordova|ray)(\s|$)/;
const USUAL_ENTRIES = ['server', 'index', 'main', 'app'].flatMap((name) => [`${name}.js`, `src/${name}.js`]);

/** Whether one of these programs waits for requests or messages. A compiled file stands for its source. */
export function startsServer({ folder, head }: ManifestSource, entries: readonly string[]): boolean {
  return withSources(entries).some((path) => SERVES.test(withoutComments(head(fileAt(folder, path)), 'slashes')));
}

function withSources(entries: readonly string[]): string[] {
  return entries
    .map((entry) => entry.replace(/^\.\//, ''))
    .flatMap((entry) => [entry, entry.replace(/^(dist|build|lib|out)\//, 'src/').replace(/js$/, 'ts')]);
}

/** What it installs as commands and, unless it is for reuse, what it is started with. */
export function entryPointsOf(data: unknown, scripts: Scripts, isForReuse = false): string[] {
  const commands = [textAt(data, 'bin'), ...keysAt(data, 'bin').map((name) => textAt(data, 'bin', name))];
  // `start` often only hands on to another script.
  const start = scripts
    .get('start')
    ?.replace(/\b(?:npm|pnpm|yarn)(?: run)? ([\w:-]+)$/, (call, name: string) => scripts.get(name) ?? call);
  const started = captures(
    // A `dev` script that runs plain Node mostly runs a bundler.
    start ?? scripts.get('dev')?.replace(/\bnode (?!-)/g, '') ?? '',
    /\b(?:node|nodemon|tsx|ts-node|bun|electron)(?: (?:-\S+|watch|run))* (?!(?:\.\/)?(?:scripts|tools)\/)([\w./-]+)/g,
  ).flatMap((path) => [path, `${path}.js`]);
  return withSources(present([...commands, ...(isForReuse ? [] : [...started, textAt(data, 'main')])]));
}

export function programsIn(script: string): string[] {
  return captures(script, /(?<!\S)([\w./-]+\.[cm]?[jt]s)\b/g);
}

function isExtension({ folder, head }: ManifestSource, data: unknown): boolean {
  const manifests = ['', 'src/', 'public/'].map((place) => fileAt(folder, `${place}manifest.json`));
  return (
    Boolean(at(data, 'engines', 'vscode') && (at(data, 'contributes') || at(data, 'activationEvents'))) ||
    manifests.some((file) => /"(manifest_version|minAppVersion)"/.test(head(file)))
  );
}

/** What a `package.json` and the files beside it show the package to be. */
export function packageKindOf(
  source: ManifestSource,
  data: unknown,
  scripts: Scripts,
  isPrivate: boolean,
): Pick<Declared, 'kind' | 'isProgram' | 'isForReuse' | 'isWrapper'> {
  const { folder } = source;
  const has = (...fields: string[]): boolean => fields.some((field) => at(data, field) !== undefined);
  const runtime = keysAt(data, 'dependencies');
  const all = [...runtime, ...keysAt(data, 'devDependencies')];
  const framework = frameworkAmong(runtime, all);
  const isProgram = Boolean(textAt(data, 'bin')) || keysAt(data, 'bin').length > 0;
  const hasInterface = has('exports', 'types', 'typings', 'module');
  const offersCode = !isPrivate && (hasInterface || has('files'));
  const isWrapper =
    (has('workspaces') || gathersPackages(source)) && (isPrivate || !(offersCode || isProgram || has('main')));
  const isPlugin = keysAt(data, 'peerDependencies').length > 0;

  const launchesApp = [...scripts].some(([name, body]) => !/test|e2e/.test(name) && APP_SCRIPT.test(body));
  if ((launchesApp && !offersCode && !isPlugin && !isProgram && !isWrapper) || isExtension(source, data))
    return { kind: 'app', isProgram, isWrapper };

  const start = RUN_SCRIPTS.map((name) => scripts.get(name) ?? '').join('\n');
  const main = textAt(data, 'main');
  const named = programsIn(start);
  const entries =
    named.length > 0 ? named : /\b(node|nodemon|bun)\b/.test(start) ? [main ?? 'index.js', ...USUAL_ENTRIES] : [];
  const isServer = !isPlugin && !offersCode && !isProgram && startsServer(source, [...entries, 'server.js']);
  if (isServer) return { kind: framework ? undefined : 'server', isWrapper };

  // Without a version it cannot be published, so what it bundles is for its own page.
  const bundlesForItself =
    start.trim() !== '' && !has('version') && all.some((name) => /^(esbuild|rollup)$/.test(name));
  const isPage =
    (bundlesForItself || /\b(vite|parcel|webpack(-dev-server| serve))\b/.test(start)) &&
    ['', 'src/', 'public/', 'public_html/'].some((place) => fileAt(folder, `${place}index.html`));
  // `npm init` writes a `main` into every package, so it says little of one that can be started.
  const isStarted =
    scripts.has('start') ||
    isPage ||
    (framework !== undefined && /\b(nodemon|tsx|ts-node|node|next|nuxt|astro|wrangler)\b/.test(start));
  const isImported = isPrivate
    ? folder.parent !== undefined && (hasInterface || (has('main') && (!framework || framework.kind === 'web-ui')))
    : has('main') || (has('version') && !framework && !isProgram && hasFile(folder, /^index\.js$/));
  const isForReuse = isPlugin || offersCode || (isImported && !isStarted && !(isPrivate && isProgram));
  return {
    kind: isPage && !isForReuse && !isProgram && !framework ? 'web-ui' : undefined,
    isProgram,
    isForReuse,
    isWrapper,
  };
}

function gathersPackages({ folder, head }: ManifestSource): boolean {
  const angular = head(fileAt(folder, 'angular.json'));
  // pnpm also keeps the settings of a lone package in its workspace file.
  return (
    /^packages:(?!\s*(- *|\[)['"]?\.\/?['"]?\]?\s*(\n\w|$(?![\s\S])))/m.test(
      head(fileAt(folder, 'pnpm-workspace.yaml')),
    ) ||
    hasFile(folder, /^(lerna|rush)\.json$/) ||
    (hasFile(folder, /^nx\.json$/) && folder.folders.some(({ name }) => /^(apps|libs|packages)$/.test(name))) ||
    (/"root"\s*:\s*"\w/.test(angular) && !/"root"\s*:\s*"\.?"/.test(angular))
  );
}

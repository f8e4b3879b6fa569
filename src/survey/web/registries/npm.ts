import { present, words } from '../../../text/lists.ts';
import { at, isRecord, keysAt, numberAt, textAt, textsAt } from '../../../text/loose-data.ts';
import { repositoryId, webUrl } from '../../../text/urls.ts';
import { ABSENT, type Reply, type Unanswered, type WebClient, type WebRequest } from '../ask.ts';
import { replacedOrigin } from '../public-apis.ts';
import {
  dayOf,
  downloadsOf,
  encodePath,
  hitsOf,
  linksOf,
  MOST_HITS,
  oncePerRound,
  type PackageListing,
  type RegistryClient,
  type Release,
  type SearchHit,
} from './client.ts';
import { askNpm, downloadsOrigin, loginHeaders, npmConfig, tarballAddress } from './npm-config.ts';
import { latestStable } from './versions.ts';

const NO_REGISTRY: Unanswered = {
  status: 'unknown',
  reason:
    "npm's config names no registry for it, or npm did not answer; set npm_config_registry, or for a scope @SCOPE:registry",
};

const pathOf = (name: string): string => encodePath(name).replace(/^%40/, '@');
const pageOf = (name: string): string => `https://www.npmjs.com/package/${pathOf(name)}`;
const configOf = oncePerRound(npmConfig);
const usualRegistry = oncePerRound(
  async (web) => (await configOf(web)).settings.get('registry') || askNpm(web, 'registry'),
);

async function scopeRegistry(web: WebClient, name: string): Promise<string | undefined> {
  if (!name.startsWith('@') || replacedOrigin(web.system.env, 'npm')) return undefined;
  const { settings, isPartial } = await configOf(web);
  // When in doubt it has none, as the usual registry may serve a stranger's package of that name.
  return settings.get(`${name.split('/')[0]}:registry`) || (isPartial ? '' : undefined);
}

async function registryFor(web: WebClient, name: string): Promise<string | undefined> {
  const base = replacedOrigin(web.system.env, 'npm') ?? (await scopeRegistry(web, name)) ?? (await usualRegistry(web));
  return webUrl(base)?.replace(/\/+$/, '');
}

async function question(web: WebClient, registry: string, path: string, isForDownload = false): Promise<WebRequest> {
  const { settings, authorities } = await configOf(web);
  // The public registry answers anyone's look-up, and need not learn who is asking.
  const secretHeaders = isForDownload || !downloadsOrigin(registry) ? loginHeaders(settings, registry) : undefined;
  const whyRefused: WebRequest['whyRefused'] = ({ status }) =>
    status === 401 ? `it ${secretHeaders ? 'refused your' : 'wants a'} login (HTTP 401); run npm login` : undefined;
  return { service: 'npm', url: `${registry}/${path}`, secretHeaders, authorities, whyRefused };
}

/** Reads a package's whole document, or the document of one version. */
function readPackage(data: unknown, url: string | undefined): PackageListing | typeof ABSENT | undefined {
  const version =
    textAt(data, 'dist-tags', 'latest') ??
    latestStable(keysAt(data, 'versions')) ??
    (textAt(data, 'name') && textAt(data, 'version'));
  if (!version) return at(data, 'time', 'unpublished') ? ABSENT : undefined;
  // Some mirrors keep the links only under each version.
  const link = (field: string): string | undefined =>
    present([at(data, 'versions', version), data].flatMap((of) => [textAt(of, field, 'url'), textAt(of, field)]))[0];
  const links = linksOf([link('repository')], [link('homepage'), link('bugs')]);
  return { url, version, published: dayOf(textAt(data, 'time', version)), ...links };
}

function digestOf(dist: unknown): Release['digest'] {
  const integrity = words(textAt(dist, 'integrity') ?? '')
    .filter((it) => /^sha(512|384|256)-/.test(it))
    .sort()
    .at(-1);
  const [algorithm, encoded] = integrity?.split('-') ?? [];
  if (algorithm && encoded) return { algorithm, hex: Buffer.from(encoded, 'base64').toString('hex') };
  const hex = textAt(dist, 'shasum');
  return hex ? { algorithm: 'sha1', hex } : undefined;
}

async function findRelease(web: WebClient, name: string, wanted = 'latest'): Promise<Reply<Release>> {
  const registry = await registryFor(web, name);
  if (!registry) return NO_REGISTRY;
  const address = pathOf(name).replace('/', '%2f');
  const headers = { accept: 'application/vnd.npm.install-v1+json, application/json;q=0.8' };
  const ask = async (path: string): Promise<Reply<object>> =>
    web.ask({ ...(await question(web, registry, path, true)), headers, isFresh: true }, ({ data }) =>
      isRecord(data) ? data : undefined,
    );
  let reply = await ask(address);
  const isOneVersion = reply.status === 'unknown' && reply.isTooLarge;
  if (isOneVersion) reply = await ask(`${address}/${encodeURIComponent(wanted)}`);
  if (reply.status !== 'answered') return reply;
  const data = reply.value;
  const version =
    textAt(data, 'dist-tags', wanted) ??
    (wanted === 'latest' ? latestStable(keysAt(data, 'versions')) : wanted.replace(/^v/, ''));
  const dist = at(isOneVersion ? data : at(data, 'versions', version ?? ''), 'dist');
  const tarball = webUrl(textAt(dist, 'tarball'));
  if (!tarball) return { status: 'absent' };
  const { settings } = await configOf(web);
  const url = tarballAddress(settings, registry, tarball);
  const isOwnHost = new URL(url).origin === new URL(registry).origin;
  const download = { ...(await question(web, isOwnHost ? registry : url, '', true)), url, namedBy: registry };
  // A reply must not make a login travel in the clear.
  if (!isOwnHost && !url.startsWith('https:')) download.secretHeaders = undefined;
  return { status: 'answered', value: { fileName: 'package.tgz', question: download, digest: digestOf(dist) } };
}

function readHit(hit: unknown): SearchHit | undefined {
  const name = textAt(hit, 'package', 'name');
  if (!name) return undefined;
  return {
    name,
    description: textAt(hit, 'package', 'description'),
    keywords: textsAt(hit, 'package', 'keywords'),
    url: pageOf(name),
    language: 'JavaScript',
    repository: repositoryId(textAt(hit, 'package', 'links', 'repository')),
  };
}

export const npm: RegistryClient = {
  label: 'npm',
  names: /^(@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*$/,
  async find(web, name) {
    const registry = await registryFor(web, name);
    if (!registry) return NO_REGISTRY;
    const address = pathOf(name).replace('/', '%2f');
    // A scope with a registry of its own has no public page.
    const page = (await scopeRegistry(web, name)) ? undefined : pageOf(name);
    const ask = async (path: string): Promise<Reply<PackageListing>> =>
      web.ask(await question(web, registry, path), ({ data }) => readPackage(data, page));
    const reply = await ask(address);
    // One version's document is small, but has no date.
    return reply.status === 'unknown' && reply.isTooLarge ? ask(`${address}/latest`) : reply;
  },
  findRelease,
  async countDownloads(web, name) {
    const registry = await registryFor(web, name);
    const origin = replacedOrigin(web.system.env, 'npm') ?? (registry && downloadsOrigin(registry));
    if (!origin) return { status: 'absent' };
    const url = `${origin}/downloads/point/last-week/${pathOf(name)}`;
    return web.ask({ service: 'npm', url }, ({ data }) => downloadsOf(numberAt(data, 'downloads'), 'week'));
  },
  async search(web, words) {
    if (words.length < 2 || words.length > 64)
      return { status: 'unknown', reason: 'it searches only for names of 2 to 64 characters' };
    const registry = await registryFor(web, words);
    if (!registry) return NO_REGISTRY;
    const search = await question(web, registry, `-/v1/search?text=${encodeURIComponent(words)}&size=${MOST_HITS}`);
    return web.ask({ ...search, isAlwaysThere: true }, ({ data }) => hitsOf(at(data, 'objects'), readHit));
  },
};

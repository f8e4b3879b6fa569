import { present } from '../../../text/lists.ts';
import { at, numberAt, textAt } from '../../../text/loose-data.ts';
import { isForge, repositoryId, webUrl } from '../../../text/urls.ts';
import { type Asker, askForJson, replacedOrigin, type Unanswered } from '../ask.ts';
import {
  dayOf,
  type Listing,
  NOT_A_PACKAGE,
  type RegistryClient,
  type RegistryService,
  weeklyDownloads,
} from './client.ts';
import { defaultRegistry, downloadsOrigin, npmSetting } from './npm-config.ts';

/** Reads a package's whole document, or the document of one version. */
export function parseNpmPackage(data: unknown, url: string | undefined): Listing | Unanswered {
  const version = textAt(data, 'dist-tags', 'latest') ?? (textAt(data, 'name') && textAt(data, 'version'));
  if (!version) return at(data, 'time', 'unpublished') ? { status: 'absent' } : NOT_A_PACKAGE;
  // Some mirrors keep the links only under each version.
  const link = (field: string): string | undefined =>
    present([at(data, 'versions', version), data].flatMap((of) => [textAt(of, field, 'url'), textAt(of, field)]))[0];
  const sites = present([link('homepage'), link('bugs')].map(webUrl));
  const repositories = present([repositoryId(link('repository')), ...sites.map(repositoryId).filter(isForge)]);
  return { status: 'listed', url, version, published: dayOf(textAt(data, 'time', version)), repositories, sites };
}

function pathOf(name: string, slash: string): string {
  return encodeURIComponent(name).replace(/^%40/, '@').replace('%2F', slash);
}

function open(asker: Asker): RegistryClient {
  const replaced = replacedOrigin(asker.system.env, 'npm');
  let usualRegistry: Promise<string | undefined> | undefined;

  function scopeRegistry(name: string): string | undefined {
    return name.startsWith('@') ? npmSetting(asker.system, `${name.split('/')[0]}:registry`) : undefined;
  }

  async function registryFor(name: string): Promise<string | undefined> {
    const specific = replaced ?? scopeRegistry(name);
    if (!specific) usualRegistry ??= defaultRegistry(asker);
    return webUrl(specific ?? (await usualRegistry))?.replace(/\/+$/, '');
  }

  return {
    async find(name) {
      const registry = await registryFor(name);
      if (!registry) return { status: 'unknown', reason: "npm's config names no registry; set npm_config_registry" };
      const address = `${registry}/${pathOf(name, '%2f')}`;
      let reply = await askForJson(asker, address);
      // One version's document is small, but has no date.
      if (reply.status === 'unknown' && reply.isTooLarge) reply = await askForJson(asker, `${address}/latest`);
      const page = scopeRegistry(name) ? undefined : `https://www.npmjs.com/package/${pathOf(name, '/')}`;
      return reply.status === 'answered' ? parseNpmPackage(reply.data, page) : reply;
    },
    async countDownloads(name) {
      const registry = await registryFor(name);
      const origin = replaced ?? (registry && downloadsOrigin(registry));
      if (!origin) return undefined;
      const reply = await askForJson(asker, `${origin}/downloads/point/last-week/${pathOf(name, '/')}`);
      return weeklyDownloads(numberAt(reply, 'data', 'downloads'));
    },
  };
}

export const npm: RegistryService = { recipients: () => ['npm'], open };

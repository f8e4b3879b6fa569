import { words } from '../../../text/lists.ts';
import { textAt } from '../../../text/loose-data.ts';
import { repositoryId } from '../../../text/urls.ts';
import type { WebRequest, WebResponse } from '../ask.ts';
import { dayOf, encodePath, oncePerRound, type PackageListing, type RegistryClient } from './client.ts';
import { goSettings, whyPrivateModule } from './go-config.ts';
import { latestStable } from './versions.ts';

const VERSION = /^v\d+\.\d+\.\d+[\w.+-]*$/;

const escaped = (path: string): string =>
  encodePath(path).replace(/%[\dA-F]{2}|[A-Z]/g, (found) => (found.length > 1 ? found : `!${found.toLowerCase()}`));
const repositoryOf = (module: string): string => repositoryId(`https://${module}`) ?? module;

function question(module: string, endpoint: string): WebRequest {
  // Without this header, asking makes the proxy fetch the module and publish it.
  const headers = { 'disable-module-fetch': 'true' };
  return { service: 'go', url: `https://proxy.golang.org/${escaped(module)}/${endpoint}`, headers };
}

function readInfo(data: unknown, module: string): PackageListing | undefined {
  const version = textAt(data, 'Version');
  if (!version) return undefined;
  const url = `https://pkg.go.dev/${encodePath(module)}`;
  return { url, version, published: dayOf(textAt(data, 'Time')), repositories: [repositoryOf(module)], sites: [] };
}

function readVersions({ body }: WebResponse): string[] | undefined {
  const versions = words(body).filter((word) => VERSION.test(word));
  return versions.length > 0 || body.trim() === '' ? versions : undefined;
}

export const go: RegistryClient = {
  label: 'pkg.go.dev',
  whyAbsent: "not in the Go proxy's cache, which holds only what someone has fetched",
  names: /^\w[\w.~-]*(\/[\w~-][\w.~-]*)*$/,
  recipients: () => ['proxy.golang.org'],
  whyWithheld: whyPrivateModule,
  settings: oncePerRound(({ system }) => goSettings(system)),
  repositoryOf,
  async find(web, module) {
    const read = ({ data }: WebResponse): PackageListing | undefined => readInfo(data, module);
    const latest = await web.ask(question(module, '@latest'), read);
    if (latest.status !== 'absent') return latest;
    // A mirror need not offer `@latest`.
    const list = await web.ask(question(module, '@v/list'), readVersions);
    if (list.status !== 'answered') return list;
    const version = latestStable(list.value);
    return version ? web.ask(question(module, `@v/${escaped(version)}.info`), read) : latest;
  },
};

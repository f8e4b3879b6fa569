import { isRecord, numberAt, textAt } from '../../../text/loose-data.ts';
import { ABSENT } from '../ask.ts';
import { dayOf, downloadsOf, linksOf, type PackageListing, type RegistryClient } from './client.ts';

const API = 'https://pub.dev/api/packages';
const headers = { accept: 'application/vnd.pub.v2+json' };

function readPackage(data: unknown, name: string): PackageListing | undefined {
  const version = textAt(data, 'latest', 'version');
  if (!version) return undefined;
  const link = (field: string): string | undefined => textAt(data, 'latest', 'pubspec', field);
  return {
    url: `https://pub.dev/packages/${encodeURIComponent(name)}`,
    version,
    published: dayOf(textAt(data, 'latest', 'published')),
    ...linksOf([link('repository')], ['homepage', 'documentation', 'issue_tracker'].map(link)),
  };
}

/** It is not searched, because pub.dev does not support its search API for outside use. */
export const pub: RegistryClient = {
  label: 'pub.dev',
  names: /^\w[\w-]*$/,
  find(web, name) {
    const url = `${API}/${encodeURIComponent(name)}`;
    return web.ask({ service: 'pub', url, headers }, ({ data }) => readPackage(data, name));
  },
  countDownloads(web, name) {
    const url = `${API}/${encodeURIComponent(name)}/score`;
    // A new package has no count yet.
    return web.ask({ service: 'pub', url, headers }, ({ data }) =>
      isRecord(data) ? (downloadsOf(numberAt(data, 'downloadCount30Days'), '30 days') ?? ABSENT) : undefined,
    );
  },
};

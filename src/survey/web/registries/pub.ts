import { isRecord, numberAt, textAt } from '../../../text/loose-data.ts';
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
  async countDownloads(web, name) {
    const url = `${API}/${encodeURIComponent(name)}/score`;
    const reply = await web.ask({ service: 'pub', url, headers }, ({ data }) => (isRecord(data) ? data : undefined));
    if (reply.status !== 'answered') return reply;
    // A new package has no count yet.
    const value = downloadsOf(numberAt(reply.value, 'downloadCount30Days'), '30 days');
    return value ? { status: 'answered', value } : { status: 'absent' };
  },
};

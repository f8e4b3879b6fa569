import { present } from '../../../text/lists.ts';
import { at, entriesAt, listAt, numberAt, textAt } from '../../../text/loose-data.ts';
import { webUrl } from '../../../text/urls.ts';
import { ABSENT } from '../ask.ts';
import { replacedOrigin } from '../public-apis.ts';
import { dayOf, downloadsOf, labelledLinks, type PackageListing, type RegistryClient, type Release } from './client.ts';

/** PEP 503. Other spellings are redirected by PyPI and unknown to pypistats. */
function normalised(name: string): string {
  return encodeURIComponent(name.toLowerCase().replace(/[-_.]+/g, '-'));
}

function readProject(data: unknown, name: string): PackageListing | undefined {
  const version = textAt(data, 'info', 'version');
  if (!version) return undefined;
  const uploads = listAt(data, 'urls').map((file) => dayOf(textAt(file, 'upload_time_iso_8601')));
  const otherLinks = ['home_page', 'docs_url', 'download_url'].map((field): [string, unknown] => [
    field,
    at(data, 'info', field),
  ]);
  return {
    url: `https://pypi.org/project/${normalised(name)}/`,
    version,
    published: present(uploads).sort()[0],
    ...labelledLinks([...entriesAt(data, 'info', 'project_urls'), ...otherLinks]),
  };
}

/**
 * The wheel for every platform is what gets installed. Where there is none, the sources tell more than one platform's.
 * A wheel for Python 2 alone comes last.
 */
const PREFERRED_FILES = [
  /[-.][a-z]{2}3[^-]*-none-any\.whl$/,
  /\.(tar\.(gz|bz2)|zip)$/,
  /[-.][a-z]{2}3[^-]*-[^-]+-[^-]*linux[^-]*x86_64\.whl$/,
  /[-.][a-z]{2}3[^-]*-[^-]+-[^-]+\.whl$/,
  /-none-any\.whl$/,
  /\.whl$/,
];

function readRelease(data: unknown): Release | undefined {
  const files = listAt(data, 'urls');
  const named = (name: RegExp): unknown => files.find((file) => name.test(textAt(file, 'filename') ?? ''));
  const file = PREFERRED_FILES.map(named).find(Boolean);
  const [url, fileName, hex] = [
    webUrl(textAt(file, 'url')),
    textAt(file, 'filename'),
    textAt(file, 'digests', 'sha256'),
  ];
  if (!url || !fileName) return undefined;
  const question = { service: 'pypi' as const, url, namedBy: 'https://pypi.org' };
  return { fileName, question, digest: hex ? { algorithm: 'sha256', hex } : undefined };
}

export const pypi: RegistryClient = {
  label: 'PyPI',
  names: /^[a-z\d][\w.-]*$/i,
  recipients: (env) => (replacedOrigin(env, 'pypi') ? ['PyPI'] : ['PyPI', 'pypistats.org']),
  find(web, name) {
    const url = `https://pypi.org/pypi/${normalised(name)}/json`;
    return web.ask({ service: 'pypi', url }, ({ data }) => readProject(data, name));
  },
  findRelease(web, name, version) {
    const url = `https://pypi.org/pypi/${normalised(name)}${version ? `/${encodeURIComponent(version)}` : ''}/json`;
    return web.ask({ service: 'pypi', url, isFresh: true }, ({ data }) =>
      at(data, 'info') === undefined ? undefined : (readRelease(data) ?? ABSENT),
    );
  },
  countDownloads(web, name) {
    const url = `https://pypistats.org/api/packages/${normalised(name)}/recent`;
    return web.ask({ service: 'pypi', url }, ({ data }) => downloadsOf(numberAt(data, 'data', 'last_week'), 'week'));
  },
};

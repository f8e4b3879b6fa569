import { present } from '../../../text/lists.ts';
import { at, entriesAt, listAt, numberAt, textAt } from '../../../text/loose-data.ts';
import { replacedOrigin } from '../public-apis.ts';
import { dayOf, downloadsOf, type Listing, labelledLinks, type RegistryClient } from './client.ts';

/** PEP 503. Other spellings are redirected by PyPI and unknown to pypistats. */
function normalised(name: string): string {
  return encodeURIComponent(name.toLowerCase().replace(/[-_.]+/g, '-'));
}

function readProject(data: unknown, name: string): Listing | undefined {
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

export const pypi: RegistryClient = {
  label: 'PyPI',
  names: /^[a-z\d][\w.-]*$/i,
  recipients: (env) => (replacedOrigin(env, 'pypi') ? ['PyPI'] : ['PyPI', 'pypistats.org']),
  find(asker, name) {
    const url = `https://pypi.org/pypi/${normalised(name)}/json`;
    return asker.ask({ service: 'pypi', url }, ({ data }) => readProject(data, name));
  },
  countDownloads(asker, name) {
    const url = `https://pypistats.org/api/packages/${normalised(name)}/recent`;
    return asker.ask({ service: 'pypi', url }, ({ data }) => downloadsOf(numberAt(data, 'data', 'last_week'), 'week'));
  },
};

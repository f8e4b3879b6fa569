import { present } from '../../../text/lists.ts';
import { entriesAt, listAt, numberAt, textAt } from '../../../text/loose-data.ts';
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

const SOURCE_LABEL = /source|repo|code/i;
const FUNDING_LABEL = /fund|donat|sponsor/i;

/** PEP 503. Other spellings are redirected by PyPI and unknown to pypistats. */
function normalised(name: string): string {
  return encodeURIComponent(name.toLowerCase().replace(/[-_.]+/g, '-'));
}

export function parsePypiProject(data: unknown, url: string): Listing | Unanswered {
  const version = textAt(data, 'info', 'version');
  if (!version) return NOT_A_PACKAGE;
  // Publishers make up their own labels, so any link may be the repository.
  const links = [...entriesAt(data, 'info', 'project_urls'), ['home', textAt(data, 'info', 'home_page')] as const]
    .filter(([label]) => !FUNDING_LABEL.test(label))
    .map(([label, value]) => ({ label, site: webUrl(textAt(value)) }));
  const repositories = links.flatMap(({ label, site }) => {
    const repository = repositoryId(site);
    return repository && (SOURCE_LABEL.test(label) || isForge(repository)) ? repository : [];
  });
  const uploads = listAt(data, 'urls').map((file) => dayOf(textAt(file, 'upload_time_iso_8601')));
  const sites = present(links.map(({ site }) => site));
  return { status: 'listed', url, version, published: present(uploads).sort()[0], repositories, sites };
}

function open(asker: Asker): RegistryClient {
  const replaced = replacedOrigin(asker.system.env, 'pypi');
  return {
    async find(name) {
      const reply = await askForJson(asker, `${replaced ?? 'https://pypi.org'}/pypi/${normalised(name)}/json`);
      const page = `https://pypi.org/project/${normalised(name)}/`;
      return reply.status === 'answered' ? parsePypiProject(reply.data, page) : reply;
    },
    async countDownloads(name) {
      const origin = replaced ?? 'https://pypistats.org';
      const reply = await askForJson(asker, `${origin}/api/packages/${normalised(name)}/recent`);
      return weeklyDownloads(numberAt(reply, 'data', 'data', 'last_week'));
    },
  };
}

export const pypi: RegistryService = {
  recipients: (env) => (replacedOrigin(env, 'pypi') ? ['PyPI'] : ['PyPI', 'pypistats.org']),
  open,
};

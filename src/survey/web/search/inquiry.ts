import { present } from '../../../text/lists.ts';
import { isBeneathUrl } from '../../../text/urls.ts';
import { counted } from '../../../text/wording.ts';
import type { Reply } from '../ask.ts';
import { isCommonWord, namesProduct } from '../community/naming.ts';
import type { Inquiry, LookUpSubject } from '../inquiry.ts';
import type { LookUpResult, PublicRecord } from '../public-record.ts';
import { chosenProvider, type WebResult } from './providers.ts';
import { searchesFor } from './queries.ts';

const SUBSTANTIAL_RESULTS = 5;

/** Whether a result lies on the product's own site or repository, or quotes one of them. */
function leadsToProduct({ url, text }: WebResult, { repository, links }: LookUpSubject): boolean {
  const places = present([repository && `https://${repository}`, links.homepage, links.documentation]);
  const quotes = (place: string): boolean => text.toLowerCase().includes(place.replace(/^\w+:\/\/|\/$/g, ''));
  return places.some((place) => isBeneathUrl(url.toLowerCase(), place.toLowerCase()) || quotes(place.toLowerCase()));
}

function judge(query: string, reply: Reply<WebResult[]>, subject: LookUpSubject): LookUpResult {
  if (reply.status !== 'answered') {
    const reason = reply.status === 'unknown' ? reply.reason : 'it has no search at that address';
    return { status: 'unknown', note: reason, queries: [query] };
  }
  const site = / site:(\S+)/.exec(query)?.[1];
  // Not every engine honours `site:`.
  const isOnSite = ({ url }: WebResult): boolean => !site || `.${new URL(url).hostname}`.endsWith(`.${site}`);
  const naming = reply.value.filter((hit) => isOnSite(hit) && namesProduct(`${hit.text} ${hit.url}`, subject));
  const own = naming.find((hit) => leadsToProduct(hit, subject));
  const best = own ?? naming[0];
  if (!best) return { status: 'absent', count: 0, note: `no result for "${query}" names it` };
  const extent = naming.length >= SUBSTANTIAL_RESULTS ? 'substantial' : 'sparse';
  // A private product has no public pages, so what bears its name is likely a stranger's.
  const doubt = isCommonWord(subject.name) ? 'the name is a common word' : subject.isPrivate && 'it is marked private';
  return {
    status: doubt && !own ? 'unconfirmed' : 'found',
    url: best.url,
    count: naming.length,
    extent,
    note: `${extent}: ${naming.length} of ${counted(reply.value.length, 'result')} for "${query}"${doubt ? `; unreliable, as ${doubt}` : ''}`,
  };
}

/** The twelve web searches: run through the user's provider, or else left for an agent. */
export const searchInquiry: Inquiry = {
  isByName: true,
  recipients: (_, env) => present([chosenProvider(env)?.label]),
  unchecked: ({ name }) =>
    searchesFor(name).map(({ category, queries }) => ({ category, source: 'search', status: 'not-checked', queries })),
  async run(subject, web, report) {
    const provider = chosenProvider(web.system.env);
    if (!provider) return;
    const records = searchesFor(subject.name).flatMap(({ category, queries }) =>
      queries.map(
        (query): PublicRecord => ({ category, source: provider.id, status: 'not-checked', queries: [query] }),
      ),
    );
    const search = async (
      { category, source, queries: [query = ''] = [] }: PublicRecord,
      place: number,
    ): Promise<void> => {
      records[place] = { category, source, ...judge(query, await provider.search(web, query), subject) };
      report([...records]);
    };
    await Promise.all(records.map(search));
  },
};

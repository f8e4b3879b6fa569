import type { Environment } from '../../../system/programs.ts';
import { present } from '../../../text/lists.ts';
import { at, isRecord, listAt, textAt } from '../../../text/loose-data.ts';
import { webUrl } from '../../../text/urls.ts';
import type { Reply, WebClient } from '../ask.ts';

export interface WebResult {
  url: string;
  /** Its title and snippet. */
  text: string;
}

interface Provider {
  id: string;
  label: string;
  search(web: WebClient, query: string): Promise<Reply<WebResult[]>>;
}

const RESULTS_PER_QUERY = 10;

function resultsOf(list: unknown, snippet: string): WebResult[] | undefined {
  if (!Array.isArray(list)) return undefined;
  const read = (item: unknown): WebResult | undefined => {
    const url = webUrl(textAt(item, 'url'));
    const text = present([textAt(item, 'title'), textAt(item, snippet)]).join(' ');
    return url ? { url, text: text.replace(/<[^<>]*>/g, '') } : undefined;
  };
  return present(list.map(read)).slice(0, RESULTS_PER_QUERY);
}

function searxng(address: string): Provider {
  const instance = (/^https?:\/\//i.test(address) ? address : `http://${address}`).replace(/(\/search)?\/*$/, '');
  return {
    id: 'searxng',
    label: 'SearXNG',
    async search(web, query) {
      let enginesFailed = false;
      const reply = await web.ask(
        {
          service: 'searxng',
          url: `${instance}/search?q=${encodeURIComponent(query)}&format=json&pageno=1`,
          isAlwaysThere: true,
          whyRefused: ({ status }) =>
            status === 403 ? 'it refuses JSON; add json to search.formats in its settings.yml' : undefined,
        },
        ({ data }) => {
          const results = resultsOf(at(data, 'results'), 'content');
          enginesFailed = results?.length === 0 && listAt(data, 'unresponsive_engines').length > 0;
          return enginesFailed ? undefined : results;
        },
      );
      return enginesFailed ? { status: 'unknown', reason: 'its search engines did not answer' } : reply;
    },
  };
}

function brave(key: string): Provider {
  return {
    id: 'brave',
    label: 'Brave Search',
    search: (web, query) =>
      web.ask(
        {
          service: 'brave',
          url: `https://api.search.brave.com/res/v1/web/search?q=${encodeURIComponent(query)}&count=${RESULTS_PER_QUERY}&spellcheck=false`,
          headers: { accept: 'application/json' },
          secretHeaders: { 'x-subscription-token': key },
          isAlwaysThere: true,
          whyRefused: ({ data }) =>
            /TOKEN/.test(textAt(data, 'error', 'code') ?? '') ? 'it refused the key; check BRAVE_API_KEY' : undefined,
        },
        // A search with no results has no `web` at all.
        ({ data }) => resultsOf(at(data, 'web', 'results') ?? (isRecord(at(data, 'query')) && []), 'description'),
      ),
  };
}

const TAVILY_REFUSALS: Record<number, string> = {
  401: 'it refused the key; check TAVILY_API_KEY',
  432: "the plan's limit is reached",
  433: 'the spending limit is reached',
};

function tavily(key: string): Provider {
  return {
    id: 'tavily',
    label: 'Tavily',
    search(web, query) {
      // It takes a site as a field, not as an operator.
      const site = / site:(\S+)/.exec(query);
      const post = {
        query: site ? query.replace(site[0], '') : query,
        max_results: RESULTS_PER_QUERY,
        search_depth: 'basic',
        include_domains: present([site?.[1]]),
      };
      return web.ask(
        {
          service: 'tavily',
          url: 'https://api.tavily.com/search',
          post,
          secretHeaders: { authorization: `Bearer ${key}` },
          isAlwaysThere: true,
          whyRefused: ({ status }) => TAVILY_REFUSALS[status],
        },
        ({ data }) => resultsOf(at(data, 'results'), 'content'),
      );
    },
  };
}

/** The user's own instance comes first, as it costs nothing. */
const PROVIDERS = { SEARXNG_URL: searxng, BRAVE_API_KEY: brave, TAVILY_API_KEY: tavily };

export function chosenProvider(env: Environment): Provider | undefined {
  for (const [variable, make] of Object.entries(PROVIDERS)) {
    const value = env[variable]?.trim();
    if (value) return make(value);
  }
  return undefined;
}

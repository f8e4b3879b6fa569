import type { PublicCategory } from '../public-record.ts';

/** The words that follow the product's name in a web search, by what the search is for. */
const SEARCH_TERMS: [PublicCategory, string[]][] = [
  ['docs', ['documentation', 'API reference', 'getting started', 'configuration reference', 'CLI reference']],
  ['qa', ['site:stackoverflow.com']],
  ['issues', ['site:github.com issues']],
  ['tutorials', ['tutorial']],
  ['blogs', ['blog']],
  ['sdks', ['SDK']],
  ['plugins', ['plugin']],
  ['integrations', ['integration']],
];

export function searchesFor(name: string): { category: PublicCategory; queries: string[] }[] {
  return SEARCH_TERMS.map(([category, terms]) => ({ category, queries: terms.map((term) => `${name} ${term}`) }));
}

import { at, numberAt, textAt } from '../../../text/loose-data.ts';
import { judgeMentions, unanswered } from './mentions.ts';
import { quoted } from './naming.ts';
import { oneRowInquiry } from './one-row.ts';

// Without these it also matches typos and prefixes.
const EXACTLY = 'typoTolerance=false&queryType=prefixNone';

export const hackerNewsInquiry = oneRowInquiry(
  'Hacker News (Algolia)',
  { category: 'blogs', source: 'hn' },
  async (subject, web) => {
    const query = encodeURIComponent(quoted(subject.name));
    const url = `https://hn.algolia.com/api/v1/search?query=${query}&tags=story&hitsPerPage=50&${EXACTLY}`;
    const reply = await web.ask({ service: 'hn', url, isAlwaysThere: true }, ({ data }) => {
      const hits = at(data, 'hits');
      if (!Array.isArray(hits)) return undefined;
      const stories = hits.map((hit) => ({ text: textAt(hit, 'title') ?? '', link: textAt(hit, 'url'), tags: [] }));
      return judgeMentions(stories, subject, {
        noun: 'post',
        url: `https://hn.algolia.com/?type=story&query=${query}`,
        hasMore: (numberAt(data, 'nbHits') ?? 0) > hits.length,
      });
    });
    return reply.status === 'answered' ? reply.value : unanswered(reply);
  },
);

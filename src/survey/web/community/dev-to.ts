import { present } from '../../../text/lists.ts';
import { textAt, textsAt } from '../../../text/loose-data.ts';
import { nameKey } from '../../product/names.ts';
import { judgeMentions, type Mention, unanswered } from './mentions.ts';
import { oneRowInquiry } from './one-row.ts';

const PAGE = 30;

function readArticle(article: unknown): Mention {
  return {
    text: present([textAt(article, 'title'), textAt(article, 'description')]).join('\n'),
    tags: textsAt(article, 'tag_list').flatMap((tags) => tags.split(', ')),
    link: textAt(article, 'canonical_url'),
  };
}

/** It asks by tag, because dev.to calls its free-text search temporary. */
export const devToInquiry = oneRowInquiry(
  'dev.to',
  { category: 'tutorials', source: 'devto' },
  async (subject, web) => {
    const tag = nameKey(subject.name);
    if (!/^[a-z\d]+$/.test(tag)) return { status: 'not-checked', note: 'the name cannot be a dev.to tag' };
    const url = `https://dev.to/api/articles?tag=${tag}&per_page=${PAGE}`;
    const reply = await web.ask({ service: 'devto', url }, ({ data }) =>
      Array.isArray(data) ? data.map(readArticle) : undefined,
    );
    if (reply.status !== 'answered') return unanswered(reply);
    const hasMore = reply.value.length >= PAGE;
    return judgeMentions(reply.value, subject, { noun: 'article', url: `https://dev.to/t/${tag}`, hasMore });
  },
);

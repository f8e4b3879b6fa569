import { at, numberAt, textAt, textsAt } from '../../../text/loose-data.ts';
import { counted } from '../../../text/wording.ts';
import type { Reply, WebClient, WebResponse } from '../ask.ts';
import type { LookUpSubject } from '../inquiry.ts';
import type { LookUpResult } from '../public-record.ts';
import { extentOf, judgeMentions, unanswered } from './mentions.ts';
import { isCommonWord, quoted } from './naming.ts';
import { oneRowInquiry } from './one-row.ts';

const LONGEST_TAG = 35;
const THROTTLE_VIOLATION = 502;

interface Page {
  items: unknown[];
  hasMore: boolean;
}

/** Every error arrives as HTTP 400, with its cause in the body. */
function whyRefused({ data }: WebResponse): string | undefined {
  const id = numberAt(data, 'error_id');
  if (id === undefined) return undefined;
  return id === THROTTLE_VIOLATION ? 'it is limiting requests; try again later' : `it answered with its error ${id}`;
}

/** A reply's `backoff` holds for its own method, and each method is asked once. */
function askForPage(web: WebClient, path: string): Promise<Reply<Page>> {
  const url = `https://api.stackexchange.com/2.3${path}`;
  return web.ask({ service: 'stackexchange', url, isAlwaysThere: true, whyRefused }, ({ data }) => {
    const items = at(data, 'items');
    return Array.isArray(items) ? { items, hasMore: at(data, 'has_more') === true } : undefined;
  });
}

/** Undefined when there is no such tag. */
async function judgeTag(name: string, web: WebClient): Promise<LookUpResult | undefined> {
  const tag = name
    .toLowerCase()
    .replace(/^@/, '')
    .replace(/[\s/_]+/g, '-');
  if (!/^[a-z\d][a-z\d+#.-]*$/.test(tag) || tag.length > LONGEST_TAG) return undefined;
  const reply = await askForPage(web, `/tags/${encodeURIComponent(tag)}/info?site=stackoverflow`);
  if (reply.status !== 'answered') return unanswered(reply);
  // A synonym comes back under the name of its main tag, which may cover much more than the product.
  const own = reply.value.items.find((item) => textAt(item, 'name') === tag);
  const count = numberAt(own, 'count') ?? 0;
  if (count <= 0) return undefined;
  const url = `https://stackoverflow.com/questions/tagged/${encodeURIComponent(tag)}`;
  const extent = extentOf(count);
  return { status: 'found', url, count, extent, note: `${extent}: ${counted(count, 'question')} tagged ${tag}` };
}

async function judgeSearch(subject: LookUpSubject, web: WebClient): Promise<LookUpResult> {
  const query = encodeURIComponent(quoted(subject.name));
  const reply = await askForPage(web, `/search/advanced?site=stackoverflow&sort=relevance&pagesize=50&q=${query}`);
  if (reply.status !== 'answered') return unanswered(reply);
  const questions = reply.value.items.map((item) => ({
    // Titles are HTML-escaped, and an entity such as `&amp;` must not read as a word.
    text: textAt(item, 'title')?.replace(/&#?\w{1,8};/g, ' ') ?? '',
    tags: textsAt(item, 'tags'),
  }));
  const url = `https://stackoverflow.com/search?q=${query}`;
  return judgeMentions(questions, subject, { noun: 'question', url, hasMore: reply.value.hasMore });
}

export const stackOverflowInquiry = oneRowInquiry(
  'Stack Overflow',
  { category: 'qa', source: 'stackoverflow' },
  async (subject, web) =>
    (isCommonWord(subject.name) ? undefined : await judgeTag(subject.name, web)) ?? judgeSearch(subject, web),
);

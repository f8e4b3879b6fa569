import { BUILT_IN } from '../../../knowledge/knowledge.ts';
import { present, unique, words } from '../../../text/lists.ts';
import { isBeneathUrl, isForge, repositoryId } from '../../../text/urls.ts';
import { counted } from '../../../text/wording.ts';
import type { Registry } from '../../files/findings.ts';
import { nameKey } from '../../product/names.ts';
import type { Unanswered } from '../ask.ts';
import type { LookUpSubject } from '../inquiry.ts';
import type { LookUpResult, PublicRecord } from '../public-record.ts';
import { isCommonWord, namesProduct } from './naming.ts';

const SUBSTANTIAL = 10;

/** A question, post, package or repository that a search returned. */
export interface Mention {
  text: string;
  tags: string[];
  /** Where it points. */
  link?: string;
  language?: string;
}

export interface MentionCounting {
  noun: string;
  /** A page that lists them. */
  url: string | undefined;
  /** The service has more than the one page that was read. */
  hasMore: boolean;
  /** Why the name alone proves nothing here, even if it is a distinct one. */
  doubt?: string;
}

export function extentOf(count: number): PublicRecord['extent'] {
  return count >= SUBSTANTIAL ? 'substantial' : 'sparse';
}

export function unanswered(reply: Unanswered): LookUpResult {
  return reply.status === 'absent' ? { status: 'absent' } : { status: 'unknown', note: reply.reason };
}

function pointsAtProduct({ text, link }: Mention, { repository, links }: LookUpSubject): boolean {
  const sites = present([links.homepage, links.documentation]).filter((site) => !isForge(repositoryId(site)));
  const homes = present([repository && `https://${repository}`, ...sites]);
  const addresses = words(text).filter((word) => /^https?:\/\//i.test(word));
  return present([link, ...addresses]).some((address) => homes.some((home) => isBeneathUrl(address, home)));
}

function isTagged({ tags }: Mention, { name }: LookUpSubject): boolean {
  return tags.some((tag) => nameKey(tag) === nameKey(name));
}

function tagsOf(registry: Registry): string[] {
  const packs = Object.values(BUILT_IN).filter(({ manifests }) => manifests?.some((one) => one.registry === registry));
  return packs.flatMap(({ communityTags = [] }) => communityTags);
}

/** A common word in a sentence about the same language is still no evidence, so the name must be a tag too. */
function sharesEcosystem(mention: Mention, subject: LookUpSubject): boolean {
  const wanted = subject.packages.flatMap(({ registry }) => tagsOf(registry));
  const labels = present([...mention.tags, mention.language]).map((tag) => tag.toLowerCase());
  return (
    isTagged(mention, subject) &&
    labels.some((label) => wanted.includes(label) || wanted.includes(label.replace(/[-.]/g, '')))
  );
}

/** Counts what really is about the product. */
export function judgeMentions(mentions: Mention[], subject: LookUpSubject, counting: MentionCounting): LookUpResult {
  const { noun, url, hasMore } = counting;
  const named = mentions.filter(
    (mention) => namesProduct(mention.text, subject) || isTagged(mention, subject) || pointsAtProduct(mention, subject),
  );
  if (named.length === 0) {
    const note = hasMore ? `no ${noun} on the first page of results names it` : `no ${noun} names it`;
    return { status: 'absent', count: 0, note };
  }
  const doubt = counting.doubt ?? (isCommonWord(subject.name) ? `"${subject.name}" is a common word` : undefined);
  const confirmed = named.filter(
    (mention) => !doubt || pointsAtProduct(mention, subject) || (!counting.doubt && sharesEcosystem(mention, subject)),
  );
  if (confirmed.length === 0)
    return {
      status: 'unconfirmed',
      url,
      note: `${counted(named.length, noun)}, but the count is unreliable: ${doubt}`,
    };
  const [count, extent] = [confirmed.length, extentOf(confirmed.length)];
  const languages = unique(present(confirmed.map(({ language }) => language))).sort();
  const note = present([
    `${extent}: ${hasMore ? 'at least ' : ''}${counted(count, noun)}`,
    languages.length > 0 && ` in ${languages.join(', ')}`,
    doubt && `; ${doubt}, so the count is unreliable and takes in only those with a second sign`,
  ]).join('');
  return { status: 'found', url, count, extent, ...(languages.length > 0 && { languages }), note };
}

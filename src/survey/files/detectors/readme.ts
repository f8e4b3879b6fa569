import { present, unique } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { webUrl } from '../../../text/urls.ts';

const HEADING =
  /^# +(.+)$|<h1\b[^>]*>([\s\S]{1,2000}?)<\/h1>|^= +(.+)$|^(?![ \t<]|\.\. |[=*#~-]{3})(.+)\n(?:={3,}|\*{3,}|#{3,})[ \t]*$/m;
/** Headings that open a README without naming anything. */
const SECTION_NAME =
  /^(readme|about|overview|introduction|install(ation)?|usage|features|getting started|quick ?start|setup|requirements|prerequisites|documentation|development|contributing|licen[cs]e|sponsors|(table of )?contents)$/i;

function withoutCode(text: string): string {
  return text.replace(/^---\n[\s\S]*?\n---\n/, '').replace(/```[\s\S]*?(```|$)|<!--[\s\S]*?(-->|$)/g, '');
}

/** The first top-level heading, without badges or markup. */
export function readmeTitle(text: string): string | undefined {
  const heading = HEADING.exec(withoutCode(text))?.slice(1).find(Boolean) ?? '';
  const title = heading
    .slice(0, 4000)
    .replace(/!\[[^\]]*\](\([^)]*\)|\[[^\]]*\])?/g, '')
    .replace(/\[([^\]]*)\](\([^)]*\)|\[[^\]]*\])/g, '$1')
    .replace(/<[^>]*>|\|[\w-]+\||&\w+;|(?<!\S):\w+:/g, ' ')
    .replace(/[*`]|\s#+\s*$|\p{Extended_Pictographic}|\uFE0F/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
  return title && title.length <= 100 && !SECTION_NAME.test(title) ? title : undefined;
}

const LABELLED_LINK = [
  /\[[^\][\n]{0,40}\]\((https?:[^)\s]+)/g,
  /<a [^>]*href="(https?:[^"]+)"[^>]*>[^<]{0,40}</g,
  /^[-*\s]{0,4}\[?[\w *]{0,30}\]?:\**\s+<?(https?:[^\s>]+)/gm,
];
// A label such as "Docker documentation" leads to one topic, or to someone else's.
const DOCS_LABEL =
  /(?:^[-*\s]*|[[>]\W*)(?:(?:read|the|our|full|official|online|api|project|user) )*(?:docs|documentation|manual|user guide)(?: (?:web)?site)?\W*[\]<:]/i;
/** "The full documentation is at …", but not "the Docker documentation is at …". */
const DOCS_SENTENCE =
  /(?:^|\b(?:the|our|full|official|complete|online) )(?:docs|documentation|manual) (?:is|are|can be|lives?|at)\b[^.\n]{0,40}?(?:\[[^\]\n]{0,60}\]\()?(https?:[^\s<>)]*[\w/])/gim;
const WIKI_SECTION = /^https?:\/\/wiki\.[^/]+\/[\w-]+(?=\/\w)/;
const ADDRESS = /https?:\/\/[^\s<>"'`()[\]]*[\w/]/g;
const DOCS_FRONT_PAGE =
  /^https?:\/\/(docs?\.[^/]+(\/[\w-]+)?|[^/]+\.readthedocs\.(io|org)(\/\w\w\/\w+)?|[^/]+(\/[\w-]+)?\/(docs?|documentation|manual))\/?$/;
const MANUAL_ROOT = /^https?:\/\/((docs?|wiki|manual)\.[^/]+|[^/]+(\/[^/]+\/[^/]+(\/-)?)?\/wikis?(?=[/#]|$))/;
/** One file of a repository is a page at most, and is read with the other files. */
const REPOSITORY_FILE = /\/(blob|tree)\//;
const API_REFERENCE = /\/api(-?docs)?\/?(#.*)?$/;
const BADGE = /shields\.io|badge|\.(svg|png)\b/;
const MOST_LINKS = 20;

/** Links to anyone's documentation: those labelled so, then manuals' front pages, then any manual or wiki of which a page is linked. */
export function documentationLinks(text: string): string[] {
  const prose = withoutCode(text);
  const labelled = LABELLED_LINK.flatMap((pattern) => [...prose.matchAll(pattern)])
    .sort((a, b) => a.index - b.index)
    .flatMap(([whole, url = '']) => (DOCS_LABEL.test(whole) ? url : []));
  const addresses = prose.match(ADDRESS) ?? [];
  const frontPages = addresses.filter((url) => DOCS_FRONT_PAGE.test(url));
  // Anyone's wiki may have a page about a product. Only its own has a section of them.
  const sections = present(unique(addresses).map((url) => WIKI_SECTION.exec(url)?.[0])).filter(
    (section, place, all) => all.indexOf(section) < place,
  );
  const links = [
    ...labelled,
    ...captures(prose, DOCS_SENTENCE),
    ...frontPages.sort((a, b) => a.length - b.length),
    ...sections,
  ].filter((url) => !BADGE.test(url));
  // On a host that holds only documentation, the front page comes before the topic that happens to be linked.
  const withFronts = links.flatMap((url) => [/^https?:\/\/(docs?|wiki)\.[^/]+/.exec(url)?.[0], url]);
  const manuals = addresses.filter((url) => !BADGE.test(url)).map((url) => MANUAL_ROOT.exec(url)?.[0]);
  const all = unique(present([...withFronts, ...manuals].map(webUrl)));
  const rank = (url: string): number => (REPOSITORY_FILE.test(url) ? 2 : Number(API_REFERENCE.test(url)));
  return all.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_LINKS);
}

const TITLE_LINK = /\]\((https?:[^)\s]+)\)\s*$|^\s*<a [^>]*href="(https?:[^"]+)"/;
const WEBSITE = /^[-*\s]{0,4}(?:official |project )?(?:web ?site|home ?page)\**:.{0,60}?(https?:[^\s<>)\]]+)/im;
const WEBSITE_LINK =
  /\[(?:(?:our|the|official|project) )*(?:web ?site|home ?page)\]\((https?:\/\/[^/)\s]+)|<a [^>]*href="(https?:\/\/[^/"]+)[^>]*>\W{0,9}(?:web ?site|home ?page)\W{0,9}</i;

/** Where the title leads, or what is labelled as the website. A badge in the title may lead to anyone's. */
export function readmeSite(text: string): string | undefined {
  const prose = withoutCode(text);
  const heading = HEADING.exec(prose)?.slice(1).find(Boolean) ?? '';
  const linked = BADGE.test(heading) ? undefined : TITLE_LINK.exec(heading.slice(0, 4000))?.slice(1).find(Boolean);
  return webUrl(WEBSITE.exec(prose)?.[1] ?? linked ?? WEBSITE_LINK.exec(prose)?.slice(1).find(Boolean));
}

/** From here on, a README says how and no longer what. */
const INSTRUCTIONS = /^#+ \W*(install|usage|getting started|quick ?start|set(ting )?up|build|contribut|licen[cs]e)/im;
const DEFINITION = /^(\S+(?: \S+){0,3}?) is (?:an?|the) .{5,240}?[.!](?= [A-Z]|$)/;
const TAGLINE = /^An? .{15,290}?(?:[.!](?= [A-Z]|$)|$)/;

/** The first sentence that opens a paragraph by saying what something is, and the name that it says this of. */
export function readmeDefinition(text: string): { subject: string; sentence: string } | undefined {
  const [opening = ''] = withoutCode(text.slice(0, 8000)).split(INSTRUCTIONS, 1);
  let first: string | undefined;
  for (const paragraph of opening.split(/\n\s*\n/)) {
    const plain = paragraph
      .replace(/^#.*|^.*\n[=-]{3,}$|!\[[^\]]*\](\([^)]*\)|\[[^\]]*\])|<[^>]*>|[*`]/gm, '')
      .replace(/\[([^\]]*)\](\([^)]*\)|\[[^\]]*\])?/g, '$1')
      .replace(/\s+/g, ' ')
      .trim();
    const [sentence, subject] = DEFINITION.exec(plain) ?? [];
    if (sentence && subject) return { subject, sentence };
    if (/\p{L}/u.test(plain)) first ??= plain;
  }
  const [tagline] = TAGLINE.exec(first ?? '') ?? [];
  return tagline ? { subject: '', sentence: tagline } : undefined;
}

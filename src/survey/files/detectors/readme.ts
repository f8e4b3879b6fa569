import { webUrl } from '../../../text/urls.ts';

const HEADING =
  /^# +(.+)$|<h1\b[^>]*>([\s\S]{1,2000}?)<\/h1>|^= +(.+)$|^(?![ \t<]|\.\. |[=*#~-]{3})(.+)\n(?:={3,}|\*{3,}|#{3,})[ \t]*$/m;
/** Headings that open a README without naming anything. */
const SECTION_NAME =
  /^(readme|about|overview|introduction|install(ation)?|usage|features|getting started|(table of )?contents)$/i;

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
  /\[[^\][\n]{0,30}\]\((https?:[^)\s]+)/g,
  /<a [^>]*href="(https?:[^"]+)"[^>]*>[^<]{0,40}</g,
  /^[-*\s]{0,4}\[?[\w *]{0,30}\]?:\**\s+<?(https?:[^\s>]+)/gm,
];
// A label such as "Docker documentation" leads to someone else's.
const OWN_DOCS_LABEL =
  /(?:^[-*\s]*|[[>]\W*)(?:(?:read|the|our|full|official|online|api|project|user) )*(?:docs|documentation)(?: (?:web)?site)?\W*[\]<:]/i;

/** The link that the README itself calls its documentation. */
export function documentationLink(text: string): string | undefined {
  const prose = withoutCode(text);
  const links = LABELLED_LINK.flatMap((pattern) => [...prose.matchAll(pattern)]).sort((a, b) => a.index - b.index);
  const isBadge = (url: string): boolean => /shields\.io|badge|\.(svg|png)\b/.test(url);
  return webUrl(links.find(([whole, url = '']) => OWN_DOCS_LABEL.test(whole) && !isBadge(url))?.[1]);
}

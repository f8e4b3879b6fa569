// What a text tells an agent is there. A false alarm costs more than a miss, so whatever is hedged is left out.
import { captures } from '../../text/loose-data.ts';

export interface Claim {
  /** `code` may be a command or a path. `shell` is a line of a code block. */
  form: 'code' | 'shell' | 'link' | 'import';
  text: string;
  line: number;
  /** The line on which its code block starts. */
  block?: number;
}

const anyOf = (choices: string): RegExp => new RegExp(`\\b(?:${choices.replaceAll(', ', '|')})(?![\\w])`, 'i');
const FORBIDS = String.raw`never, not, no, \w+n['’]t, avoid\w*, instead of, rather than, forbid\w*, prohibited, wrong, bad, incorrect`;
const ILLUSTRATES = String.raw`e\.g, eg, examples?, for instance, such as, like, might, would, could, if, unless, optional\w*, (?:when|where) (?:present|available), etc`;
const IS_PAST = String.raw`deprecated, legacy, removed, deleted, former\w*, previous\w*, old, was, were, used to, renamed, moved, replace[sd]`;
const IS_MADE = String.raw`creat\w+, generat\w+, outputs?, produc(?:es?|ed), emit\w*, writes?, written, saved?, saves, new, planned, future, will, (?:git)?ignored, temporary`;
const IS_ELSEWHERE = String.raw`upstream, (?:other|another|separate|sibling|their|user's|target) (?:repo\w*|projects?|apps?)`;
const HEDGE = anyOf([FORBIDS, ILLUSTRATES, IS_PAST, IS_ELSEWHERE].join(', '));
const MAKES = anyOf(IS_MADE);
const HEDGED_HEADING = anyOf(
  `examples?, never, don['’]t, do not, avoid, forbidden, anti-?patterns?, deprecated, legacy, planned, removed`,
);
const SHELL = /^(|(ba|z)?sh|shell|console|terminal)$/i;
const SPAN = /`+([^`\n]{1,500})`+/g;
const LINK = /\]\(([^\s()#?]{1,500})[^\s()]{0,200}\)/g;
const ITEM = /^\s*([-*+]|\d+[.)]|\|)\s/;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');
/** The words around the code, which alone can hedge it. */
const proseOf = (text: string): string => text.replace(SPAN, blank).replace(LINK, blank).replace(/[*_]/g, ' ');
const isHedged = (prose: string): boolean => HEDGE.test(prose) || /[❌🚫✗]/u.test(prose);

/** The sentence that holds a place in a paragraph. */
function sentenceAt(prose: string, place: number): string {
  const end = /(?<!\be\.g|\bi\.e)[.!?;](?=\s)/;
  const before = prose
    .slice(Math.max(0, place - 400), place)
    .split(end)
    .at(-1);
  return `${before}${prose.slice(place, place + 400).split(end)[0]}`;
}

function claimsInParagraph(text: string, firstLine: number, leadIn: string): Claim[] {
  const prose = proseOf(text);
  const found = (form: Claim['form'], source: string, pattern: RegExp): Claim[] =>
    [...source.matchAll(pattern)].flatMap(({ 1: written = '', index }) => {
      const around = `${leadIn} ${sentenceAt(prose, index)}`;
      // An import is loaded whatever the sentence says. A command that makes something is still there to be run.
      if (form !== 'import' && (isHedged(around) || (!/\s/.test(written) && MAKES.test(around)))) return [];
      return { form, text: written.trim(), line: firstLine + captures(text.slice(0, index), /(\n)/g).length };
    });
  const withoutCode = text.replace(SPAN, blank);
  return [
    ...found('code', text.replace(/\[`[^`\n]*`\]\(/g, blank), SPAN),
    ...found('link', withoutCode, LINK),
    ...found('import', withoutCode, /(?<!\S)@([^\s#]{1,500})/g),
  ];
}

export function claimsIn(markdown: string): Claim[] {
  const lines = markdown
    .replace(/^---\r?\n.*?\n---|<!--.*?(-->|$)|<(\w*-?examples?)>.*?(<\/\2>|$)/gs, blank)
    .split(/\r?\n/);
  const claims: Claim[] = [];
  /** The sentence with a colon that introduces a list or a code block. */
  let leadIn = '';
  let hedgedDepth = Number.POSITIVE_INFINITY;
  for (let place = 0; place < lines.length; place++) {
    const [line = '', start] = [lines[place], place + 1];
    const [, fence, language = ''] = /^\s*(`{3,}|~{3,})\s*([^\s`]*)[^`]*$/.exec(line) ?? [];
    const depth = /^#+(?= )/.exec(line)?.[0].length;
    if (fence) {
      const counts = SHELL.test(language) && hedgedDepth > 6 && !isHedged(leadIn);
      let comment = '';
      while (++place < lines.length && !lines[place]?.trim().startsWith(fence)) {
        const [, text = '', remark] = /^(?:\$ )?([^#]*)(#.*)?/.exec(lines[place]?.trim() ?? '') ?? [];
        if (!text) comment = remark ?? '';
        else if (counts && !isHedged(`${comment} ${remark ?? ''}`))
          claims.push({ form: 'shell', text: text.trim(), line: place + 1, block: start });
      }
      leadIn = '';
    } else if (depth) {
      if (depth <= hedgedDepth) hedgedDepth = depth > 1 && HEDGED_HEADING.test(line) ? depth : Number.POSITIVE_INFINITY;
      leadIn = '';
    } else if (line.trim()) {
      const goesOn = (next = ''): boolean => !/^\s*($|#|```|~~~)/.test(next) && !ITEM.test(next);
      while (place - start < 100 && goesOn(lines[place + 1])) place++;
      const text = lines
        .slice(start - 1, place + 1)
        .join('\n')
        .slice(0, 20_000);
      if (!ITEM.test(line)) leadIn = '';
      claims.push(...claimsInParagraph(text, start, leadIn).filter(({ form }) => form === 'import' || hedgedDepth > 6));
      const prose = proseOf(text).trimEnd();
      if (prose.endsWith(':')) leadIn = sentenceAt(prose, prose.length);
    }
  }
  return claims;
}

import { LISTED_KINDS, type ListedKind } from './discrepancy.ts';

/** What opens a list: `Skills (15)`, `**Universal** (7):`. Offsets count from the start of the line. */
export interface Label {
  title: string;
  titleStart: number;
  count?: { value: number; start: number; end: number };
  end: number;
  /** Where the text after it starts. */
  rest: number;
}

const LABEL =
  /^(?<lead>(?:<\w+>|[^\p{L}\p{N}`/@[]){0,12})(?<title>[\p{L}\p{N}][^:*()`|<]{0,80}?)(?<close>[*_]{0,2}(?: ?\([^()]{0,60}\))?[*_]{0,2}(?:<\/\w+>)*)(?<colon> ?:[*_]{0,2}(?=\s|$)|(?<=[*_)]) [-–—](?= )|(?=[ #]*$))/u;
const KIND =
  /^(?:(?:available|custom|project|local|our|claude|code|slash|speciali[sz]ed|installed|agent(?= skill))[ -])*(?:sub-?)?(skill|agent|command)s?(?: available)?$/i;

/** Labels of the user's remarks, and of tools that the section does not track. What they hold is never changed. */
const REMARK =
  /^(notes?|tips?|important|warnings?|examples?|usage|see|see also|todo|(how|when) to .*|invocation.*|planned.*|deprecated.*|removed.*)$/i;
const OTHER_TOOLS = /^(modules?|hooks?|mcps?|mcp (servers?|tools?)|rules?|plugins?|scripts?|built-?in)( \w+)?$/i;

export function readLabel(text: string, from: number): Label | undefined {
  const match = LABEL.exec(text.slice(from, from + 300));
  if (!match?.groups) return undefined;
  const { lead = '', title = '', close = '' } = match.groups;
  const titleStart = from + lead.length;
  const digits = /\((\d{1,6})(?: [a-z]+)?\)/.exec(close);
  const start = titleStart + title.length + (digits?.index ?? 0) + 1;
  const count = digits?.[1] ? { value: Number(digits[1]), start, end: start + digits[1].length } : undefined;
  const end = from + match[0].length;
  return { title, titleStart, count, end, rest: text.length - text.slice(end).trimStart().length };
}

export function kindNamed(title: string): ListedKind | undefined {
  const word = KIND.exec(title.replace(/^\d+\. |[^\p{L}]{1,8}$/gu, ''))?.[1]?.toLowerCase();
  return LISTED_KINDS.find((kind) => kind === word);
}

export function isRemark(title: string): boolean {
  return REMARK.test(title);
}

export function namesOtherTools(title: string): boolean {
  return OTHER_TOOLS.test(title);
}

export function namesGroup(title: string): boolean {
  return /^universal$|[- ]specific$/i.test(title);
}

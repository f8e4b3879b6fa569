/** A line of Markdown. Offsets count from the start of the text. */
export interface Line {
  text: string;
  start: number;
  /** Where the next line starts. */
  next: number;
  /** Part of a fence, a comment, the frontmatter or a heading's underline: nothing in it is a heading or a name. */
  isLiteral: boolean;
  /** Its level, when it is a heading. */
  heading?: number;
}

interface Outline {
  lines: Line[];
  /** A fence or comment that runs to the end, and the text that would close it. */
  unclosed?: { start: number; closer: string };
}

export const BULLET = /^[ \t]*(?:[-*+•]|\d{1,9}[.)])[ \t]+(?:\[[ x]\] )?/;
export const RULE = /^ {0,3}(?:-[- ]{2,}|\*[* ]{2,}|_[_ ]{2,})$/;
const FENCE = /^([ \t]*(?:[-*+] +|\d+[.)] +)?)(`{3,}(?=[^`]*$)|~{3,})/;

function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  for (const { 0: whole, 1: content = '', index } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g))
    if (whole) lines.push({ text: content, start: index, next: index + whole.length, isLiteral: false });
  return lines;
}

function frontmatterLength(lines: readonly Line[]): number {
  if (lines[0]?.text !== '---' || !/^[\w-]+:/.test(lines[1]?.text ?? '')) return 0;
  return lines.findIndex(({ text }, at) => at > 0 && text === '---') + 1;
}

function opened(text: string): { closer: string; closes(text: string): boolean } | undefined {
  const [, lead = '', fence] = FENCE.exec(text) ?? [];
  if (fence) {
    const closing = new RegExp(`^[ \\t]{0,${lead.length + 3}}${fence[0]}{${fence.length},}[ \\t]*$`);
    return { closer: ' '.repeat(lead.length) + fence, closes: (line) => closing.test(line) };
  }
  if (!/^\s*<!--/.test(text) || text.includes('-->')) return undefined;
  return { closer: '-->', closes: (line) => line.includes('-->') };
}

/** Finds the blocks that matter here in one pass. A full Markdown parser takes seconds on a long file. */
export function outline(text: string): Outline {
  const lines = splitLines(text);
  const frontmatter = frontmatterLength(lines);
  let open: (NonNullable<ReturnType<typeof opened>> & { start: number }) | undefined;
  for (const [at, line] of lines.entries()) {
    if (open || at < frontmatter) {
      line.isLiteral = true;
      if (open?.closes(line.text)) open = undefined;
      continue;
    }
    const block = opened(line.text);
    if (block) open = { ...block, start: line.start };
    line.isLiteral = block !== undefined || /^\s*<!--/.test(line.text);
    line.heading = /^ {0,3}(#{1,6})(?:[ \t]|$)/.exec(line.text)?.[1]?.length;
    const above = lines[at - 1];
    if (above && /^ {0,3}(=+|-{2,})[ \t]*$/.test(line.text) && canBeUnderlined(above, lines[at - 2])) {
      above.heading = line.text.includes('=') ? 1 : 2;
      line.isLiteral = true;
    }
  }
  return { lines, unclosed: open };
}

/** People put a rule straight under a list of names, and mean no heading by it. */
function canBeUnderlined({ text, isLiteral, heading }: Line, above: Line | undefined): boolean {
  const startsBlock = !above || above.isLiteral || above.heading !== undefined || above.text.trim() === '';
  const isPlain = /^ {0,3}[^\s|>]/.test(text) && !BULLET.test(text) && !RULE.test(text) && !/\*:|:\*|\):/.test(text);
  return startsBlock && isPlain && !isLiteral && !heading;
}

/** The line ending that most lines have. */
export function usualEnding(text: string): string | undefined {
  const endings = text.match(/\r\n?|\n/g) ?? [];
  const share = (ending: string): number => endings.filter((other) => other === ending).length;
  return [...new Set(endings)].sort((a, b) => share(b) - share(a))[0];
}

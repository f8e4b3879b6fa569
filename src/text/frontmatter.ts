import matter from 'gray-matter';
import { dump, FAILSAFE_SCHEMA, load } from 'js-yaml';
import { withAliasLimit } from './data-limits.ts';
import { parseYaml, shownKey } from './formats.ts';
import { unique, words } from './lists.ts';
import { at, isRecord } from './loose-data.ts';

export interface Frontmatter {
  /** Every scalar is text, as written. Aliases are shared and not copied, so pick fields and never print the whole. */
  fields: Record<string, unknown>;
  body: string;
  isPresent: boolean;
  /** Claude Code finds no fields in it, although we may. */
  isLost?: boolean;
  warnings: string[];
}

interface Field {
  key: string;
  /** From after the colon to the next field. */
  written: string;
}

const LARGEST_BLOCK = 2 ** 17;
const PROSE_KEYS = new Set(words('description when_to_use'));
/** The speakers of an example that spills out of a description. */
const DIALOGUE_KEY = /^(user|assistant|examples?|commentary|[A-Z][a-z]*)$/;

/** These end a description even where an example was left open. */
const AGENT_KEY = /^(name|model|color|tools)$/;

const FENCE = /^-{3,}[ \t]*$/m;
const FIRST_BLANK_LINE = /(?=\n\n)|$/;
/** gray-matter takes quadratic time over a run of blank lines, so a longer one is cut. */
const LONGEST_BLANK_RUN = 256;
const ONLY_SPLIT: Parameters<typeof matter>[1] = {
  // By default, any line that starts with three dashes would close the block.
  delimiters: ['---', '---\n'],
  // Passing options also turns off gray-matter's cache.
  engines: { yaml: () => ({}) },
};

/** Takes what follows the opening line. That line is ours, as gray-matter would run a block that is marked `js`. */
function split(rest: string, ending: RegExp): { matter: string; content: string } {
  const cut = (run: string): string => (run.length > LONGEST_BLANK_RUN ? `\n${run.slice(run.lastIndexOf('\n'))}` : run);
  return matter(`---\n${rest.replace(ending, '\n---\n\n').replace(/\n\s+/g, cut)}`, ONLY_SPLIT);
}

function recordFrom(parse: () => unknown): Record<string, unknown> | undefined {
  try {
    const parsed = parse();
    return isRecord(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** The failsafe schema leaves `1.10` and `no` as text. */
function parseStrictly(block: string): Record<string, unknown> | undefined {
  const text = block.replace(/\n\s*\n/g, '\n\n');
  return recordFrom(() => withAliasLimit(text, (options) => load(text, { ...options, schema: FAILSAFE_SCHEMA })) ?? {});
}

function splitFields(block: string): Field[] {
  const fields: Field[] = [];
  const indent = /^([ \t]*)[^\s#]/m.exec(block)?.[1] ?? '';
  let isInExample = false;
  for (const indented of block.split('\n')) {
    const line = indented.startsWith(indent) ? indented.slice(indent.length) : indented;
    const [, key, written = ''] = /^([A-Za-z_][\w-]*) ?:(?!\/\/)(.*)$/s.exec(line) ?? [];
    const last = fields.at(-1);
    const isDialogue = key !== undefined && !AGENT_KEY.test(key) && (isInExample || DIALOGUE_KEY.test(key));
    if (key && !(isDialogue && PROSE_KEYS.has(last?.key ?? ''))) fields.push({ key, written });
    else if (last && !line.startsWith('#')) last.written += `\n${line}`;
    if (/<\/?example>/.test(line)) isInExample = line.lastIndexOf('<example>') > line.lastIndexOf('</example>');
  }
  return fields;
}

function asWritten(written: string): string {
  const lines = written.replace(/^\s*[>|][+-]?[ \t]*\n/, '').split('\n');
  const text = lines.map((line) => line.trim()).join(' ');
  return text
    .trim()
    .replace(/ {2,}/g, ' ')
    .replace(/^(["'])(.*)\1$/s, '$2');
}

/** Whether YAML accepts the value but takes a part of it for a comment or for structure. */
function isMisread({ key, written }: Field, value: unknown): boolean {
  const text = written.trim();
  if (!PROSE_KEYS.has(key)) return /^#\w+$/.test(text);
  if (text === '' || /^["'>|]/.test(text)) return false;
  return typeof value !== 'string' || /(^|\s)#|^[&!]/.test(text);
}

function recover({ key, written }: Field): { value: unknown; isValid: boolean } {
  const strict = parseStrictly(`${key}:${written}`);
  if (strict && Object.keys(strict).join() === key) return { value: strict[key], isValid: true };
  if (PROSE_KEYS.has(key)) return { value: asWritten(written), isValid: false };
  const quoted = written
    .replaceAll('\t', '  ')
    .replace(/^( *- +)([@*`%!].*)$/gm, (_, dash: string, item: string) => dash + JSON.stringify(item.trim()));
  return { value: at(parseStrictly(`${key}:${quoted}`), key) ?? asWritten(written), isValid: false };
}

/** Claude Code tries again with tabs as spaces, and quotes around the values that hold YAML's own signs. */
function isForgiven(block: string): boolean {
  const mended = block
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))
    .replace(/^([\w-]+): +(?!(["']).*\2$)(?=.*([{}[\]*&#!|>%@`]|: ))(.+)$/gm, (_, key, _quote, _sign, value) =>
      /^[|>][+-]?$/.test(value) ? `${key}: ${value}` : `${key}: ${JSON.stringify(value)}`,
    );
  return recordFrom(() => parseYaml(mended)) !== undefined;
}

function mendFor({ key, written }: Field): string {
  const reason = (): string => {
    try {
      parseYaml(`key:${written}`);
      return '';
    } catch (error) {
      return String(error);
    }
  };
  if (/escape sequence|hexadecimal/.test(reason()))
    return 'Between double quotes, a backslash starts an escape. Use single quotes, or write two backslashes.';
  if (/^ *\t/m.test(written.replace(/^.*/, ''))) return 'Indent with spaces, not tabs.';
  const below = `indent it on the lines below "${shownKey(key)}: |"`;
  if (/^ *["']/.test(written)) return `A quote in it ends too early, or never. Remove the outer quotes, and ${below}.`;
  return `Put the value in quotes, or ${below}.`;
}

function parseBlock(block: string): Pick<Frontmatter, 'fields' | 'warnings' | 'isLost'> {
  const strict = parseStrictly(block);
  const fields = new Map(Object.entries(strict ?? {}));
  const warnings: string[] = [];
  for (const field of splitFields(block)) {
    const { key } = field;
    if (strict && !fields.has(key)) continue;
    if (!strict && fields.has(key)) warnings.push(`The frontmatter sets "${shownKey(key)}" twice. Remove one of them.`);
    const { value, isValid } = strict ? { value: strict[key], isValid: true } : recover(field);
    const isCut = isValid && isMisread(field, value);
    fields.set(key, isCut ? asWritten(field.written) : value);
    const fault = isCut ? 'YAML reads only a part of' : 'The frontmatter is not valid YAML at';
    if (isCut || !isValid) warnings.push(`${fault} "${shownKey(key)}". ${mendFor(field)}`);
  }
  if (!strict && warnings.length === 0)
    warnings.push('The frontmatter is not valid YAML. Write each field as "key: value" on a line of its own.');
  return { fields: Object.fromEntries(fields), warnings: unique(warnings), isLost: !strict && !isForgiven(block) };
}

/** Reads the frontmatter of decoded text. Where strict YAML fails, it keeps what the author meant and says so. */
export function readFrontmatter(text: string, largest = LARGEST_BLOCK): Frontmatter {
  const opening = /^(\s*)---(?!-)[ \t]*([\w-]*)[ \t]*(?:\n|$)/.exec(text.slice(0, 1024));
  if (!opening) return { fields: {}, body: text, isPresent: false, warnings: [] };
  const [{ length }, lead, language = ''] = opening;
  const rest = text.slice(length);
  const isClosed = FENCE.test(rest);
  const ending = isClosed ? FENCE : FIRST_BLANK_LINE;
  const size = rest.search(ending);
  // gray-matter copies all that it is given, so it gets neither the whole body nor too large a block.
  const end = size + 1024;
  const { matter: block, content } = split(rest.slice(size > largest ? size : 0, end), ending);
  const body = content + rest.slice(end);
  const unread = (warning: string): Frontmatter => ({ fields: {}, body, isPresent: true, warnings: [warning] });
  if (!/^(ya?ml|json)?$/i.test(language))
    return unread(
      `The frontmatter is marked "${shownKey(language)}", and was not run. Write it as YAML after a plain "---".`,
    );
  if (size > largest)
    return unread(`The frontmatter is larger than ${largest / 1024} KB. Move the long text below it.`);
  const { fields, warnings, isLost } = parseBlock(block);
  if (lead) warnings.push('The frontmatter does not start the file. Remove the blank space before "---".');
  if (!isClosed) warnings.push('The frontmatter is not closed. Add a line with "---" after its last field.');
  return { fields, body, isPresent: true, isLost: isLost || lead !== '' || !isClosed, warnings };
}

/** The body is handed over as an object, as gray-matter would parse a text, and run a block in it that is marked `js`. */
export function withFrontmatter(fields: Record<string, unknown>, body: string): string {
  const yaml = { parse: () => ({}), stringify: (data: object) => dump(data, { lineWidth: -1 }) };
  return matter.stringify({ content: `\n${body}` }, fields, { engines: { yaml } });
}

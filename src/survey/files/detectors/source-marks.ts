import { hasFile, type IndexedFile } from '../../../file-index/tree.ts';
import { type Knowledge, rowsOf } from '../../../knowledge/knowledge.ts';
import { matcher } from '../../../knowledge/names.ts';
import { words } from '../../../text/lists.ts';

/** Enough to see past the licence text at the top of a bundle. */
export const ASSET_HEAD_BYTES = 16 * 1024;

export const ASSET_EXTENSIONS: ReadonlySet<string> = new Set(words('js mjs cjs css'));

export const MINIFIED_NAME = /[.-]min\.([cm]?js|css)$/i;

/** One that is indented deeply lies inside code. */
const COMMENT_LINE = /^[ \t]{0,4}(?:\/\/|\/?\*|#|--|;|%|<!--|"""|\{-|\(\*|<\?php\s+\/[/*]).*/gm;
const TOOL_MARK = /^[^`'"\n]*(?:@generated\b|<auto-?generated|\bwebpackBootstrap\b)/m;
const LEAD = String.raw`^(?:(?:warning|note|notice|important|attention|caution|do not (?:edit|modify)[\w ]*)\W+)*`;
const THIS_FILE = String.raw`(?:(?:this|the following) (?:[\w+]+ ){0,2}?(?:file|code|class|module|header|source)|file) (?:is|was|has been) (?:an? )?`;
const BY_ITSELF = '(?:auto[- ]?|automatically |machine[- ])generated';
/** A banner speaks of the file that it heads, from the start of a sentence. Prose speaks of something else. */
const BANNER = new RegExp(
  String.raw`${LEAD}(?:(?:${THIS_FILE}|this is an? )(?:${BY_ITSELF}|generated automatically)|(?:code |file )?${BY_ITSELF}(?: (?:by|from|with|file|code)\b|\W*$))`,
  'i',
);
/** A scaffold says this too, and is then the project's to edit. */
const WEAK_BANNER = new RegExp(
  String.raw`${LEAD}(?:${THIS_FILE}|this is an? |(?:\w+ )?(?:code|file) |it is )?(?:${BY_ITSELF}|generated)\b`,
  'i',
);
const HANDS_OFF =
  /\b(?:do not|don't|never) (?:manually |hand[- ])?(?:edit|modify|change)\b|will be (?:lost|overwritten)/i;

/** The sentences of the comments. A line that starts in lower case carries on the one before. */
function sentencesIn(comments: string[]): string[] {
  const text = comments.map((line) => line.replace(/^(?:<\?php)?[^a-z]*/i, '').trim()).join('\n');
  return text.replace(/(?<=[a-z,])\n(?=[a-z])/g, ' ').split(/\n|[.!] +/);
}

/** esbuild signs nothing, but starts its output with these helpers. */
const BUNDLER_HELPER = /^ {0,2}var __(defProp|getOwnPropNames) = Object\.\w+;$/m;

export function hasGeneratedHeader(text: string): boolean {
  const top = text.slice(0, 1200);
  if (!/generated|webpackBootstrap|var __/i.test(top)) return false;
  // Further down, such words are more likely to be a generator's own template.
  const header = top.split(/^(?:import|export|const|def|func|fn|class) /m, 1)[0] ?? '';
  const comments = header.match(COMMENT_LINE) ?? [];
  if (TOOL_MARK.test(comments.join('\n')) || BUNDLER_HELPER.test(header)) return true;
  const banner = HANDS_OFF.test(header) ? WEAK_BANNER : BANNER;
  return sentencesIn(comments).some((sentence) => banner.test(sentence));
}

const LONG_LINE = 500;

/** Mostly very long lines of code. One long string, such as an embedded image, has too little punctuation. */
export function looksMinified(text: string): boolean {
  if (text.length < LONG_LINE) return false;
  const long = text
    .split('\n')
    .filter((line) => line.length >= LONG_LINE)
    .join('');
  return long.length > text.length / 2 && long.replace(/[^;{}()=]+/g, '').length > long.length / 50;
}

/** What a source file's name says about it. */
export interface NameMarks {
  isGenerated(file: IndexedFile): boolean;
  isBuildScript(file: IndexedFile): boolean;
}

export function nameMarks(knowledge: Knowledge): NameMarks {
  const generated = matcher(rowsOf(knowledge, 'generatedFiles'));
  const script = matcher(rowsOf(knowledge, 'buildScripts'));
  const scriptAtTop = matcher(rowsOf(knowledge, 'buildScriptsAtTop'));
  const topMark = matcher(rowsOf(knowledge, 'topMarks'));
  return {
    isGenerated: ({ name }) => generated.test(name),
    isBuildScript: ({ name, folder }) =>
      script.test(name) || (scriptAtTop.test(name) && (!folder.parent || hasFile(folder, topMark))),
  };
}

import { hasFile, type IndexedFile } from '../../../file-index/tree.ts';
import { type Knowledge, rowsOf } from '../../../knowledge/knowledge.ts';
import { matcher } from '../../../knowledge/names.ts';
import { words } from '../../../text/lists.ts';

/** Enough to see past the licence text at the top of a bundle. */
export const ASSET_HEAD_BYTES = 16 * 1024;

export const ASSET_EXTENSIONS: ReadonlySet<string> = new Set(words('js mjs cjs css'));

export const MINIFIED_NAME = /[.-]min\.([cm]?js|css)$/i;

const GENERATED_HEADER =
  /^[ \t]*(?:\/\/|\/?\*|#|--|;|%|<!--|""").*(?:@generated\b|<auto-?generated|\bgenerated\b.*\bdo not (?:edit|modify)|\bdo not (?:edit|modify)\b.*\bgenerated\b|\b(?:file|code) (?:is|was|has been) (?:auto-?|automatically )generated|(?<!in this\W{1,8})\bauto-?generated (?:by|file)|\bwebpackBootstrap\b)/im;

/** esbuild signs nothing, but starts its output with these helpers. */
const BUNDLER_HELPER = /^ {0,2}var __(defProp|getOwnPropNames) = Object\.\w+;$/m;

export function hasGeneratedHeader(text: string): boolean {
  const top = text.slice(0, 1200);
  if (!/generated|webpackBootstrap|var __/i.test(top)) return false;
  // Further down, such words are more likely to be a generator's own template.
  const header = top.split(/^(?:import|export|const|def|func|fn|class) /m, 1)[0] ?? '';
  return GENERATED_HEADER.test(header) || BUNDLER_HELPER.test(header);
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
  isTest(file: IndexedFile): boolean;
  isBuildScript(file: IndexedFile): boolean;
}

export function nameMarks(knowledge: Knowledge): NameMarks {
  const generated = matcher(rowsOf(knowledge, 'generatedFiles'));
  const test = matcher(rowsOf(knowledge, 'testFiles'));
  const shippedRoot = matcher(rowsOf(knowledge, 'shippedRoots'));
  const script = matcher(rowsOf(knowledge, 'buildScripts'));
  const scriptAtTop = matcher(rowsOf(knowledge, 'buildScriptsAtTop'));
  const topMark = matcher(rowsOf(knowledge, 'topMarks'));
  return {
    isGenerated: ({ name }) => generated.test(name),
    isTest: ({ name, folder }) => test.test(name) && !shippedRoot.test(folder.path),
    isBuildScript: ({ name, folder }) =>
      script.test(name) || (scriptAtTop.test(name) && (!folder.parent || hasFile(folder, topMark))),
  };
}

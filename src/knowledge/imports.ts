// How each language names the other files that it loads.
import { words } from '../text/lists.ts';
import { captures } from '../text/loose-data.ts';

export interface ImportSyntax {
  /** Of the files that import, and of those that they can import. */
  extensions: readonly string[];
  /** As paths. One that starts with `./` or `../` is relative to the importing file, whose stem is given. */
  pathsIn(text: string, stem: string): string[];
  /** The stems of the files that stand for their folder. */
  indexes?: readonly string[];
  /** An import of a folder takes every file in it. */
  takesFolders?: true;
  /** How many leading parts may be a namespace that no folder is named after. */
  namespaceParts?: number;
  /** The file that gives the prefix of a project's own imports. Any other import is then someone else's. */
  module?: { file: string; name: RegExp };
  /** A header stands for the source file of the same name too. */
  hasHeaders?: true;
}

const slashed = (name: string): string => name.replace(/[.\\]/g, '/');
const relative = (path: string): string => `./${path.replace(/^\//, '')}`;

function javascriptPaths(text: string): string[] {
  const code = text.replace(/^[ \t]*(?:\/\/|\/?\*).*/gm, '');
  return captures(code, /\b(?:from|import|require)[ (]{0,3}['"]([^'"\n?]+)/g).flatMap((path) =>
    // A single word is a package.
    path.includes('/') ? path.replace(/^(?:[@~#]\/|[#~$])/, '') : [],
  );
}

function pythonPaths(text: string): string[] {
  const froms = [...text.matchAll(/^[ \t]*from (\.*)([\w.]*) import (\([^()]*|.*)/gm)];
  return [
    ...captures(text, /^[ \t]*import ([\w., ]+)/gm).flatMap((list) =>
      captures(list, /(?:^|,) *([\w.]+)/g).map(slashed),
    ),
    ...froms.flatMap(([, dots = '', name = '', members = '']) => {
      const module = (dots && `./${'../'.repeat(dots.length - 1)}`) + slashed(name);
      return [module, ...captures(members, /(?:^|[,(])\s*(\w+)/g).map((member) => `${module}/${member}`)];
    }),
  ];
}

function rustPaths(text: string, stem: string): string[] {
  if (stem === 'tests') return [];
  const modules = [...text.matchAll(/^((?:#\[.*\]\s*){0,5})(?:pub(?:\(\w+\))? )?mod (\w+);/gm)];
  return modules.flatMap(([, attributes = '', name]) => {
    if (/\bcfg\((?:all\()?(?:doc)?test\b/.test(attributes)) return [];
    const path = /\bpath *= *"([^"]+)/.exec(attributes)?.[1];
    return relative(path ?? (/^(?:lib|main|mod)$/.test(stem) ? `${name}` : `${stem}/${name}`));
  });
}

export const IMPORT_SYNTAXES: readonly ImportSyntax[] = [
  { extensions: words('js jsx mjs cjs ts tsx mts cts vue svelte astro'), pathsIn: javascriptPaths, indexes: ['index'] },
  { extensions: ['py'], pathsIn: pythonPaths, indexes: ['__init__'] },
  { extensions: ['rs'], pathsIn: rustPaths, indexes: ['mod'] },
  {
    extensions: ['go'],
    pathsIn: (text) => captures(text, /^(?:import |[ \t]+)(?:[\w.]+ )?"([^"\n]+)"/gm),
    takesFolders: true,
    module: { file: 'go.mod', name: /^module\s+"?([^\s"]+)/m },
  },
  {
    extensions: words('rb rake'),
    pathsIn: (text) => [
      ...captures(text, /^[ \t]*require_relative[ (]+['"]([^'"\n]+)/gm).map(relative),
      ...captures(text, /^[ \t]*(?:require|load|autoload[ (]+:\w+,)[ (]+['"]([^'"\n]+)/gm),
    ],
  },
  {
    extensions: ['php'],
    pathsIn: (text) => [
      ...captures(text, /^use \\?(\w+\\[\w\\]+)/gm).map(slashed),
      ...captures(text, /\b(?:require|include)(?:_once)?[ (]+(?:__DIR__ ?\. ?)?['"]([^'"\n]+)/g).map(relative),
    ],
    namespaceParts: 2,
  },
  {
    extensions: words('java kt scala groovy'),
    pathsIn: (text) => captures(text, /^import (?:static )?([\w.]+)/gm).map(slashed),
    takesFolders: true,
  },
  {
    extensions: words('cs fs'),
    pathsIn: (text) =>
      captures(text, /^(?:global )?(?:using|open) (?:static )?(?!System\b|Microsoft\b)([\w.]+)/gm).map(slashed),
    takesFolders: true,
    namespaceParts: 2,
  },
  {
    extensions: words('c h cc cpp cxx hh hpp m mm'),
    pathsIn: (text) => captures(text, /^[ \t]*#[ \t]*(?:include|import) *"([^"\n]+)/gm),
    hasHeaders: true,
  },
  {
    extensions: words('dart zig'),
    pathsIn: (text) => captures(text, /(?:^(?:import|export|part) |@import\()['"](?:package:\w+\/)?([^'"\n]+\.\w+)/gm),
  },
  {
    extensions: ['lua'],
    pathsIn: (text) => captures(text, /\brequire[ (]{0,3}['"]([\w./-]+)/g).map(slashed),
    indexes: ['init'],
  },
];

/** Where an import that is not relative may start, within any folder above the importing file. */
export const IMPORT_ROOTS = ['', 'src', 'lib', 'app', 'include'];

/** Part of every name that keeps code from being shipped. Other imports need not be remembered. */
export const DOUBTFUL_NAME =
  /test|spec|e2e|integration|fuzz|fixture|mock|doc|website|example|sample|demo|bench|playground|sandbox|cypress|playwright|molecule|cassette|conf|setup|build|(^|\/)\.\w/i;

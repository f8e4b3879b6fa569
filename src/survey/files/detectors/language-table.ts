import { words } from '../../../text/lists.ts';
import { EXTENSION_OWNERS, INTERPRETER_OWNERS } from './linguist.ts';

/** Qt's translations, tile sets, mind maps and geographic data are XML under a programming language's extension. */
export const XML_LOOK_ALIKES: ReadonlySet<string> = new Set(words('ts tsx mm rs gml'));

/** Far more often data, settings or another tool's files than code in the language that claims them. */
const DATA_EXTENSIONS = new Set(
  words(`md sql mod d inc spec service rules txt app pkg resource workflow trigger tool command self story feature dsl os
    cls pro res tpl ftl al as b bs bb e f g i j k l n p q t w x cp ch ec es fr fx gs ls mc mo ms nl pb ph sw st ss
    tag tm ws wl ma mt cdf do sl sp ice lid ol io dm dfm em eq fp geo gi gp hb il ig just kid le mask mss mu nc ne pac pat
    plot pot rd rg sch scd sig spc sj boot ctl fan fy builder eye god jake gyp gypi pyt tac vw 8xp cgi fcgi
    td ll mlir wat wast cats cy cps com arc asl ash be dlm eh msg nit ring sce sdc tu ur zs prc ddl yy star bst`),
);

/** The usual owner of an extension that several languages claim. */
const USUAL_OWNERS: Record<string, string> = {
  Assembly: 's asm',
  C: 'h',
  'C#': 'cs cake',
  'C++': 'hh',
  'Common Lisp': 'lisp lsp',
  Elixir: 'ex',
  'F#': 'fs',
  Fortran: 'for fpp',
  GDScript: 'gd',
  GLSL: 'frag',
  HCL: 'hcl tf',
  Lean: 'lean',
  M4: 'm4',
  Mojo: 'mojo',
  Nushell: 'nu',
  OCaml: 'ml',
  Odin: 'odin',
  'Objective-C': 'm',
  'Objective-C++': 'mm',
  Perl: 'pl pm',
  PHP: 'php',
  R: 'r',
  Rust: 'rs',
  Scala: 'sc',
  Scheme: 'scm',
  Solidity: 'sol',
  TypeScript: 'ts tsx gts',
  'Vim script': 'vim',
  Vue: 'vue',
  Svelte: 'svelte',
  Astro: 'astro',
};

/** For extensions that only the content can settle. The first match wins, and without one the file is not code. */
const BY_CONTENT: Record<string, [RegExp, string][]> = {
  m: [
    [/^[ \t]*(#\s*(import|include)|@(interface|implementation|import|protocol))\b/m, 'Objective-C'],
    [/^:- module/m, 'Mercury'],
    [/^[ \t]*(%|function\b|classdef\b)/m, 'MATLAB'],
    [/^[ \t]*\(\*/m, 'Wolfram Language'],
    [/^/, 'Objective-C'],
  ],
  pl: [
    [/^#!.*perl|^[ \t]*(use|my|sub|package) /m, 'Perl'],
    [/^[^#\n]*:-/m, 'Prolog'],
    [/^/, 'Perl'],
  ],
  t: [[/^#!.*perl|^use (strict|warnings|Test)/m, 'Perl']],
  v: [
    [/^(Require|From \S+ Require|Theorem|Lemma|Proof\.)/m, 'Rocq Prover'],
    [/^[ \t]*(endmodule|`(timescale|define|include|ifn?def)|module \w+\s*[#(;])/m, 'Verilog'],
    [/^(pub )?fn |^module \w+$/m, 'V'],
  ],
  fs: [
    [/^[ \t]*(#version|uniform|varying|precision) /m, 'GLSL'],
    [/^: \S+ /m, 'Forth'],
    [/^/, 'F#'],
  ],
  d: [[/^(module|import) [\w.]+.*;/m, 'D']],
  f: [[/^\s+(subroutine|program|module|end)\b/im, 'Fortran']],
  l: [[/^%[%{]/m, 'Lex']],
  as: [[/^[ \t]*package\b/m, 'ActionScript']],
  res: [[/^(let|open|module|type) /m, 'ReScript']],
  cls: [[/^[ \t]*(public|private|global)\b[\w ]* class /m, 'Apex']],
  feature: [[/^[ \t]*(Feature|Scenario):|^# language:/m, 'Gherkin']],
  inc: [[/^<\?php/m, 'PHP']],
  cl: [
    [/\b(__kernel|kernel void)\b/, 'OpenCL'],
    [/^[ \t]*\((defun|in-package|defpackage) /im, 'Common Lisp'],
  ],
  bas: [
    [/^Attribute VB_/m, 'VBA'],
    [/^[ \t]*\d+ /m, 'BASIC'],
  ],
  st: [[/\bsubclass: ?#|^Class \{/m, 'Smalltalk']],
  re: [[/^(let|open|module|type) /m, 'Reason']],
  e: [[/^(deferred )?class\b[\s\S]*^feature\b/m, 'Eiffel']],
  pro: [
    [/^(TEMPLATE|SOURCES|QT)\s*\+?=/m, 'QMake'],
    [/^[^#\n]*:-/m, 'Prolog'],
  ],
  pp: [
    [/^[ \t]*(unit|program) \w+;/im, 'Pascal'],
    [/^[ \t]*(class|define|node) |=>/m, 'Puppet'],
  ],
};

function extensionTable(): Map<string, string> {
  const table = new Map(EXTENSION_OWNERS);
  for (const extension of DATA_EXTENSIONS) table.delete(extension);
  for (const [language, extensions] of Object.entries(USUAL_OWNERS)) {
    for (const extension of words(extensions)) table.set(extension, language);
  }
  return table;
}

export const LANGUAGE_BY_EXTENSION: ReadonlyMap<string, string> = extensionTable();
export const CONTENT_RULES: ReadonlyMap<string, [RegExp, string][]> = new Map(Object.entries(BY_CONTENT));

const LANGUAGE_BY_INTERPRETER = new Map([
  ...INTERPRETER_OWNERS,
  ...Object.entries({ perl: 'Perl', lua: 'Lua', bun: 'TypeScript', deno: 'TypeScript', ocaml: 'OCaml' }),
]);

export function shebangLanguage(text: string): string | undefined {
  const command = /^#!(.*)/.exec(text)?.[1];
  if (!command) return undefined;
  const program = words(command)
    .filter((word) => !word.startsWith('-') && !word.includes('='))
    .map((word) => word.slice(word.lastIndexOf('/') + 1))
    .find((word) => word !== 'env');
  if (!program) return undefined;
  return LANGUAGE_BY_INTERPRETER.get(program) ?? LANGUAGE_BY_INTERPRETER.get(program.replace(/[\d.]+$/, ''));
}

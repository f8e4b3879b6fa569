// Languages that have no pack of their own.
import type { Pack } from '../../schema.ts';
import { VIEWS } from './views.ts';

const COBOL = /\b(DIVISION|SECTION) *\.|\bPROGRAM-ID\b|\bPIC(TURE)? +[SX9AZ]|\bPERFORM /i;
const SHADER = /\b(void main|gl_\w+|uniform|vec[234])\b/;
const FORTRAN = /^\s*(subroutine|program|module|end|function|implicit)\b|^[c*!] /im;

export const languages: Pack = {
  languages: [
    ...VIEWS,
    { name: 'Jupyter Notebook', extensions: ['ipynb'], role: 'annex' },
    { name: 'COBOL', signs: { cbl: COBOL, cob: COBOL, cpy: COBOL, ccp: COBOL } },
    {
      name: 'SuperCollider',
      signs: { sc: /\b(SynthDef|UGen|classvar)\b|\.[ak]r\b|\^(this|super)\b|^\w+ *: *[A-Z]\w* *\{/m },
    },
    { name: 'Mercury', signs: { m: /^:- module/m } },
    { name: 'MATLAB', signs: { m: /^[ \t]*(%|function\b|classdef\b)/m } },
    { name: 'Wolfram Language', signs: { m: /^[ \t]*\(\*/m } },
    { name: 'Rocq Prover', signs: { v: /^(Require|From \S+ Require|Theorem|Lemma|Proof\.)/m } },
    { name: 'Verilog', signs: { v: /^[ \t]*(endmodule|`(timescale|define|include|ifn?def)|module \w+\s*[#(;])/m } },
    { name: 'V', signs: { v: /^(pub )?fn |^module \w+$/m } },
    { name: 'GLSL', signs: { frag: SHADER, fs: /^[ \t]*(#version|uniform|varying|precision) /m } },
    { name: 'Forth', signs: { fs: /^: \S+ /m } },
    { name: 'D', signs: { d: /^(module|import) [\w.]+.*;/m } },
    { name: 'Fortran', signs: { for: FORTRAN, fpp: FORTRAN, f: /^\s+(subroutine|program|module|end)\b/im } },
    { name: 'Lex', signs: { l: /^%[%{]/m } },
    { name: 'ActionScript', signs: { as: /^[ \t]*package\b/m } },
    { name: 'ReScript', signs: { res: /^(let|open|module|type) /m } },
    { name: 'Apex', signs: { cls: /^[ \t]*(public|private|global)\b[\w ]* class /m } },
    { name: 'OpenCL', signs: { cl: /\b(__kernel|kernel void)\b/ } },
    { name: 'Common Lisp', extensions: ['lisp', 'lsp'], signs: { cl: /^[ \t]*\((defun|in-package|defpackage) /im } },
    { name: 'VBA', signs: { bas: /^Attribute VB_/m } },
    { name: 'BASIC', signs: { bas: /^[ \t]*\d+ /m } },
    { name: 'Smalltalk', signs: { st: /\bsubclass: ?#|^Class \{/m } },
    { name: 'Reason', signs: { re: /^(let|open|module|type) /m } },
    { name: 'Eiffel', signs: { e: /^(deferred )?class\b[\s\S]*^feature\b/m } },
    { name: 'QMake', signs: { pro: /^(TEMPLATE|SOURCES|QT)\s*\+?=/m } },
    { name: 'Pascal', signs: { pp: /^[ \t]*(unit|program) \w+;/im } },
    { name: 'Puppet', signs: { pp: /^[ \t]*(class|define|node) |=>/m } },
    { name: 'GDScript', signs: { gd: /^(extends|class_name|func|var|const|signal|@tool)\b/m } },
    { name: 'Lean', extensions: ['lean'] },
    { name: 'Mojo', extensions: ['mojo'] },
    { name: 'Odin', extensions: ['odin'] },
    { name: 'Scheme', signs: { scm: /^[ \t]*\((define|import|library|use-modules|load|let)[\s*-]/m } },
    { name: 'Solidity', signs: { sol: /^(pragma|import|(abstract )?contract|library|interface) |SPDX-License/m } },
    { name: 'Vim script', extensions: ['vim'] },
    { name: 'Prolog', signs: { pl: /^[^#\n]*:-/m, pro: /^([a-z]\w*(\(.*\))? ?)?:-\s/m } },
  ],
  folders: [{ means: 'cache', names: ['.ipynb_checkpoints'] }],
};

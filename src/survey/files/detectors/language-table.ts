import type { Language, LanguageClaim } from '../../../knowledge/schema.ts';
import { words } from '../../../text/lists.ts';
import { EXTENSION_OWNERS, INTERPRETER_OWNERS } from './linguist.ts';

/** Besides views. Under any other language's extension, XML is data: Qt's translations, tile sets, reading lists. */
const MARKUP_LANGUAGES = [
  ...words('PHP Hack XSLT XProc XQuery LabVIEW ColdFusion ASP.NET Genshi Vue Svelte Astro Marko Lasso'),
  'Classic ASP',
  'Java Server Pages',
];

/** Far more often data, settings or another tool's files than code in the language that claims them. */
const DATA_EXTENSIONS = new Set(
  words(`md sql mod d inc spec service rules txt app pkg resource workflow trigger tool command self story feature dsl os
    cls pro res tpl ftl al as b bs bb e f g i j k l n p q t w x cp ch ec es fr fx gs ls mc mo ms nl pb ph sw st ss
    tag tm ws wl ma mt cdf do sl sp ice lid ol io dm dfm em eq fp geo gi gp hb il ig just kid le mask mss mu nc ne pac pat
    plot pot rd rg sch scd sig spc sj boot ctl fan fy builder eye god jake gyp gypi pyt tac vw 8xp cgi fcgi
    td ll mlir wat wast cats cy cps com arc asl ash be dlm eh msg nit ring sce sdc tu ur zs prc ddl yy star bst
    tape gdb ld lds`),
);

/** Linguist's data, with what it leaves open settled. */
export interface LanguageTable {
  byExtension: ReadonlyMap<string, string>;
  /** For extensions that only the content can settle. The first match wins, and without one the file is not code. */
  byContent: ReadonlyMap<string, [RegExp, string][]>;
  byInterpreter: ReadonlyMap<string, string>;
  /** The languages whose files may start as XML or HTML does. */
  markup: ReadonlySet<string>;
  /** By extension. The first that holds wins. */
  claims: ReadonlyMap<string, [LanguageClaim, string][]>;
}

export function languageTable(languages: readonly Language[]): LanguageTable {
  const byExtension = new Map(EXTENSION_OWNERS);
  const byContent = new Map<string, [RegExp, string][]>();
  const byInterpreter = new Map(INTERPRETER_OWNERS);
  const claims = new Map<string, [LanguageClaim, string][]>();
  for (const extension of DATA_EXTENSIONS) byExtension.delete(extension);
  for (const { name, signs = {}, interpreters = [], claims: own = [] } of languages) {
    for (const claim of own)
      for (const extension of claim.extensions)
        claims.set(extension, [...(claims.get(extension) ?? []), [claim, name]]);
    for (const [extension, sign] of Object.entries(signs))
      byContent.set(extension, [...(byContent.get(extension) ?? []), [sign, name]]);
    for (const interpreter of interpreters) byInterpreter.set(interpreter, name);
  }
  for (const { name, extensions = [] } of languages) {
    for (const extension of extensions) {
      byExtension.set(extension, name);
      byContent.get(extension)?.push([/^/, name]);
    }
  }
  const views = languages.flatMap(({ name, role }) => (role === 'views' ? name : []));
  return { byExtension, byContent, byInterpreter, claims, markup: new Set([...MARKUP_LANGUAGES, ...views]) };
}

export function shebangLanguage(text: string, { byInterpreter }: LanguageTable): string | undefined {
  const command = /^#!(.*)/.exec(text)?.[1];
  if (!command) return undefined;
  const program = words(command)
    .filter((word) => !word.startsWith('-') && !word.includes('='))
    .map((word) => word.slice(word.lastIndexOf('/') + 1))
    .find((word) => word !== 'env');
  if (!program) return undefined;
  return byInterpreter.get(program) ?? byInterpreter.get(program.replace(/[\d.]+$/, ''));
}

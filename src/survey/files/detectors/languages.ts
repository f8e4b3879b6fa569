import type { Reader } from '../../../file-index/reader.ts';
import { type Folder, type IndexedFile, pathOf } from '../../../file-index/tree.ts';
import { type Knowledge, rowsOf } from '../../../knowledge/knowledge.ts';
import { fileAt, HEAD_BYTES, PLAIN_FILE } from '../../../knowledge/tree.ts';
import { cached } from '../../../text/cached.ts';
import { decodeText } from '../../../text/decode.ts';
import { compareText } from '../../../text/lists.ts';
import { type LanguageTable, languageTable, shebangLanguage } from './language-table.ts';
import {
  ASSET_EXTENSIONS,
  ASSET_HEAD_BYTES,
  hasGeneratedHeader,
  looksMinified,
  MINIFIED_NAME,
  type NameMarks,
  nameMarks,
} from './source-marks.ts';
import type { TestEvidence } from './test-evidence.ts';

/** The languages of the largest trees. Opening each of their files would double the time of a walk. */
const NEVER_READ = new Set(['C', 'C++', 'Assembly']);
/** Languages that share `.h`. C++ comes before C, because a C++ folder often holds a C file but seldom the reverse. */
const HEADER_OWNERS = ['Objective-C', 'C++', 'C'] as const;
const SHEBANG_BYTES = 256;
const XML_START = /^\s*<(\?xml|!DOCTYPE|(TS|map|tileset) version=|TS>)/;

/** Gives each of the project's own files its language, and a zone when the file differs from its folder. */
export class SourceClassifier {
  private readonly tallies = new Map<string, number>();
  private readonly unsettledHeaders: IndexedFile[] = [];
  private headerOwner: { folder: Folder; language: string | undefined } | undefined;
  private sourceMaps: { folder: Folder; names: Set<string> } | undefined;
  private readonly marked = new Map<readonly string[], Map<Folder, boolean>>();
  private readonly table: LanguageTable;
  private readonly marks: NameMarks;

  constructor(
    private readonly reader: Reader,
    knowledge: Knowledge,
    private readonly tests: TestEvidence,
    private readonly isPackage = false,
  ) {
    this.table = languageTable(rowsOf(knowledge, 'languages'));
    this.marks = nameMarks(knowledge);
  }

  classify(file: IndexedFile): void {
    const usual = this.claimedLanguage(file) ?? this.table.byExtension.get(file.extension);
    const language = usual && NEVER_READ.has(usual) ? this.nativeLanguage(file, usual) : this.readLanguage(file, usual);
    if (!language) return;
    file.language = language;
    this.count(language, 1);
    if (file.zone === 'shipped' && this.tests.isTest(file)) file.zone = 'test';
    else if (file.zone === 'shipped' && !NEVER_READ.has(language) && this.marks.isBuildScript(file))
      file.zone = 'upkeep';
  }

  /** Headers with no sources beside them go to whichever of their languages the tree has most of. */
  settleHeaders(): void {
    const headers = this.unsettledHeaders.splice(0);
    this.count('C', -headers.length);
    const files = (language: string): number => this.tallies.get(language) ?? 0;
    const owner = HEADER_OWNERS.reduce((best, next) => (files(next) >= files(best) ? next : best));
    for (const header of headers) header.language = owner;
    this.count(owner, headers.length);
  }

  /** Largest first. */
  counts(): [string, number][] {
    return [...this.tallies].filter(([, files]) => files > 0).sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
  }

  private count(language: string, files: number): void {
    this.tallies.set(language, (this.tallies.get(language) ?? 0) + files);
  }

  private claimedLanguage(file: IndexedFile): string | undefined {
    return this.table.claims
      .get(file.extension)
      ?.find(
        ([{ path, below, sign }]) =>
          (!path || path.test(pathOf(file))) &&
          (!below || this.isBelow(file.folder, below)) &&
          (!sign || sign.test(this.reader.text(file, HEAD_BYTES))),
      )?.[1];
  }

  private isBelow(folder: Folder, marks: readonly string[]): boolean {
    const known = cached(this.marked, marks, () => new Map());
    const isMarked = (at: Folder | undefined): boolean =>
      at !== undefined && cached(known, at, () => marks.some((mark) => fileAt(at, mark)) || isMarked(at.parent));
    return isMarked(folder);
  }

  private nativeLanguage(file: IndexedFile, usual: string): string | undefined {
    if (file.name.includes('.pb.')) return setAside(file, 'generated');
    if (file.extension !== 'h') return usual;
    const marked = markedLanguage(file, HEADER_OWNERS);
    if (marked) return marked;
    const { folder } = file;
    if (this.headerOwner?.folder !== folder) this.headerOwner = { folder, language: headerOwnerIn(folder, this.table) };
    if (!this.headerOwner.language) this.unsettledHeaders.push(file);
    return this.headerOwner.language ?? usual;
  }

  private readLanguage(file: IndexedFile, usual: string | undefined): string | undefined {
    const { name, extension } = file;
    if (extension === '' || extension === 'cgi') return PLAIN_FILE.test(name) ? undefined : this.scriptLanguage(file);
    const rules = this.table.byContent.get(extension);
    const isAsset = ASSET_EXTENSIONS.has(extension);
    if (!usual && !rules && !isAsset) return undefined;
    if (isAsset && MINIFIED_NAME.test(name)) return setAside(file, 'minified');
    if (this.marks.isGenerated(file)) return setAside(file, 'generated');
    const text = this.reader.text(file, isAsset ? ASSET_HEAD_BYTES : HEAD_BYTES);
    if (isBinaryData(text)) return undefined;
    if (isAsset && looksMinified(text)) return setAside(file, 'minified');
    if (usual && (this.hasSourceMap(file) || (isAsset && this.isPackage && isBundleSized(file))))
      return setAside(file, 'generated');
    if (XML_START.test(text) && !this.table.markup.has(usual ?? '')) return undefined;
    const language = rules ? sharedLanguage(file, rules, text) : usual;
    return language && hasGeneratedHeader(text) ? setAside(file, 'generated') : language;
  }

  /** Only a compiler or a bundler leaves a map beside its output. */
  private hasSourceMap({ name, extension, folder }: IndexedFile): boolean {
    if (!ASSET_EXTENSIONS.has(extension)) return false;
    if (this.sourceMaps?.folder !== folder) {
      const maps = folder.files.filter((file) => file.extension === 'map');
      this.sourceMaps = { folder, names: new Set(maps.map((map) => map.name)) };
    }
    return this.sourceMaps.names.has(`${name}.map`);
  }

  private scriptLanguage(file: IndexedFile): string | undefined {
    return shebangLanguage(decodeText(this.reader.head(file, HEAD_BYTES).subarray(0, SHEBANG_BYTES)), this.table);
  }
}

/** A mark only chooses among the languages that share an extension. Others are mostly there to sway GitHub's chart. */
function markedLanguage({ name, folder }: IndexedFile, owners: readonly string[]): string | undefined {
  const mark = folder.languageMarks?.match(name, false)?.toLowerCase().replace(/^cpp$/, 'c++');
  return mark ? owners.find((owner) => owner.toLowerCase().replaceAll(' ', '-') === mark) : undefined;
}

function sharedLanguage(file: IndexedFile, rules: [RegExp, string][], text: string): string | undefined {
  const marked =
    file.folder.languageMarks &&
    markedLanguage(
      file,
      rules.map(([, language]) => language),
    );
  return marked ?? rules.find(([sign]) => sign.test(text))?.[1];
}

/** Not every bundler signs its work. Nobody writes a script of this size, or a large one in such a folder. */
function isBundleSized({ bytes, folder }: IndexedFile): boolean {
  return bytes > (/(^|[/_-])(dist|build|bundles?|out)[/_-]/.test(folder.path) ? 10_000 : 500_000);
}

function setAside(file: IndexedFile, zone: 'generated' | 'minified'): undefined {
  file.zone = zone;
  return undefined;
}

/** Source code may hold a stray NUL in a string, but not at its very start. */
function isBinaryData(text: string): boolean {
  const first = text.indexOf('\0');
  return first !== -1 && (first < 8 || text.split('\0', 6).length > 5);
}

function headerOwnerIn({ files }: Folder, { byExtension }: LanguageTable): string | undefined {
  const extensions = new Set<string>();
  for (const { extension } of files) if (extension !== 'h') extensions.add(extension);
  const languages = [...extensions].map((extension) => byExtension.get(extension));
  return HEADER_OWNERS.find((owner) => languages.includes(owner));
}

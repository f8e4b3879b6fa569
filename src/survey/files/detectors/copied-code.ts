// Libraries that were copied into the project's own folders, one file at a time.

import type { Reader } from '../../../file-index/reader.ts';
import { type Folder, type IndexedFile, isOwn } from '../../../file-index/tree.ts';
import { type Knowledge, rowsOf } from '../../../knowledge/knowledge.ts';
import { type Matcher, matcher } from '../../../knowledge/names.ts';
import { HEAD_BYTES, PLAIN_FILE } from '../../../knowledge/tree.ts';
import { cached } from '../../../text/cached.ts';
import { present, words } from '../../../text/lists.ts';
import type { DetectorContext } from '../detector.ts';
import { OtherAuthors } from './other-authors.ts';
import { ASSET_HEAD_BYTES, hasGeneratedHeader, looksMinified, MINIFIED_NAME } from './source-marks.ts';

const WEB_EXTENSIONS = new Set(words('js mjs cjs css less scss'));
const NATIVE_EXTENSIONS = new Set(words('c h cc cpp hpp'));
const GENERATOR_EXTENSIONS = new Set(words('js py pl y l rl re gperf'));
const WEB_FOLDER =
  /(^|\/)(public\w*|_?static|assets|www|wwwroot|web(app|root)|htdocs|media|libs|js|javascripts|css)\//i;
const OWN_BUNDLE =
  /^(index|main|app|application|bundle|entry|site|styles?|scripts?|common|all)\b|chunk|[.-](?=\w*\d)\w{8,}\./i;
const VERSIONED_NAME = /[a-z\d][-.@_]v?\d+\.\d+\.\d+/i;
/** How a package names the builds that it offers. */
const BUILD_NAME = /\.(umd|iife|global|browser(-global)?|slim|pack|production)\.js$/;
const LEADING_COMMENTS = /^(?:\s|@charset[^;]*;|\/\*[\s\S]*?(?:\*\/|$)|\/\/.*)+/;
const RELEASE = /\/\*!|@preserve|(?<!@(version|since)\s+)\bv?\d+\.\d+\.\d+/;
const TERMS = /licen[cs]e|copyright|\(c\)|©/i;
/** The wrapper of a script that is published for any module loader. */
const UNIVERSAL_MODULE = /^[\s;!(]*function\b[\s\S]{0,400}\bdefine\.amd\b/;
const PHP_ARCHIVE = /^#!.*php[\s\S]*\bPhar::(mapPhar|interceptFileFuncs)\(/;
/** A project's own `chart.js` or `highlight.js` is a few lines that call the library. */
const LEAST_LIBRARY_BYTES = 40_000;
const MOST_LIBRARY_BYTES = 2 ** 20;
const VENDOR_BUNDLE = /^(vendors?|libs?|third-?party)\b/i;

const squashed = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');
const stemOf = (name: string): string => (name.includes('.') ? name.slice(0, name.indexOf('.')) : name);
const isNamedIn = (banner: string, { name }: IndexedFile): boolean =>
  squashed(banner).includes(squashed(/[a-z\d]+/i.exec(name)?.[0] ?? ''));

export function libraryNames(knowledge: Knowledge): Matcher {
  return matcher(
    rowsOf(knowledge, 'copiedLibraries').map((name) => `${name}[!a-z0-9_]*`),
    true,
  );
}

const NAMING_FILE = /^((package|composer|bower)\.json|(pyproject|Cargo)\.toml|pom\.xml|settings\.gradle(\.kts)?)$/;
const DECLARED_NAME = /(?:\bname"?\s*[:=]\s*["']|<artifactId>)(?:[^"'<\n]*\/)?([\w.-]+)/;
const declaredNames = new WeakMap<Folder, string[]>();

/** Manifests are parsed only after the walk, so this takes a first look at those in and above a folder. */
function namesAt(folder: Folder | undefined, reader: Reader): string[] {
  if (!folder) return [];
  const nameIn = (file: IndexedFile): string | undefined =>
    DECLARED_NAME.exec(reader.text(file, HEAD_BYTES).replace(/<parent>[\s\S]*?<\/parent>/, ''))?.[1];
  return cached(declaredNames, folder, () => [
    ...present(folder.files.filter(({ name, zone }) => isOwn(zone) && NAMING_FILE.test(name)).map(nameIn)),
    ...namesAt(folder.parent, reader),
  ]);
}

/** Whether a file's name, or its banner, names a package that the file lies in. */
export function namesTheProject(reader: Reader, file: IndexedFile, text = file.name): boolean {
  const dashed = (phrase: string): string => `-${phrase}-`.toLowerCase().replace(/[^a-z\d]+/g, '-');
  return namesAt(file.folder, reader).some((name) => dashed(text).includes(dashed(name)));
}

function setAsideWhole(folder: Folder): void {
  folder.setAside = 'vendored';
  for (const child of folder.folders) child.setAside = undefined;
  for (const node of [folder, ...folder.folders, ...folder.files]) if (isOwn(node.zone)) node.zone = 'vendored';
}

/** Sets aside what looks like the project's own by its place. It runs before a file is given a language. */
export class CopiedCode {
  private readonly knownLibrary: Matcher;
  private readonly others: OtherAuthors;
  private licensedApart: IndexedFile[] = [];
  private isWebFolder = false;
  private holdsLibrary = false;
  private generators = new Set<string>();

  constructor(private readonly scan: Pick<DetectorContext, 'reader' | 'knowledge'>) {
    this.knownLibrary = libraryNames(scan.knowledge);
    this.others = new OtherAuthors(scan.reader);
  }

  /** A folder that is named after the library in it is that library's, whole. */
  enter(folder: Folder): void {
    this.isWebFolder = WEB_FOLDER.test(folder.path);
    const { files, name } = folder;
    this.holdsLibrary =
      this.isWebFolder && files.some((file) => MINIFIED_NAME.test(file.name) && this.hasLibraryName(file));
    this.generators = new Set();
    this.licensedApart = [];
    for (const file of files) if (GENERATOR_EXTENSIONS.has(file.extension)) this.generators.add(stemOf(file.name));
    if (!folder.parent || folder.zone === 'fixture' || !isOwn(folder.zone)) return;
    if (this.others.isInstalledPackage(folder)) {
      setAsideWhole(folder);
      return;
    }
    this.licensedApart = this.others.licensedApart(
      folder,
      ({ extension }) => NATIVE_EXTENSIONS.has(extension) || WEB_EXTENSIONS.has(extension),
    );
    const main = files.find((file) => WEB_EXTENSIONS.has(file.extension) && stemOf(file.name) === name);
    if (!main || !isOwn(main.zone) || files.some((file) => file.name === 'package.json')) return;
    if ((this.isWebFolder || this.hasLibraryName(main)) && this.hasBanner(main)) setAsideWhole(folder);
  }

  judge(file: IndexedFile): void {
    if (this.licensedApart.includes(file) && !namesTheProject(this.scan.reader, file)) file.zone = 'vendored';
    else if (WEB_EXTENSIONS.has(file.extension)) {
      if (
        file.zone !== 'fixture' &&
        (this.isLibrary(file) || this.isSignedByOthers(file)) &&
        !namesTheProject(this.scan.reader, file)
      )
        file.zone = 'vendored';
    } else if (file.extension === '' && !PLAIN_FILE.test(file.name)) {
      if (PHP_ARCHIVE.test(this.scan.reader.head(file, HEAD_BYTES).toString('latin1'))) file.zone = 'generated';
    } else if (this.isBesideItsGenerator(file) && hasGeneratedHeader(this.scan.reader.text(file, HEAD_BYTES)))
      file.zone = 'generated';
  }

  /** C and C++ are otherwise never opened. */
  private isBesideItsGenerator({ name, extension }: IndexedFile): boolean {
    return this.generators.size > 0 && NATIVE_EXTENSIONS.has(extension) && this.generators.has(stemOf(name));
  }

  private hasLibraryName({ name }: IndexedFile): boolean {
    return this.knownLibrary.test(name) || VERSIONED_NAME.test(name);
  }

  private isLibrary(file: IndexedFile): boolean {
    const { name, folder } = file;
    const isNamedMinified = MINIFIED_NAME.test(name);
    if (!folder.parent || !(this.isWebFolder || isNamedMinified) || OWN_BUNDLE.test(name)) return false;
    if (VERSIONED_NAME.test(name) || (isNamedMinified && this.knownLibrary.test(name)) || this.hasBanner(file))
      return true;
    const head = this.scan.reader.text(file, ASSET_HEAD_BYTES);
    if (this.knownLibrary.test(name) && (file.bytes >= LEAST_LIBRARY_BYTES || looksMinified(head))) return true;
    if (this.holdsLibrary && BUILD_NAME.test(name)) return true;
    const isWrapped = UNIVERSAL_MODULE.test(head.replace(LEADING_COMMENTS, ''));
    if (!isNamedMinified) return isWrapped && file.bytes >= LEAST_LIBRARY_BYTES;
    const source = name.replace(MINIFIED_NAME, '.$1');
    return this.isWebFolder && (isWrapped || this.holdsLibrary) && !folder.files.some((other) => other.name === source);
  }

  /** A stranger's notice heads a file that was built to be published: minified, or wrapped for any module loader. */
  private isSignedByOthers(file: IndexedFile): boolean {
    const { name, folder } = file;
    const isMinified = MINIFIED_NAME.test(name);
    if (!folder.parent || OWN_BUNDLE.test(name)) return false;
    const banner = this.bannerOf(file);
    // A file's size is known only once it has been read.
    if (!isMinified && file.bytes < LEAST_LIBRARY_BYTES) return false;
    if (!TERMS.test(banner) || namesTheProject(this.scan.reader, file, banner)) return false;
    if (isMinified && VENDOR_BUNDLE.test(name)) return true;
    const copy = [file, ...folder.files.filter((other) => stemOf(other.name) === stemOf(name))];
    if (!this.others.holdsCopyright(banner, folder, copy)) return false;
    return isMinified
      ? isNamedIn(banner, file)
      : /\bdefine\.amd\b/.test(this.scan.reader.text(file, MOST_LIBRARY_BYTES).slice(-1500));
  }

  private bannerOf(file: IndexedFile): string {
    return LEADING_COMMENTS.exec(this.scan.reader.text(file, ASSET_HEAD_BYTES).slice(0, 1500))?.[0] ?? '';
  }

  /** A release's banner gives its name and its terms. A bundle may start with that of a library inside it. */
  private hasBanner(file: IndexedFile): boolean {
    const banner = this.bannerOf(file);
    if (!TERMS.test(banner) || !RELEASE.test(banner) || banner.includes('.LICENSE.txt')) return false;
    return isNamedIn(banner, file) && !namesTheProject(this.scan.reader, file, banner);
  }
}

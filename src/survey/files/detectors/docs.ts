import { gunzipSync } from 'node:zlib';
import type { Reader } from '../../../file-index/reader.ts';
import {
  extensionOf,
  type Folder,
  foldersUnder,
  hasFile,
  type IndexedFile,
  isOwn,
  isOwnOrMadeForIt,
  pathOf,
} from '../../../file-index/tree.ts';
import { rowsOf } from '../../../knowledge/knowledge.ts';
import { matcher } from '../../../knowledge/names.ts';
import type { DocsGenerator } from '../../../knowledge/schema.ts';
import { HEAD_BYTES, upwardFrom } from '../../../knowledge/tree.ts';
import { attempt } from '../../../system/files.ts';
import { countLines, decodeText } from '../../../text/decode.ts';
import { words } from '../../../text/lists.ts';
import { parentOf, shallowFirst } from '../../../text/paths.ts';
import type { DetectorFactory } from '../detector.ts';
import type { Doc } from '../findings.ts';
import { LICENCE_FILE } from './licences.ts';
import { documentationLinks, readmeDefinition, readmeSite, readmeTitle } from './readme.ts';

const MARKUP = new Set(words('md markdown mdx rst adoc asciidoc org rdoc pod textile texi livemd'));
const MAN_EXTENSIONS = new Set(words('1 2 3 4 5 6 7 8 9 1m 1x 3pm 3x man mdoc roff'));
const PROSE = new Set([...MARKUP, ...MAN_EXTENSIONS, '', ...words('txt html htm tex')]);

const README = /^readme([._-].*)?$/i;
const CHANGELOG =
  /^((\d+-)?(change[-_ ]?logs?|changes|history|news|release[-_ ]?(notes|history)|relnotes|releases|what'?s[-_ ]?new)([._-].*)?|.+[-_.]change[-_]?log(\.\w+)?)$/i;
/** Among a manual's pages, `history` or `changes-api` may as well be about a feature. */
const CHANGELOG_PAGE = /^(\d+[-_])?(change[-_]?log|changes|release[-_]?(notes|history)|what'?s[-_]?new)(\.\w+)?$/i;
const CHANGELOG_FOLDER =
  /^(change[-_]?logs?(\.d)?|changes|news|release[-_]?notes|relnotes|releases?|what'?s[-_]?new)$/i;
const RELEASE_NUMBER = /\d\.\d/;
const PLAIN_GUIDE =
  /^(contributing|install|hacking|building|faq|usage|manual|guide|tutorial|upgrading|architecture)(\.txt)?$/i;
const NOT_A_GUIDE =
  /^((code[-_]of[-_])?conduct|adopters|backers|sponsors|credits|authors|contributors|maintainers|notices?|thanks|third[-_]party.*|.*[-_]template)\./i;
/** Pictures, data and the templates of a project generator. */
const NOT_A_README = /\.(png|svg|jpe?g|gif|json|ya?ml|erb|eex|ejs|tt|tmpl|tpl|j2|jinja2?|hbs|mustache)$/i;
/** A man page before the build fills in its version. */
const MAN_SOURCE = /\.[1-9]\.(in|prebuilt)$/;
const DOCS_FOLDER =
  /^(docs?|documentation|wiki|guides?|manual|handbook|book|tutorials?|adrs?|rfcs|(web|doc)?site|docs[-_][\w-]+|[\w-]+[-_](docs|documentation)|(user|dev|developer|admin)[-_]?(guide|manual|docs)|vignettes|.+\.docc)$/i;
const GENERATED_FOLDER = /^(javadoc|typedoc|rustdoc|godoc|apidocs?|doxygen|_build|_?site|html|api|docs?)$/i;

const INSTALLED_DOCS = /(^|\/)usr\/share\/doc\/[^/]+\/$/;
const LARGEST_COUNTED = 4 * 2 ** 20;

/** Packages compress their manuals. Debian names its own changelog `changelog.Debian.gz`. */
function unzipped(fullName: string): Pick<IndexedFile, 'name' | 'extension' | 'language'> {
  const name = fullName.replace(/(\.Debian(\.\w+)?)?\.gz$/, '');
  return { name, extension: extensionOf(name), language: undefined };
}

function textOf(file: IndexedFile, reader: Reader, most: number): string {
  if (file.extension !== 'gz') return reader.text(file, most);
  return decodeText(
    attempt(() => gunzipSync(reader.head(file, LARGEST_COUNTED), { maxOutputLength: 4 * LARGEST_COUNTED })) ??
      Buffer.of(),
  );
}

/** By name alone: whether a person would read this file as text. */
export function isProse({ name, extension, language }: Pick<IndexedFile, 'name' | 'extension' | 'language'>): boolean {
  if (extension === 'gz') return isProse(unzipped(name));
  if (language || !PROSE.has(extension)) return false;
  if (extension === '') return README.test(name) || CHANGELOG.test(name) || PLAIN_GUIDE.test(name);
  if (extension === 'txt') return !/^(CMakeLists|robots|constraints)\.|requirements/.test(name);
  return !MAN_EXTENSIONS.has(extension) || !/\.(log|so)\.|\d\.\d$/.test(name);
}

function generatorOf(folder: Folder, reader: Reader, generators: readonly DocsGenerator[]): string | undefined {
  const pages = [folder, ...folder.folders.filter(({ name }) => name === 'html')].flatMap(({ files }) => files);
  const page = pages.find(({ name }) => name === 'index.html');
  if (!page) return undefined;
  const text = reader.text(page, HEAD_BYTES);
  return generators.find(({ sign }) => sign?.test(text))?.name;
}

function describeFolder(folder: Folder, reader: Reader, generators: readonly DocsGenerator[]): Doc | undefined {
  const { path, name } = folder;
  const generator = generatorOf(folder, reader, generators);
  if (generator) return { path, type: 'generated', generator };
  const holds = (test: (file: IndexedFile) => boolean): boolean =>
    foldersUnder(folder).some(({ files }) => files.some(test));
  if (
    /^(javadoc|typedoc|rustdoc|godoc|apidocs?|doxygen)$/i.test(name) &&
    holds(({ extension }) => extension === 'html')
  )
    return { path, type: 'generated' };
  if (!isOwn(folder.zone) || !DOCS_FOLDER.test(name)) return undefined;
  // A feature called `wiki` or `book` has templates and perhaps a README, and is still not documentation.
  const isPlainlyDocs = folder.zone === 'docs' && !/^website$|[-_]/.test(name);
  const counts = (file: IndexedFile): boolean =>
    isOwn(file.zone) && (isPlainlyDocs ? isProse(file) : MARKUP.has(file.extension) && !README.test(file.name));
  if (!holds(counts)) return undefined;
  const places = [folder, ...folder.folders.filter((inner) => inner.name === 'source')];
  const builder = generators.find(({ files, mayLieBeside }) => {
    const names = files && matcher(files);
    return names && [...places, mayLieBeside && folder.parent].some((place) => hasFile(place, names));
  });
  return { path, type: 'folder', generator: builder?.name };
}

/** One note for each release. Database changelogs are no prose, and a site's news is not numbered by release. */
function holdsReleaseNotes(folder: Folder): boolean {
  if (!CHANGELOG_FOLDER.test(folder.name) || !isOwn(folder.zone) || folder.ownZone === 'example') return false;
  const isNamedPlainly = /log|notes/i.test(folder.name);
  return foldersUnder(folder).some(({ files }) =>
    files.some(
      (file) =>
        isProse(file) &&
        !README.test(file.name) &&
        !file.extension.startsWith('htm') &&
        (isNamedPlainly || RELEASE_NUMBER.test(pathOf(file).slice(folder.path.length))),
    ),
  );
}

function typeOf(file: IndexedFile, isAtPackageTop: boolean, reader: Reader): Doc['type'] | undefined {
  const { name, extension } = unzipped(file.name);
  if (MAN_EXTENSIONS.has(extension) || MAN_SOURCE.test(name))
    return /^\.(TH|Dd)\s/m.test(textOf(file, reader, HEAD_BYTES)) ? 'man' : undefined;
  // Xcode leaves a note in each new image set.
  if (README.test(name)) return file.folder.path.includes('.xcassets/') ? undefined : 'readme';
  if (!isAtPackageTop || extension.startsWith('htm')) return undefined;
  if (CHANGELOG.test(name)) return 'changelog';
  if (LICENCE_FILE.test(name) || NOT_A_GUIDE.test(name)) return undefined;
  return MARKUP.has(extension) || PLAIN_GUIDE.test(name) ? 'guide' : undefined;
}

function describeFile(file: IndexedFile, type: Doc['type'], reader: Reader, isAtRoot = !file.folder.parent): Doc {
  const text = textOf(file, reader, LARGEST_COUNTED);
  const doc = { path: pathOf(file), type, lines: countLines(text) };
  if (type !== 'readme' || !isAtRoot) return doc;
  const opening = text.slice(0, 2 ** 16);
  return {
    ...doc,
    title: readmeTitle(opening),
    documentationUrls: documentationLinks(opening),
    siteUrl: readmeSite(opening),
    definition: readmeDefinition(opening),
  };
}

function isInside(folder: Folder, listed: ReadonlySet<Folder>): boolean {
  return upwardFrom(folder).some((above) => listed.has(above));
}

export const detectDocs: DetectorFactory = ({ root, reader, rootLinks, knowledge, findings }) => {
  const files: IndexedFile[] = [];
  const folders: Folder[] = [];
  return {
    extensions: [...PROSE, 'in', 'prebuilt', 'gz'],
    // `README.linux` has no extension that we know.
    files: ['README.*'],
    // Generated documentation usually lies in build output.
    everywhere: true,
    inspect(file) {
      if (!isOwnOrMadeForIt(file) || file.folder.ownZone === 'fixture' || file.isSecret) return;
      const isReadme = file.name.startsWith('README.') && !NOT_A_README.test(file.name) && !file.language;
      if (isProse(file) || isReadme || MAN_SOURCE.test(file.name)) files.push(file);
    },
    inspectFolder(folder) {
      if (folder.zone === 'vendored' || folder.ownZone === 'fixture' || folder.ownZone === 'test') return;
      if ([DOCS_FOLDER, GENERATED_FOLDER, CHANGELOG_FOLDER].some((names) => names.test(folder.name)))
        folders.push(folder);
    },
    finish() {
      const listed = new Set<Folder>();
      const generators = rowsOf(knowledge, 'docsGenerators');
      // Translations and versions of a manual repeat its changelog, so one is enough.
      const inManuals: Doc[] = [];
      for (const folder of folders) {
        const notes: Doc | undefined = holdsReleaseNotes(folder) ? { path: folder.path, type: 'changelog' } : undefined;
        if (isInside(folder, listed)) {
          if (notes) inManuals.push(notes);
          continue;
        }
        const doc = notes ?? describeFolder(folder, reader, generators);
        if (!doc) continue;
        listed.add(folder);
        findings.docs.push(doc);
      }
      const packages = findings.manifests.filter(({ zone }) => zone === 'shipped' || zone === 'upkeep');
      const tops = new Set([
        root.path,
        `${root.path}.github/`,
        `${root.path}.gitlab/`,
        ...packages.map(({ path }) => parentOf(path)),
      ]);
      const forAgents = new Set(findings.agentFiles.flatMap(({ path, kind }) => (kind === 'policy' ? [] : path)));
      // Listed under its own path, so that closing it later withdraws what it said.
      const linked = new Set<IndexedFile>();
      for (const [name, file] of rootLinks()) {
        const type = README.test(name) ? 'readme' : CHANGELOG.test(name) ? 'changelog' : undefined;
        if (!type || !isProse(file) || linked.has(file)) continue;
        linked.add(file);
        findings.docs.push(describeFile(file, type, reader, true));
      }
      for (const file of files.filter((one) => !linked.has(one))) {
        const isAtTop = tops.has(file.folder.path) || INSTALLED_DOCS.test(file.folder.path);
        const type = isInside(file.folder, listed) ? undefined : typeOf(file, isAtTop, reader);
        if (type && !forAgents.has(pathOf(file))) findings.docs.push(describeFile(file, type, reader));
        else if (CHANGELOG_PAGE.test(file.name) && isOwn(file.zone) && isInside(file.folder, listed))
          inManuals.push(describeFile(file, 'changelog', reader));
      }
      if (!findings.docs.some(({ type }) => type === 'changelog'))
        findings.docs.push(...shallowFirst(inManuals).slice(0, 1));
    },
  };
};

// Likely secrets are judged by name, extension and place alone, so that none ever has to be opened.
import { BUILT_IN, rowsOf } from '../knowledge/knowledge.ts';
import { type Matcher, matcher, type Pattern, spellings } from '../knowledge/names.ts';
import type { SecretNames } from '../knowledge/schema.ts';
import { words } from '../text/lists.ts';
import { nameOf, parentOf } from '../text/paths.ts';
import { extensionOf } from './tree.ts';

const ROWS = rowsOf(BUILT_IN, 'secrets');
const column = (name: keyof SecretNames): Pattern[] => ROWS.flatMap((row): readonly Pattern[] => row[name] ?? []);
const anyOf = (name: keyof SecretNames, spell = (pattern: Pattern): Pattern => pattern): Matcher =>
  matcher(column(name).map(spell), true);

const EXTENSIONS = new Set(column('extensions'));
const FILES = anyOf('files');
// Most files are source code, and meet no glob at all.
const FILE_EXTENSIONS = new Set(ROWS.flatMap(({ files = [] }) => files.flatMap(spellings).map(extensionOf)));
const DOT_FILES = anyOf('dotFiles');
const DATA_FILES = anyOf('dataFiles');
const HINTS = anyOf('hints');
const PLACES = anyOf('places', (place) => `**/${place}`);
const PLACE_FOLDERS = anyOf('places', (place) => nameOf(parentOf(String(place))));
const CLOSED_FOLDERS = column('closedFolders').map((name) => `/${name}/`);
const FOLDERS = column('folders').map((name) => `/${name}/`);
const LOOK_ALIKES = anyOf('lookAlikes');
const ABOUT_SECRETS = anyOf('aboutSecrets');
const ABOUT_FOLDERS = anyOf('aboutFolders');

const DATA_EXTENSIONS = new Set([
  '',
  ...words('json jsonc yml yaml toml ini txt cfg conf config xml plist xcconfig properties csv'),
]);
const CODE_AND_PROSE = new Set(
  words(`c h cc cpp hpp m mm rs go zig nim cr swift java kt kts scala groovy gradle clj cs fs vb py pyi rb erb rake php pl
    pm lua r jl ex exs erl gleam hs ml mli dart js jsx mjs cjs ts tsx mts cts vue svelte astro sh bash ps1 tcl sql proto
    graphql tf nix bzl bazel cmake md mdx rst adoc html css scss less svg png jpg gif snap`),
);
const BACKUP = /(~|\.(bak|backup|old|orig|save|swp|\d+))$/i;
const KEYNOTE = /(^|\/)(talks|slides|presentations)\/[^/]*\.key$/i;
const TEST_KEY =
  /(^t|(^|\/)(tests?|__tests__|spec|test[_-]?data|_*fixtures_*))\/.*\.(pem|key|p8|p12|pfx|jks|keystore)$/i;
// Deeper down, `test/secrets/` may belong to a deployment called test.
const TEST_SECRET = /^(t|tests?|__tests__|spec)\/(.*\/)?secrets\/[^./][^/]*$/i;

/**
 * The names that speak about the files of the target or of an added folder, down to its own. The folders that hold
 * the target do not count, as a project may well lie in `secrets/`, unless they are as plain a sign as `.kube/`.
 */
export function namesAbove(location: string, targetLocation: string): string {
  let shared = location;
  while (shared !== '' && (!targetLocation.startsWith(shared) || nameOf(shared).startsWith('.')))
    shared = shared === '/' ? '' : parentOf(shared);
  return location.slice(shared.length);
}

export type SecretNameTest = (name: string, extension: string) => boolean;

/** For the files of one folder, given relative to the project and with a closing slash. Its place is judged once. */
export function secretNameTestFor(folder: string, above = ''): SecretNameTest {
  if (above) {
    // The names above make more files secret, and never fewer.
    const tests = [secretNameTestFor(folder), secretNameTestFor(above + folder)];
    return (name, extension) => tests.some((test) => test(name, extension));
  }
  const way = `/${folder.toLowerCase()}`;
  const isClosed = CLOSED_FOLDERS.some((name) => way.includes(name));
  const isForSecrets = FOLDERS.some((name) => way.includes(name));
  const hasPlaces = PLACE_FOLDERS.test(nameOf(folder));
  const isSecret: SecretNameTest = (name, extension) => {
    const isData = DATA_EXTENSIONS.has(extension);
    const isKnown =
      isClosed ||
      EXTENSIONS.has(extension) ||
      (name[0] === '.' && DOT_FILES.test(name)) ||
      (FILE_EXTENSIONS.has(extension) && FILES.test(name)) ||
      (isData && DATA_FILES.test(name)) ||
      (hasPlaces && PLACES.test(folder + name));
    const isHinted = (isData && HINTS.test(name)) || (isForSecrets && (isData || !CODE_AND_PROSE.has(extension)));
    const isSuspect = isKnown || (isHinted && !ABOUT_SECRETS.test(name) && !ABOUT_FOLDERS.test(folder));
    return isSuspect && !LOOK_ALIKES.test(name) && !KEYNOTE.test(folder + name);
  };
  return (name, extension) => {
    if (CODE_AND_PROSE.has(extension) || !BACKUP.test(name)) return isSecret(name, extension);
    let original = name;
    while (BACKUP.test(original)) original = original.replace(BACKUP, '');
    return isSecret(original, extensionOf(original));
  };
}

/** Whether the file at a path, relative to the project and with forward slashes, is a likely secret. It need not exist. */
export function looksSecret(path: string, above = ''): boolean {
  const name = nameOf(path);
  return secretNameTestFor(parentOf(path), above)(name, extensionOf(name));
}

/** Most likely made for the tests: it stays shut, but is no cause for alarm. */
export function isTestKey(path: string): boolean {
  return TEST_KEY.test(path) || TEST_SECRET.test(path);
}

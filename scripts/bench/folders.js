import { existsSync, linkSync, mkdirSync, readdirSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { grouped } from './report.js';
import { BenchError, temporaryFolder } from './sandbox.js';

/** Of the languages whose files can be told by their names alone. */
const EXTENSIONS = {
  // A header may belong to either.
  'C or C++': /\.([ch](pp|xx)?|cc|hh)$/,
  'C#': /\.cs$/,
  Dart: /\.dart$/,
  Go: /\.go$/,
  Haskell: /\.hs$/,
  Java: /\.java$/,
  JavaScript: /\.[cm]?jsx?$/,
  PHP: /\.php$/,
  Python: /\.pyi?$/,
  Ruby: /\.rb$/,
  Rust: /\.rs$/,
  Swift: /\.swift$/,
  TypeScript: /\.[cm]?tsx?$/,
};
const COMPILED = new Set(['C or C++', 'Go', 'Java', 'Rust']);

function linkAll(from, to) {
  mkdirSync(to);
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, copy] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) linkAll(source, copy);
    else if (entry.isSymbolicLink()) symlinkSync(readlinkSync(source), copy);
    else if (entry.isFile()) linkSync(source, copy);
  }
}

/** A folder of hard-linked copies, or for one copy the folder itself. */
export function copiesOf(folder, copies) {
  if (copies === 1) return folder;
  try {
    const root = temporaryFolder(statSync(tmpdir()).dev === statSync(folder).dev ? tmpdir() : dirname(folder));
    if (join(root, '/').startsWith(join(folder, '/'))) throw new Error('the copies would lie inside it');
    for (let copy = 1; copy <= copies; copy++) linkAll(folder, join(root, `copy-${copy}`));
    return root;
  } catch (error) {
    throw new BenchError(`${folder} cannot be hard-linked: ${error.message}. Use a folder of your own.`);
  }
}

/** Git's list in a repository, and otherwise every file. */
async function filesIn(sandbox, folder) {
  if (existsSync(join(folder, '.git'))) {
    const git = ['git', '-c', 'core.fsmonitor=', '-C', folder, 'ls-files', '-z', '-co', '--exclude-standard'];
    return (await sandbox.output(git)).split('\0');
  }
  const below = (path) =>
    readdirSync(join(folder, path), { withFileTypes: true }).flatMap((entry) => {
      if (entry.isFile()) return path + entry.name;
      return entry.isDirectory() && entry.name !== 'node_modules' ? below(`${path}${entry.name}/`) : [];
    });
  return below('');
}

/** A source file from the middle of the folder's list, or any file if it has no source. */
export async function fileToEdit(sandbox, folder) {
  const all = (await filesIn(sandbox, folder)).filter((path) => path && existsSync(join(folder, path)));
  const sources = all.filter((path) => Object.values(EXTENSIONS).some((pattern) => pattern.test(path)));
  return sources[sources.length >> 1] ?? all[0];
}

/**
 * Checks discover's count for the commonest language of `folder` against a count by name. `target` holds `copies` of
 * it. The count may lack what discover says that it set aside, and may add scripts that have no extension.
 */
export async function checkFileCount(sandbox, folder, target = folder, copies = 1) {
  const own = await filesIn(sandbox, folder);
  const [[language, named]] = Object.entries(EXTENSIONS)
    .map(([name, pattern]) => [name, own.filter((path) => pattern.test(path))])
    .sort(([, a], [, b]) => b.length - a.length);
  if (named.length === 0) return `Not checked: ${folder} has no file in ${Object.keys(EXTENSIONS).join(', ')}.`;
  const { languages, setAside } = JSON.parse(await sandbox.output(sandbox.scan(target, '--json')));
  const counted = languages.filter(({ name }) => language.split(' or ').includes(name));
  const found = counted.reduce((total, { files }) => total + files, 0);
  const aside = new Set(setAside.map(({ path }) => path));
  const isAside = (path) =>
    aside.has(path) || [...path.matchAll(/\//g)].some(({ index }) => aside.has(path.slice(0, index + 1)));
  const tops = copies === 1 ? [''] : readdirSync(target).map((name) => `${name}/`);
  const least = tops.flatMap((top) => named.filter((path) => !isAside(top + path))).length;
  const scripts = COMPILED.has(language) ? [] : own.filter((path) => /(^|\/)[^./]+$/.test(path));
  const byName = copies * named.length;
  const counts = `${grouped(found)} ${language} files; by name ${grouped(byName)}, less ${grouped(byName - least)} set aside`;
  if (found < least || found > byName + copies * scripts.length)
    throw new BenchError(`Wrong answer for ${folder}, so not timed: ${counts}.`);
  return `Checked: ${counts}.`;
}

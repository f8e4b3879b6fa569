// A Node manifest in any of its formats, and the workspace that it lies in.
import { cached } from '../../../text/cached.ts';
import { parseJson, parseYaml } from '../../../text/formats.ts';
import { at, textsAt } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import type { ManifestSource } from '../../manifest.ts';
import { type Matcher, matcher } from '../../names.ts';
import { type FolderView, fileAt } from '../../tree.ts';

/** pnpm also reads YAML and JSON5. Without comments, and with a space after each key, the latter is YAML too. */
export function packageDataOf({ file, text }: ManifestSource): unknown {
  if (file.extension === 'json') return parseJson(text);
  if (file.extension === 'yaml') return parseYaml(text);
  const spaced = (token: string): string => (token === ':' ? ': ' : token);
  return parseYaml(withoutComments(text, 'slashes').replace(/"(?:\\.|[^"\\])*"|'[^']*'|:/g, spaced));
}

/** Hundreds of packages may lie in one workspace. */
const workspaces = new WeakMap<FolderView, Pick<Matcher, 'test'> | undefined>();

/** Tests the path of a manifest from `folder`. Undefined if that is no workspace. */
function membersOf(folder: FolderView, { parsed }: ManifestSource): Pick<Matcher, 'test'> | undefined {
  const root = parsed(fileAt(folder, 'package.json'), parseJson);
  const globs = [
    textsAt(parsed(fileAt(folder, 'pnpm-workspace.yaml'), parseYaml), 'packages'),
    textsAt(at(root, 'workspaces', 'packages') ?? at(root, 'workspaces')),
  ].find((listed) => listed.length > 0);
  if (!globs) return undefined;
  // Extended globs are not understood, and most packages are members.
  if (globs.some((glob) => glob.includes('('))) return { test: () => true };
  // As the package managers do, match the manifest's path, so that `a/**` takes in `a` itself.
  return matcher(globs.map((glob) => `${glob.replace(/^(!?)\.\//, '$1').replace(/\/$/, '')}/package.json`));
}

/** Whether the nearest workspace above it does not list it. */
export function isLeftOut(source: ManifestSource): boolean {
  const folders = source.upward();
  for (const [level, folder] of folders.entries()) {
    const members = cached(workspaces, folder, () => membersOf(folder, source));
    if (!members) continue;
    const way = folders.slice(0, level).map(({ name }) => name);
    return level > 0 && !members.test(`${way.reverse().join('/')}/package.json`);
  }
  return false;
}

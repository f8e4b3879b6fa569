// A Node manifest in any of its formats, and the workspace that it lies in.
import { parseJson, parseYaml } from '../../../text/formats.ts';
import { at, textsAt } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import type { ManifestSource } from '../../manifest.ts';
import { matcher } from '../../names.ts';
import { fileAt } from '../../tree.ts';

/** pnpm also reads YAML and JSON5. Without comments, and with a space after each key, the latter is YAML too. */
export function packageDataOf({ file, text }: ManifestSource): unknown {
  if (file.extension === 'json') return parseJson(text);
  if (file.extension === 'yaml') return parseYaml(text);
  const spaced = (token: string): string => (token === ':' ? ': ' : token);
  return parseYaml(withoutComments(text, 'slashes').replace(/"(?:\\.|[^"\\])*"|'[^']*'|:/g, spaced));
}

/** Whether the nearest workspace above it does not list it. */
export function isLeftOut({ upward, parsed }: ManifestSource): boolean {
  const folders = upward();
  for (const [level, folder] of folders.entries()) {
    const root = parsed(fileAt(folder, 'package.json'), parseJson);
    const globs = [
      textsAt(parsed(fileAt(folder, 'pnpm-workspace.yaml'), parseYaml), 'packages'),
      textsAt(at(root, 'workspaces', 'packages') ?? at(root, 'workspaces')),
    ].find((listed) => listed.length > 0);
    if (!globs) continue;
    // Extended globs are not understood, and most packages are members.
    if (globs.some((glob) => glob.includes('('))) return false;
    const way = folders.slice(0, level).map(({ name }) => name);
    // As the package managers do, match the manifest's path, so that `a/**` takes in `a` itself.
    const manifests = globs.map((glob) => `${glob.replace(/^(!?)\.\//, '$1').replace(/\/$/, '')}/package.json`);
    return level > 0 && !matcher(manifests).test(`${way.reverse().join('/')}/package.json`);
  }
  return false;
}

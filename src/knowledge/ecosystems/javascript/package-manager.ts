import { cached } from '../../../text/cached.ts';
import { parseJson } from '../../../text/formats.ts';
import { listAt, textAt } from '../../../text/loose-data.ts';
import type { ManifestSource } from '../../manifest.ts';
import { type FolderView, fileAt, hasFile } from '../../tree.ts';

// npm's lock file is the one that is most often left behind, by a move or a slip.
const MANAGERS = [
  { name: 'pnpm', files: /^pnpm-(lock|workspace)\.yaml$/, runner: 'pnpm exec ' },
  { name: 'yarn', files: /^(yarn\.lock|\.yarnrc\.yml)$/, runner: 'yarn ' },
  { name: 'bun', files: /^bun\.lockb?$/, runner: 'bunx ' },
  { name: 'npm', files: /^(package-lock|npm-shrinkwrap)\.json$/, runner: 'npx ' },
  { name: 'deno', files: /^deno\.lock$/, runner: 'deno run -A npm:' },
];

/** Hundreds of packages may lie in one workspace. */
const chosen = new WeakMap<FolderView, string | undefined>();

/** The one that the nearest manifest or lock file shows, if any does. */
export function packageManagerOf({ upward, parsed }: ManifestSource): string | undefined {
  const chosenIn = (folder: FolderView): string | undefined => {
    const data = parsed(fileAt(folder, 'package.json'), parseJson);
    const declared = [
      textAt(data, 'packageManager')?.split('@')[0],
      ...listAt(data, 'devEngines', 'packageManager').map((engine) => textAt(engine, 'name')),
      /\bonly-allow (\w+)/.exec(textAt(data, 'scripts', 'preinstall') ?? '')?.[1],
    ].find((name) => MANAGERS.some((manager) => manager.name === name));
    const isPinned = (name: string): boolean =>
      /\d/.test(textAt(data, 'volta', name) ?? textAt(data, 'engines', name) ?? '');
    return declared ?? MANAGERS.find(({ files }) => hasFile(folder, files))?.name ?? ['pnpm', 'yarn'].find(isPinned);
  };
  return upward()
    .map((folder) => cached(chosen, folder, () => chosenIn(folder)))
    .find(Boolean);
}

/** What goes before the command of an installed tool. */
export function runnerOf(manager: string | undefined): string {
  return MANAGERS.find(({ name }) => name === manager)?.runner ?? 'npx ';
}

export function scriptCommand(script: string, manager = 'npm'): string {
  if (manager === 'deno') return `deno task ${script}`;
  // `bun test` would start Bun's own runner instead of the script.
  return manager !== 'bun' && /^(test|start)$/.test(script) ? `${manager} ${script}` : `${manager} run ${script}`;
}

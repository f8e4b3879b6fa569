import type { Runtime } from '../knowledge/manifest.ts';
import type { Findings, ToolSign } from '../survey/files/findings.ts';
import { sortedBy, uniqueBy } from '../text/lists.ts';
import { shallowFirst } from '../text/paths.ts';

export const TOOLCHAIN_CATEGORIES = [
  'package-manager',
  'task-runner',
  'lint',
  'format',
  'typecheck',
  'security',
] as const;

/** `path` is the file that shows it. */
export interface ToolchainEntry {
  name: string;
  category: (typeof TOOLCHAIN_CATEGORIES)[number];
  path: string;
}

export type RuntimeEntry = Runtime & { path: string };

/** The project's own word comes before a pipeline's, and the top of the tree before its depths. */
function bestFirst<Sign extends Pick<ToolSign, 'path' | 'isFromPipeline'>>(signs: Sign[]): Sign[] {
  return shallowFirst(signs).sort((a, b) => Number(a.isFromPipeline ?? false) - Number(b.isFromPipeline ?? false));
}

export function toolchainOf({ tools }: Findings): ToolchainEntry[] {
  const signs = sortedBy(bestFirst(tools), ({ name }) => name);
  const entries = TOOLCHAIN_CATEGORIES.flatMap((category) =>
    signs.filter((sign) => sign.category === category).map(({ name, path }) => ({ name, category, path })),
  );
  return uniqueBy(entries, ({ name, category }) => `${name} ${category}`);
}

export function runtimesOf({ runtimes }: Findings): RuntimeEntry[] {
  const declared = new Set(runtimes.filter(({ isFromPipeline }) => !isFromPipeline).map(({ name }) => name));
  const signs = bestFirst(runtimes).filter(({ name, isFromPipeline }) => !(isFromPipeline && declared.has(name)));
  const entries = uniqueBy(signs, ({ name, version }) => `${name} ${version}`);
  return sortedBy(entries, ({ name }) => name).map(({ name, version, path }) => ({ name, version, path }));
}

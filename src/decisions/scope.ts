import { Boundary } from '../file-index/boundary.ts';
import type { Scope } from '../survey/survey.ts';
import { absolutePath, inventoryPath, type Target } from '../target/target.ts';
import { type Decisions, itemsOf, portOf } from './decisions.ts';
import { checkGlob } from './items.ts';

/** An off-limits URL on this machine closes its port too. */
function localPortOf(text: string): number[] {
  if (!URL.canParse(text)) return [];
  const { hostname, port, protocol } = new URL(text);
  if (!/^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(hostname)) return [];
  return [Number(port) || (protocol === 'https:' ? 443 : 80)];
}

export function scopeOf(decisions: Decisions, target: Target): Scope {
  const paths = itemsOf(decisions, 'path').map((item) => inventoryPath(target, item));
  const globs = itemsOf(decisions, 'glob');
  // A glob may come straight from decisions.json or the wizard's filter.
  for (const glob of globs) checkGlob(glob);
  const urls = itemsOf(decisions, 'url');
  const ports = decisions.exclusions.flatMap((exclusion) => portOf(exclusion) ?? []);
  return {
    paths,
    globs,
    ports: [...ports, ...urls.flatMap(localPortOf)],
    urls,
    addedFolders: decisions.additions
      .filter(({ kind }) => kind === 'path')
      .map(({ item }) => absolutePath(target, item)),
    readsHistory: !itemsOf(decisions, 'type').includes('git-history') && !new Boundary(paths, globs).hides('.git/'),
  };
}

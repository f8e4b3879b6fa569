import { Boundary } from '../file-index/boundary.ts';
import type { Scope } from '../survey/survey.ts';
import { inventoryPath, type Target } from '../target/target.ts';
import { isBeneathUrl, repositoryId } from '../text/urls.ts';
import { addedPath } from './additions.ts';
import { type Addition, type Decisions, hostOf, isLocalHost, itemsOf, portOf } from './decisions.ts';
import { checkGlob } from './items.ts';

/** An off-limits URL on this machine closes its port too. */
function localPortOf(text: string): number[] {
  if (!URL.canParse(text)) return [];
  const { hostname, port, protocol } = new URL(text);
  if (!isLocalHost(hostname)) return [];
  return [Number(port) || (protocol === 'https:' ? 443 : 80)];
}

/** A host without a port is closed on the web's own ports, and on any that an added URL names. */
function hostUrls({ exclusions, additions }: Decisions): string[] {
  const added = additions.flatMap(({ kind, item }) => (kind === 'url' && URL.canParse(item) ? new URL(item) : []));
  return exclusions
    .flatMap((exclusion) => hostOf(exclusion) ?? [])
    .flatMap(({ host, port }) =>
      port
        ? [`http://${host}:${port}/`, `https://${host}:${port}/`]
        : [`https://${host}/`, ...added.filter(({ hostname }) => hostname === host).map(({ origin }) => origin)],
    );
}

/** A repository is closed in every spelling of its address. */
export function isClosedUrl(url: string, closed: string[]): boolean {
  return closed.some(
    (outer) => isBeneathUrl(url, outer) || (/^[^/]+:/.test(url) && isBeneathUrl(`https://${repositoryId(url)}`, outer)),
  );
}

export function scopeOf(decisions: Decisions, target: Target): Scope {
  const paths = itemsOf(decisions, 'path').map((item) => inventoryPath(target, item));
  const globs = itemsOf(decisions, 'glob');
  // A glob may come straight from decisions.json or the wizard's filter.
  for (const glob of globs) checkGlob(glob);
  const urls = itemsOf(decisions, 'url');
  const closedUrls = [...urls, ...hostUrls(decisions)];
  const isClosedOrigin = ({ kind, item }: Addition): boolean => kind === 'origin' && isClosedUrl(item, closedUrls);
  const ports = decisions.exclusions.flatMap((exclusion) => portOf(exclusion) ?? []);
  return {
    paths,
    globs,
    ports: [...ports, ...urls.flatMap(localPortOf)],
    services: itemsOf(decisions, 'service').map((item) => item.slice('service:'.length)),
    urls: closedUrls,
    addedFolders: decisions.additions.flatMap((addition) =>
      isClosedOrigin(addition) ? [] : (addedPath(target, addition) ?? []),
    ),
    readsHistory: !itemsOf(decisions, 'type').includes('git-history') && !new Boundary(paths, globs).hides('.git/'),
  };
}

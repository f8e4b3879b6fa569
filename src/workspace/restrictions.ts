import type { Restriction } from '../agents/restriction.ts';
import { type Exclusion, hostOf, portOf } from '../decisions/decisions.ts';
import { gitignoreForms } from '../file-index/boundary.ts';
import type { Assessment } from '../inventory/assess.ts';
import { absolutePath } from '../target/target.ts';

function pathRestriction({ target }: Assessment, path: string): Restriction {
  return { kind: 'path', path: absolutePath(target, path) };
}

/** A path may have been marked before it existed, or written by hand, so its closing slash may be wrong. */
function asItIsNow({ offLimits }: Assessment, path: string): string {
  const other = path.endsWith('/') ? path.slice(0, -1) : `${path}/`;
  return offLimits.paths.includes(other) ? other : path;
}

function globRestrictions({ target, addedLocations }: Assessment, glob: string): Restriction[] {
  return gitignoreForms(glob).flatMap((form): Restriction[] => {
    const added = addedLocations.find((location) => form.startsWith(location));
    if (added) return [{ kind: 'glob', base: added, pattern: form.slice(added.length) }];
    const pattern = form.slice(0, -1).includes('/') ? form.replace(/^\//, '') : `**/${form}`;
    // A glob that matches at any depth holds in the added folders too.
    const bases = [target.location, ...(pattern.startsWith('**/') ? addedLocations : [])];
    // A leading slash is the target's root, or the disk's for a glob that lies beside the target.
    const top = /^\/[^/]+\//.exec(form)?.[0];
    const isBeside =
      top &&
      !form.startsWith(target.location) &&
      [target.location, ...addedLocations].some((location) => location.startsWith(top));
    return [...bases, ...(isBeside ? ['/'] : [])].map((base) => ({ kind: 'glob', base, pattern }));
  });
}

function restrictionsFor(assessment: Assessment, exclusion: Exclusion): Restriction[] {
  const { kind, item } = exclusion;
  const port = portOf(exclusion);
  if (port !== undefined) return [{ kind: 'port', port }];
  const host = hostOf(exclusion);
  if (host) return [{ kind: 'host', ...host }];
  if (kind === 'path') return [pathRestriction(assessment, asItIsNow(assessment, item))];
  if (kind === 'glob') return globRestrictions(assessment, item);
  if (kind === 'url') return [{ kind: 'host', host: new URL(item).hostname }];
  return item === 'git-history' ? [pathRestriction(assessment, '.git/'), { kind: 'git-history' }] : [];
}

/** What the exclusions come to on this machine. */
export function restrictionsOf(assessment: Assessment): Restriction[] {
  return [
    ...assessment.exclusions.flatMap((exclusion) => restrictionsFor(assessment, exclusion)),
    ...assessment.closedServices.ports.map((port): Restriction => ({ kind: 'port', port })),
    ...assessment.closedServices.hosts.map((host): Restriction => ({ kind: 'host', ...host })),
    ...assessment.materials.closed.map((path) => pathRestriction(assessment, path)),
  ];
}

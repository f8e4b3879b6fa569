// Whether a rerun has anything new to store. A clone differs from the next in much that is no change to the project.
import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import { isNamedByClone } from '../inventory/changes.ts';
import type { Inventory } from '../inventory/inventory.ts';
import { cacheFolder } from '../system/cache-folder.ts';
import { attempt } from '../system/files.ts';
import { replaceFiles } from '../system/safe-writes.ts';
import type { System } from '../system/system.ts';

export interface SinceSaved {
  /** The saved inventory may have come from another checkout. */
  isCommitted: boolean;
  /** More than the workspace has been committed since. */
  hasNewCommits: boolean;
}

/** A checkout may hold more of these than git does. */
const PARTLY_IGNORED = ['sensitive', 'config', 'agentFiles', 'environment'] as const;

/** Without what time and a commit of the workspace change. */
function timeless(inventory: Inventory): object {
  const { versionControl: git, availability, exclusionTrail: trail } = inventory;
  return {
    ...inventory,
    date: undefined,
    target: { ...inventory.target, path: undefined },
    versionControl: git && [git.tags, git.latestTag, git.platform, git.shallow],
    availability: { ...availability, 'git-history': availability['git-history'].status },
    exclusionTrail: trail && [trail.renamed, trail.followed],
  };
}

/** What every clone finds, whatever its folder, its remote and its machine. */
function ofProject(inventory: Inventory): string {
  const { target, services, components, derived, dispatch, gaps, additions } = inventory;
  // What `make derived` made is not committed.
  const isDerived = (id: string): boolean =>
    derived.some(({ state }) => state) && /^(derived-|source-structured)/.test(id);
  const text = JSON.stringify({
    ...timeless(inventory),
    ...Object.fromEntries(
      [...PARTLY_IGNORED, 'availability', 'notices', 'unknown', 'setAside'].map((field) => [field, undefined]),
    ),
    target: { ...target, aliases: [], links: [], ...(isNamedByClone(target.namedBy) && { name: '', namedBy: '' }) },
    versionControl: inventory.versionControl !== null,
    components: components.map((component) => ({ ...component, name: component.path === './' || component.name })),
    publicInformation: inventory.publicInformation.filter(({ status }) => status === 'found').map(({ url }) => url),
    services: { ...services, listening: services.listening.filter(({ owner }) => owner === 'target'), containers: [] },
    derived: derived.map(({ kind, path }) => [kind, path]),
    gaps: gaps.filter(({ state }) => state !== 'open').map(({ id, state }) => [id, state]),
    dispatch: dispatch.filter(({ id }) => !isDerived(id)).map((row) => ({ ...row, queries: [], except: [], skip: [] })),
  });
  // An added folder is named by its absolute path.
  return additions.reduce((rest, { kind, item }) => (kind === 'path' ? rest.replaceAll(item, '') : rest), text);
}

function addsNothing(saved: Inventory, now: Inventory): boolean {
  return PARTLY_IGNORED.every((field) => {
    const known = new Set(saved[field].map((row) => JSON.stringify(row)));
    return now[field].every((row) => known.has(JSON.stringify(row)));
  });
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

function lastSeenPath(system: System, folder: string): string {
  return join(cacheFolder(system), 'checkouts', `${digest(folder)}.seen`);
}

/** Remembers what this checkout showed, so that a later change in it counts even if only this machine has it. */
export function rememberSeen(system: System, folder: string, now: Inventory): void {
  const path = lastSeenPath(system, folder);
  attempt(() => {
    system.files.makeFolder(dirname(path));
    replaceFiles(system.files, [{ path, content: digest(JSON.stringify(timeless(now))) }]);
  });
}

/** `saved` may be of an earlier release, and is then no longer true. */
export function isStillTrue(system: System, folder: string, saved: Inventory, now: Inventory): boolean {
  const seen = attempt(() => system.files.readWhole(lastSeenPath(system, folder), 64)?.toString());
  if (seen !== undefined && seen !== digest(JSON.stringify(timeless(now)))) return false;
  return attempt(() => ofProject(saved) === ofProject(now) && addsNothing(saved, now)) ?? false;
}

// How an exclusion stands in decisions.json, which a person may edit and a teammate may check out elsewhere.
import { join } from 'node:path';
import { attempt } from '../system/files.ts';
import { savedPath, type Target } from '../target/target.ts';
import { compositions } from '../text/accents.ts';
import { parentOf } from '../text/paths.ts';
import { looksLikeUrl } from '../text/urls.ts';
import { addedPath, originOf } from './additions.ts';
import { mayHoldPassword, parseAddress, parseHost } from './addresses.ts';
import { type Addition, type Decisions, type Exclusion, portExclusion } from './decisions.ts';
import {
  checkGlob,
  type Disk,
  existingPath,
  globLiteral,
  parseExclusions,
  parseGlob,
  parsePort,
  parseService,
  parseSourceType,
  realFolder,
} from './items.ts';

export type SavedItem = Pick<Exclusion, 'item'> & Partial<Pick<Exclusion, 'kind'>>;

/** In quotes, or with a scheme or a port, as a person may write it. */
const AS_TYPED = /^(["'`“‘]|[\w+.-]+:)/;

/** What would be refused if it were typed stays as it is, and earns the warning that it matches nothing. */
function readPathOrGlob(disk: Disk, target: Target, saved: Exclusion): Exclusion[] {
  const { kind, item } = saved;
  const asTyped = (): Exclusion[] => parseExclusions(disk, target, item);
  if (kind === 'glob') checkGlob(item);
  if (kind === 'path' && /^[./]*$/.test(item)) return asTyped();
  if (AS_TYPED.test(item) || mayHoldPassword(item)) return attempt(asTyped) ?? [saved];
  if (kind === 'glob') return attempt(() => parseGlob(disk, target, item, true)) ?? [saved];
  // Another checkout may compose its accents in another way.
  const here = compositions(item).length > 1 && existingPath(disk, target, item);
  if (here) return [{ ...saved, item: here }];
  // A picked path stays literal even when it no longer exists.
  return (/[*\\]|^\/|^~\//.test(item) && attempt(asTyped)) || [saved];
}

/** An archive is unpacked under another name in each checkout, so what is in it is saved as `sdk.zip/private/`. */
function respelled(target: Target, additions: Addition[], item: string, to: 'saved' | 'unpacked'): string {
  for (const addition of additions) {
    const folder =
      addition.kind === 'origin' && originOf(target, addition)?.kind === 'archive' && addedPath(target, addition);
    if (!folder) continue;
    const names = { saved: `${addition.item}/`, unpacked: savedPath(target, folder) };
    const from = to === 'saved' ? names.unpacked : names.saved;
    if (item.startsWith(from)) return names[to] + item.slice(from.length);
  }
  return item;
}

export function readSavedItem(disk: Disk, target: Target, saved: SavedItem, additions: Addition[]): Exclusion[] {
  const [kind, item] = [saved.kind, respelled(target, additions, saved.item, 'unpacked')];
  if (kind === 'path' || kind === 'glob') return readPathOrGlob(disk, target, { kind, item, reason: '' });
  if (kind === 'type') return [parseSourceType(item)];
  if (kind === 'service') return [parseService(item.replace(/^service:/i, ''))];
  // Read as a path, these would match nothing and so protect nothing.
  if (kind === 'port' && /^\d+$/.test(item)) return [portExclusion(parsePort(item))];
  if (kind === 'host' && !/^https?:/i.test(item)) return parseAddress(item) ?? [parseHost(item.trim())];
  const needsScheme = kind === 'url' && !looksLikeUrl(item) && !/^jdbc:|^[\w ]+=/i.test(item);
  return parseExclusions(disk, target, needsScheme ? `https://${item}` : item);
}

/** A glob outside the target is matched by its absolute path, but saved by the way to it from the target. */
export function withPortableItems(disk: Disk, target: Target, decisions: Decisions): Decisions {
  const bases = decisions.additions.flatMap((addition) => addedPath(target, addition) ?? []);
  // Not the topmost folders: /var/*.log is more likely to be meant from the target's root.
  for (let above = parentOf(target.location); above.split('/').length > 3; above = parentOf(above)) bases.push(above);
  const portable = (glob: string): string => {
    const spellings = bases.flatMap((base) => {
      const real = realFolder(disk, target, base);
      const isBeneath = glob.startsWith(globLiteral(real)) && !disk.files.stat(join(target.location, real));
      return isBeneath ? globLiteral(savedPath(target, base)) + glob.slice(globLiteral(real).length) : [];
    });
    return spellings.find((item) => attempt(() => parseGlob(disk, target, item, true))?.[0]?.item === glob) ?? glob;
  };
  const exclusions = decisions.exclusions.map(({ kind, item, reason }) => ({
    kind,
    item: respelled(target, decisions.additions, kind === 'glob' ? portable(item) : item, 'saved'),
    reason,
  }));
  return { ...decisions, exclusions };
}

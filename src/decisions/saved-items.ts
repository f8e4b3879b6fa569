// Reads an exclusion of decisions.json, which a person or an earlier release may have written.
import { attempt } from '../system/files.ts';
import type { Target } from '../target/target.ts';
import { looksLikeUrl } from '../text/urls.ts';
import { mayHoldPassword, parseAddress, parseHost } from './addresses.ts';
import { type Exclusion, portExclusion } from './decisions.ts';
import {
  checkGlob,
  type Disk,
  existingPath,
  parseExclusions,
  parseGlob,
  parsePort,
  parseService,
  parseSourceType,
} from './items.ts';

export type SavedItem = Pick<Exclusion, 'item'> & Partial<Pick<Exclusion, 'kind'>>;

const HOSTLESS: Exclusion = { kind: 'path', item: '(a connection string with no clear host)', reason: '' };

function readPathOrGlob(disk: Disk, target: Target, saved: Exclusion): Exclusion[] {
  const { kind, item } = saved;
  const asTyped = (): Exclusion[] => parseExclusions(disk, target, item);
  if (kind === 'glob') checkGlob(item);
  if (kind === 'path' && /^[./]*$/.test(item)) return asTyped();
  if (existingPath(disk, target, item) === undefined) {
    if (mayHoldPassword(item)) return attempt(asTyped) ?? [HOSTLESS];
    const address = attempt(() => parseAddress(item));
    if (address) return address;
  }
  // What would be refused if it were typed stays as it is, and earns the warning that it matches nothing.
  if (/^["'`“‘]|^file:\/|^\w+:\/\/|^port:/.test(item)) return attempt(asTyped) ?? [saved];
  if (kind === 'glob') return attempt(() => parseGlob(disk, target, item, true)) ?? [saved];
  // A picked path stays literal even when it no longer exists.
  return (/[*\\]|^\/|^~\//.test(item) && attempt(asTyped)) || [saved];
}

export function readSavedItem(disk: Disk, target: Target, { kind, item }: SavedItem): Exclusion[] {
  if (kind === 'path' || kind === 'glob') return readPathOrGlob(disk, target, { kind, item, reason: '' });
  if (kind === 'type') return [parseSourceType(item)];
  if (kind === 'service') return [parseService(item.replace(/^service:/i, ''))];
  // Read as a path, these would match nothing and so protect nothing.
  if (kind === 'port' && /^\d+$/.test(item)) return [portExclusion(parsePort(item))];
  if (kind === 'host' && !/^https?:/i.test(item)) return parseAddress(item) ?? [parseHost(item.trim())];
  const needsScheme = kind === 'url' && !looksLikeUrl(item) && !/^jdbc:|^[\w ]+=/i.test(item);
  return parseExclusions(disk, target, needsScheme ? `https://${item}` : item);
}

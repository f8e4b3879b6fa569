import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { remoteOrigin } from '../target/origin.ts';
import { parseJson } from '../text/formats.ts';
import { numberAt, textAt } from '../text/loose-data.ts';
import { redact } from '../text/secrets/redact.ts';
import { looksLikeUrl } from '../text/urls.ts';
import { validated } from '../text/validate.ts';
import { parseCredentialName, parseUrlAddition } from './additions.ts';
import { refuseConflictMarkers, refuseRepeatedKeys, withCommentsOf } from './comments.ts';
import {
  ADDITION_KINDS,
  ADDITION_ROLES,
  type Addition,
  type Decisions,
  EXCLUSION_KINDS,
  type Exclusion,
  GAP_ANSWERS,
  LEAST_BUDGET,
  PRIORITIES,
} from './decisions.ts';
import { addNotes } from './edits.ts';
import type { SavedItem } from './saved-items.ts';

const FORMAT_VERSION = 1;

const filled = z.string().check(z.minLength(1));
const reason = z.optional(z.string());

// Strict, because a misspelt field would silently drop an exclusion.
export const decisionsFile = z.strictObject({
  $schema: z.optional(z.string()),
  formatVersion: z.literal(FORMAT_VERSION),
  target: filled,
  name: z.optional(filled),
  rulesFile: z.optional(filled),
  dispatchFile: z.optional(filled),
  budget: z.optional(z.int().check(z.gte(LEAST_BUDGET))),
  notes: z.optional(z.array(z.string())),
  exclusions: z.optional(z.array(z.strictObject({ kind: z.optional(z.enum(EXCLUSION_KINDS)), item: filled, reason }))),
  additions: z.optional(
    z.array(
      z.strictObject({
        kind: z.optional(z.enum(ADDITION_KINDS)),
        item: filled,
        reason,
        role: z.optional(z.enum(ADDITION_ROLES)),
        credential: z.optional(filled),
      }),
    ),
  ),
  gaps: z.optional(z.record(z.string(), z.enum(GAP_ANSWERS))),
  dispatch: z.optional(
    z.record(
      z.string(),
      z.strictObject({ enabled: z.optional(z.boolean()), priority: z.optional(z.enum(PRIORITIES)) }),
    ),
  ),
});

export interface SavedDecisions {
  /** Relative to the workspace. */
  target: string;
  decisions: Decisions;
}

export class NewerFormatError extends Error {}

export function parseDecisions(
  text: string,
  interpret: (item: SavedItem, additions: Addition[]) => Exclusion[],
): SavedDecisions {
  refuseConflictMarkers(text);
  const data = parseJson(text);
  refuseRepeatedKeys(text);
  const version = numberAt(data, 'formatVersion') ?? 0;
  if (version > FORMAT_VERSION)
    throw new NewerFormatError(`it has formatVersion ${version}, and this release reads ${FORMAT_VERSION}`);
  const { $schema, formatVersion, target, ...stored } = validated(decisionsFile, data);
  const { exclusions = [], additions = [], gaps = {}, dispatch = {}, ...settings } = stored;
  const readExclusion = ({ reason = '', ...saved }: (typeof exclusions)[number]): Exclusion[] =>
    interpret(saved, added).map((exclusion) => ({ ...exclusion, reason: redact(reason) }));
  // Checked like typed ones, so that a password pasted into the file does not spread to the inventory.
  const readAddition = ({ item, reason = '', role, credential, ...rest }: (typeof additions)[number]): Addition => {
    const kind = rest.kind ?? (looksLikeUrl(item) ? 'url' : 'path');
    const safe =
      kind === 'url'
        ? parseUrlAddition(item).item
        : kind === 'credential'
          ? parseCredentialName(item)
          : (kind === 'origin' && remoteOrigin(item)?.text) || item;
    return {
      kind,
      item: safe,
      reason: redact(reason),
      ...(role && { role }),
      ...(credential && { credential: parseCredentialName(credential) }),
    };
  };
  const added = additions.map(readAddition);
  const lists = { exclusions: exclusions.flatMap(readExclusion), additions: added };
  return { target, decisions: addNotes({ ...settings, ...lists, gaps, dispatch }) };
}

/** Keeps the comments of the `old` text, and all of it when it says the same. */
export function formatDecisions({ target, decisions }: SavedDecisions, old = '{}'): string {
  const oldData = parseJson(old);
  const { exclusions, additions, gaps, dispatch, ...settings } = decisions;
  const file: z.input<typeof decisionsFile> = {
    $schema: textAt(oldData, '$schema'),
    formatVersion: FORMAT_VERSION,
    target,
    ...settings,
    exclusions,
    additions,
    gaps,
    dispatch,
  };
  const fresh = `${JSON.stringify(file, null, 2)}\n`;
  return isDeepStrictEqual(JSON.parse(fresh), JSON.parse(JSON.stringify(oldData))) ? old : withCommentsOf(old, fresh);
}

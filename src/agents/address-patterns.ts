// A sandbox does not see a fetch that the model's provider or a proxy makes, so agents also refuse calls by address.
// Each pattern is matched against an argument written as a JSON string, and means the same in RE2 and in JavaScript.
// Gemini CLI skips a rule in which a group is repeated, even by `?`, so an optional one is written `(?:x|)`.
import { unique } from '../text/lists.ts';
import type { Restriction } from './restriction.ts';

export const REFUSAL = 'The user has put this off-limits. Carry on without it.';

function inAnyCase(host: string): string {
  return host
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/[a-z]/gi, (it) => `[${it.toLowerCase()}${it.toUpperCase()}]`);
}

function addressesOf(restriction: Restriction): string[] {
  if (restriction.kind === 'port')
    return [String.raw`(?:${inAnyCase('localhost')}|127\.0\.0\.1|0\.0\.0\.0|\[::1\]):${restriction.port}\b`];
  if (restriction.kind !== 'host') return [];
  const host = inAnyCase(restriction.host);
  if (restriction.port !== undefined) return [String.raw`(?://|[@ '"=])${host}:${restriction.port}\b`];
  // Only where it is an address: a search for the name is harmless.
  return [String.raw`(?://|@|(?:-h|--host)[ =]|\b(?:curl|wget|ssh|nc) (?:[^;|&"]* |))${host}\.?[^\w.-]`];
}

/** For an argument that holds a closed address, from its opening quote. */
export function addressPatterns(restrictions: Restriction[]): string[] {
  return unique(restrictions.flatMap(addressesOf)).map((address) => String.raw`"[^\x00]*${address}`);
}

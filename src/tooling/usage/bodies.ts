import type { Guard } from '../../file-index/guard.ts';
import { attempt } from '../../system/files.ts';
import { cached } from '../../text/cached.ts';
import { decodeText } from '../../text/decode.ts';
import type { CatalogEntry } from '../catalog/artifact.ts';

const MOST_BYTES = 256 * 1024;

/** A skill's, command's or agent's Markdown, or the text of the scripts that a hook runs. */
export type BodyOf = (entry: CatalogEntry) => string;

/** Empty for a file that is absent or may not be read. The guard keeps the reason for the latter. */
export function textIn(guard: Guard, path: string): string {
  return attempt(() => decodeText(guard.head(path, MOST_BYTES))) ?? '';
}

/** Each body is read once. */
export function bodyReader(guard: Guard): BodyOf {
  const bodies = new Map<CatalogEntry, string>();
  return (entry) => {
    if (entry.kind === 'mcp-server') return '';
    const { scripts, file } = entry.inner;
    return cached(bodies, entry, () => (scripts ?? [file]).map((path) => textIn(guard, path)).join('\n'));
  };
}

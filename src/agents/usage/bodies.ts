import { join, resolve } from 'node:path';
import type { Guard } from '../../file-index/guard.ts';
import { attempt } from '../../system/files.ts';
import { decodeText } from '../../text/decode.ts';
import type { CatalogEntry } from '../catalog/artifact.ts';

const MOST_BYTES = 256 * 1024;
const SCRIPT = /\.(sh|bash|zsh|[cm]?[jt]s|py|rb|ps1)$|\/hooks\/[\w-]+$/;

/** A skill's, command's or agent's Markdown, or the text of the scripts that a hook runs. */
export type BodyOf = (entry: CatalogEntry) => string;

/** Empty for a file that is absent or may not be read. The guard keeps the reason for the latter. */
export function textIn(guard: Guard, path: string): string {
  return attempt(() => decodeText(guard.head(path, MOST_BYTES))) ?? '';
}

/** Each body is read once. */
export function bodyReader(guard: Guard, home: string): BodyOf {
  const { project } = guard;
  const textOf = (path: string): string => textIn(guard, path);
  const scriptsOf = ({ inner: { runs = '', file } }: CatalogEntry): string[] => {
    const folders: Record<string, string> = {
      CLAUDE_PROJECT_DIR: project,
      CLAUDE_PLUGIN_ROOT: join(file, '../..'),
      HOME: home,
    };
    const scripts = runs
      .replace(/["']/g, '')
      .split(/[\s;&|]+/)
      .filter((word) => SCRIPT.test(word));
    const expanded = (word: string): string =>
      word
        .replace(/^~(?=\/)/, '$HOME')
        .replace(/\$\{?(\w+)(?::-[^}]*)?\}?/g, (whole, name: string) => folders[name] ?? whole);
    return scripts.map((word) => resolve(project, expanded(word)));
  };
  const bodies = new Map<CatalogEntry, string>();
  return (entry) => {
    if (entry.kind === 'mcp-server') return '';
    const body =
      bodies.get(entry) ?? (entry.kind === 'hook' ? scriptsOf(entry) : [entry.inner.file]).map(textOf).join('\n');
    bodies.set(entry, body);
    return body;
  };
}

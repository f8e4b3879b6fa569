import { join, resolve } from 'node:path';
import { attempt } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { decodeText } from '../../text/decode.ts';
import type { CatalogEntry } from '../artifacts/artifact.ts';

const MOST_BYTES = 256 * 1024;
const SCRIPT = /\.(sh|bash|zsh|[cm]?[jt]s|py|rb|ps1)$|\/hooks\/[\w-]+$/;

/** Reads a skill's, command's or agent's Markdown, or the scripts that a hook runs. Each is read once. */
export function bodyReader(
  { files, home }: System,
  project: string,
  isOffLimits: (path: string) => boolean,
): (entry: CatalogEntry) => string {
  const textOf = (path: string): string => {
    const real = files.realPath(path);
    if (!real || isOffLimits(path) || isOffLimits(real) || !files.stat(real)?.isFile()) return '';
    return attempt(() => decodeText(files.read(real, MOST_BYTES).bytes)) ?? '';
  };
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

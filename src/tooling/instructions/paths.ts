// The paths that instructions name, and that are nowhere to be found.
import { basename, dirname, extname, join, sep } from 'node:path';
import { attempt } from '../../system/files.ts';
import { unique } from '../../text/lists.ts';
import type { Claim } from './claims.ts';
import type { ProjectFiles } from './project-files.ts';
import type { InstructionFile } from './sources.ts';

export interface MissingPath {
  written: string;
  /** Every place that it may mean. */
  places: string[];
  /** Without this, it is a path only if git once had it. */
  isSurelyPath: boolean;
}

const PLAIN_PATH = /^[\p{L}\p{N}_.][\p{L}\p{N}_./-]*$/u;
export const PLACEHOLDER =
  /\.\.\.|(^|[/_.:-])(foo|bar|baz|x{1,4}|xyz|my|your|some|name|example|path\/to)([/_.:-]|$)|(^|\/)(My|Your|Foo|Some)[A-Z]|Name\b|(NAME|TYPE|ID|VERSION|SLUG)\b|XX|YYYY|NNN/;
const MADE_LATER =
  /(^|\/)(node_modules|dist|build|out|target|bin|obj|coverage|vendor|te?mp|logs?|_*generated_*|\.(git|next|venv|cache|env[^/]*))(\/|$)|\.local\b|\.log$/;
const RUNS_FILE = /^(?:(?:node|tsx|python3?|ruby|bash|sh|source) (?=\S+\/\S+\.\w+)|(?=\.\/\S+\/))(\S+)/;
const HAS_EXTENSION = /[^/.]\.[a-z][a-z\d]{0,5}$/;

function writtenPath({ form, text }: Claim): string | undefined {
  if (form === 'link') return attempt(() => decodeURI(text));
  if (form === 'import') return text.replace(/[.,;:!?)]+$/, '');
  return RUNS_FILE.exec(text)?.[1] ?? (form === 'code' ? text.replace(/(:\d+(-\d+)?|#L\d+)$/, '') : undefined);
}

export function missingPath(files: ProjectFiles, source: InstructionFile, claim: Claim): MissingPath | undefined {
  const written = writtenPath(claim);
  if (!written || !PLAIN_PATH.test(written) || MADE_LATER.test(written)) return undefined;
  const path = written.replace(/^\.\/|\/$/g, '');
  const beside = [dirname(source.file), dirname(files.finder.real(source.file))];
  const placesIn = (bases: string[]): string[] => unique(bases.map((base) => join(base, path)));
  if (claim.form === 'import') {
    // A package or a team is written in the same way.
    const isFile =
      /\.(mdc?|txt|json|ya?ml|toml)$/.test(path) ||
      (path.includes('/') && (written[0] === '.' || HAS_EXTENSION.test(path)));
    const places = placesIn(source.importsBeside ? beside : [...beside, ...files.upward(source.folder)]);
    const isBroken =
      isFile &&
      places.every((it) => files.lacks(it)) &&
      (source.importsBeside || files.named(basename(path)).length === 0);
    return isBroken ? { written, places, isSurelyPath: true } : undefined;
  }
  if (PLACEHOLDER.test(written) || !(written.includes('/') || HAS_EXTENSION.test(path))) return undefined;
  const bases = unique([...beside, ...files.upward(source.folder)]);
  const places = placesIn(bases);
  if (!places.every((it) => files.lacks(it))) return undefined;
  // People leave out the first folders, and an import leaves out the extension or names the compiled one.
  const tail = `${sep}${join(path.replace(/^(\.\.\/)+/, ''))}`;
  const isThere = (end: string): boolean => files.named(basename(end)).some((it) => it.endsWith(end));
  const stem = tail.replace(/\.jsx?$/, '');
  if (isThere(tail) || ['.ts', '.tsx', '.js', '.jsx', '.py', '.rb'].some((it) => isThere(stem + it))) return undefined;
  const [first = '', ...rest] = path.split('/');
  const isRooted =
    first[0] !== '.' && rest.length > 0 && bases.some((base) => files.finder.isFolder(join(base, first)));
  const isFile = HAS_EXTENSION.test(path);
  const isSurelyPath =
    claim.form === 'link' ? isFile && extname(path) !== '.html' : isRooted && (isFile || written.endsWith('/'));
  return { written, places, isSurelyPath };
}

import { basename, join, posix } from 'node:path';
import type { Adapter } from '../../agents/adapter.ts';
import { isInside } from '../../file-index/guard.ts';
import { present } from '../../text/lists.ts';
import type { ArtifactOrigin } from '../catalog/entry.ts';
import type { ToolingFinding } from '../catalog/finding.ts';
import { importsIn, withImports } from './instructions.ts';

export interface Reader {
  adapter: Adapter;
  /** The absolute paths of the project's instruction files that it reads. */
  start: string[];
  /** Those, with its rules and the user's own instructions. */
  files: string[];
}

/** The first that exists speaks for the project. What the others add may well be meant for one agent. */
const MAIN_FILES = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md', '.github/copilot-instructions.md'];
/** Files that are generated from one source differ in a few lines. */
const SHARE_OF_A_COPY = 0.8;
const MOST_LINES_OF_A_POINTER = 5;

const linesOf = (text: string): string[] =>
  present(text.split(/[\r\n]/).map((line) => line.trim())).filter((line) => !line.startsWith('#'));

function mendFor({ finder }: ArtifactOrigin, { adapter: { loads }, start }: Reader, main: string): string {
  const usual = loads?.instructions.flat() ?? [];
  const [own] = start.map((file) => finder.shown(file));
  const file = own ?? (usual.includes('AGENTS.md') && !loads?.followsImports ? 'AGENTS.md' : (usual[0] ?? ''));
  const way = posix.relative(posix.dirname(file), main);
  if (loads?.followsImports) return own ? `Add the line @${way} to ${file}.` : `Create ${file} with the line @${way}.`;
  return own ? `Merge ${file} into ${main}, and make it a link to ${way}.` : `Make ${file} a link to ${way}.`;
}

/** One finding for each agent that does not get the project's main instructions, in any way. */
export function unreadInstructions(origin: ArtifactOrigin, readers: Reader[]): ToolingFinding[] {
  const { finder, root } = origin;
  const textOf = (file: string): string => finder.text(file).content;
  const path = MAIN_FILES.find((it) => finder.has(join(root, it)) && linesOf(textOf(join(root, it))).length > 0);
  if (!path) return [];
  const main = join(root, path);
  const lines = linesOf(textOf(main));
  const misses = ({ adapter, files }: Reader): boolean => {
    const read = adapter.loads?.followsImports ? files.flatMap((file) => withImports(origin, file)) : files;
    const told = new Set(read.flatMap((file) => linesOf(textOf(file))));
    if (lines.filter((line) => told.has(line)).length >= lines.length * SHARE_OF_A_COPY) return false;
    // An agent that is sent to the file in words may well go there.
    if ([...told].some((line) => line.includes(basename(main)))) return false;
    if (read.some((file) => importsIn(file, textOf(file)).some((it) => isInside(it, root) && finder.hides(it))))
      return false;
    const isPointer = lines.length <= MOST_LINES_OF_A_POINTER;
    return !(isPointer && read.some((file) => textOf(main).includes(finder.shown(file))));
  };
  return readers.filter(misses).map((reader) => ({
    kind: 'unread-instructions',
    path,
    line: 1,
    message: `${reader.adapter.name} does not load ${path}.`,
    mend: mendFor(origin, reader, path),
    fails: false,
  }));
}

import { basename, join } from 'node:path';
import { Guard, isInside } from '../../file-index/guard.ts';
import { causeOf, UserError } from '../../system/errors.ts';
import { attempt } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { diffOf } from '../../text/diff.ts';
import { decodeExactly, encodeExactly } from '../../text/exact-text.ts';
import { present } from '../../text/lists.ts';
import { importsIn } from '../across-agents/instructions.ts';
import type { Catalog } from '../catalog/artifact.ts';
import type { Discrepancy } from './discrepancy.ts';
import { mend } from './mend.ts';
import { withOtherAgents } from './other-agents.ts';
import {
  AGENTS_MD_PATHS,
  CLAUDE_MD_PATHS,
  type ClaudeMd,
  type ClaudeMdPath,
  LIST_PATHS,
  readClaudeMd,
  refuseIfOffLimits,
} from './target.ts';
import { personalPaths, type Toolset, toolsetOf } from './toolset.ts';
import { withHiddenTools } from './unseen.ts';

export interface SyncStatus {
  project: string;
  /** Relative to the project. */
  path: ClaudeMdPath;
  tools: Toolset;
  inSync: boolean;
  discrepancies: Discrepancy[];
  /** Unified diff lines, each starting with ' ', '+', '-' or '@@'. Not yet made safe to show. */
  diff: string[];
  /** What the user should know before agreeing. */
  cautions: string[];
  /** The file as it was checked. */
  file: ClaudeMd;
  /** What it should hold. Undefined when it is in step. */
  mended?: Buffer;
}

function readable(bytes: Buffer): string {
  return decodeExactly(bytes).text.replace(/\r\n?/g, '\n');
}

/** The one that has the section, else an AGENTS.md that stands alone or is imported, else a CLAUDE.md. */
function chooseFile(guard: Guard): ClaudeMd {
  const textOf = ({ bytes }: ClaudeMd): string => (bytes && attempt(() => readable(bytes))) ?? '';
  const hasSection = (file: ClaudeMd): boolean => /^[^a-z\n]*available tools/im.test(textOf(file));
  const at = (path: string): string => join(guard.project, path);
  const existing = (paths: readonly ClaudeMdPath[]): ClaudeMd[] =>
    paths.flatMap((path) => (guard.hides(at(path)) ? [] : readClaudeMd(guard, path))).filter(({ bytes }) => bytes);
  refuseIfOffLimits(guard);
  const usual = readClaudeMd(guard, CLAUDE_MD_PATHS[0]);
  if (hasSection(usual)) return usual;
  const own = existing(CLAUDE_MD_PATHS);
  const listing = own.find(hasSection);
  if (listing) return listing;
  const imported = own.flatMap((file) => importsIn(at(file.path), textOf(file)));
  const isRead = (path: string): boolean => own.length === 0 || imported.includes(at(path));
  // A file that Claude Code does not read is no reason to fail.
  const shared = AGENTS_MD_PATHS.flatMap((path) =>
    isRead(path) ? existing([path]) : (attempt(() => existing([path])) ?? []),
  );
  const listed = shared.find((file) => hasSection(file) && (isRead(file.path) || /AVAILABLE TOOLS/.test(textOf(file))));
  return listed ?? shared.find(({ path }) => isRead(path)) ?? own[0] ?? usual;
}

/** Compares the list in CLAUDE.md or AGENTS.md with the project's own tools. Writes nothing. */
export async function checkSync({ files }: System, found: Catalog): Promise<SyncStatus> {
  const { project } = found;
  const guard = new Guard(files, project, found.isOffLimits);
  const file = chooseFile(guard);
  const { path, bytes } = file;
  const isShared = path.endsWith('AGENTS.md');
  const isAbsent = (it: string): boolean => found.notCheckedOut.some((gone) => isInside(join(project, it), gone));
  const absent = (bytes ? (isShared ? CLAUDE_MD_PATHS : []) : LIST_PATHS).find(isAbsent);
  if (absent)
    throw new UserError(
      `${basename(absent)} may be tracked by git, but is not checked out. Widen the checkout, then sync.`,
    );
  const catalog = isShared ? withOtherAgents(files, found) : found;
  const { ignored, isCertain, lacksRules } = await personalPaths(catalog, path);
  const tools = toolsetOf(catalog, ignored);
  const checked = { project, path, file, tools };
  try {
    const start = bytes ?? Buffer.alloc(0);
    const { mark, text, encoding } = decodeExactly(start);
    const asSeen = mend(text, tools, encoding === 'latin1');
    const known = withHiddenTools(tools, catalog, asSeen.discrepancies, isCertain);
    const { discrepancies, text: after } = known === tools ? asSeen : mend(text, known, encoding === 'latin1');
    if (discrepancies.length === 0) return { ...checked, inSync: true, discrepancies, diff: [], cautions: [] };
    const mended = encodeExactly(mark + after, encoding);
    const cautions = present([
      lacksRules && "Some of git's ignore rules are off-limits, so a tool that git ignores may count as shared.",
      !isCertain && 'git did not say which files it tracks, so whatever an ignore rule matches counts as not shared.',
      file.leavesProject && `${path} leads out of this project, to ${file.realPath}. That file would change.`,
    ]);
    const diff = diffOf(bytes ? readable(bytes) : '', readable(mended));
    return { ...checked, inSync: false, discrepancies, diff, cautions, mended };
  } catch (error) {
    throw new UserError(`Cannot sync ${join(project, path)}: ${causeOf(error)}. Mend that by hand, then try again.`);
  }
}

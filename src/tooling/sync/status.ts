import { join } from 'node:path';
import { Guard, isInside } from '../../file-index/guard.ts';
import { causeOf, UserError } from '../../system/errors.ts';
import { attempt } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { diffOf } from '../../text/diff.ts';
import { decodeExactly, encodeExactly } from '../../text/exact-text.ts';
import { present } from '../../text/lists.ts';
import type { Catalog } from '../catalog/artifact.ts';
import type { Discrepancy } from './discrepancy.ts';
import { mend } from './mend.ts';
import { CLAUDE_MD_PATHS, type ClaudeMd, type ClaudeMdPath, readClaudeMd, refuseIfOffLimits } from './target.ts';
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

const AGENTS_MD_PATHS = ['AGENTS.md', '.claude/AGENTS.md'];

function readable(bytes: Buffer): string {
  return decodeExactly(bytes).text.replace(/\r\n?/g, '\n');
}

/** The one that has the section, else the one that exists, else the usual one. */
function chooseFile(guard: Guard): ClaudeMd {
  const hasSection = ({ bytes }: ClaudeMd): boolean =>
    bytes !== undefined && /^[^a-z\n]*available tools/im.test(attempt(() => readable(bytes)) ?? '');
  refuseIfOffLimits(guard);
  const usual = readClaudeMd(guard, CLAUDE_MD_PATHS[0]);
  if (hasSection(usual) || guard.hides(join(guard.project, CLAUDE_MD_PATHS[1]))) return usual;
  const other = readClaudeMd(guard, CLAUDE_MD_PATHS[1]);
  return hasSection(other) || (other.bytes && !usual.bytes) ? other : usual;
}

/** Compares CLAUDE.md with the project's own tools. Writes nothing. */
export async function checkSync({ files }: System, catalog: Catalog): Promise<SyncStatus> {
  const { project } = catalog;
  const guard = new Guard(files, project, catalog.isOffLimits);
  const file = chooseFile(guard);
  const { path, bytes } = file;
  if (!bytes && CLAUDE_MD_PATHS.some((it) => catalog.notCheckedOut.some((gone) => isInside(join(project, it), gone))))
    throw new UserError('CLAUDE.md may be tracked by git, but is not checked out. Widen the checkout, then sync.');
  const imports = bytes
    ? []
    : AGENTS_MD_PATHS.filter((name) => files.stat(join(project, name))?.isFile() && !guard.hides(join(project, name)));
  const { ignored, isCertain, lacksRules } = await personalPaths(catalog, path);
  const tools = toolsetOf(catalog, ignored);
  const checked = { project, path, file, tools };
  try {
    const start = bytes ?? Buffer.from(imports.map((name) => `@${name}\n`).join(''));
    const { mark, text, encoding } = decodeExactly(start);
    const asSeen = mend(text, tools, encoding === 'latin1');
    const known = withHiddenTools(tools, catalog, asSeen.discrepancies, isCertain);
    const { discrepancies, text: after } = known === tools ? asSeen : mend(text, known, encoding === 'latin1');
    if (discrepancies.length === 0) return { ...checked, inSync: true, discrepancies, diff: [], cautions: [] };
    const mended = encodeExactly(mark + after, encoding);
    const cautions = present([
      ...imports.map(
        (name) => `A new CLAUDE.md stops Claude Code from reading ${name} by itself, so it starts with @${name}.`,
      ),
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

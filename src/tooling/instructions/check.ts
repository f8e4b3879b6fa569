import { relative, sep } from 'node:path';
import { isInside } from '../../file-index/guard.ts';
import { notCheckedOut } from '../../file-index/not-checked-out.ts';
import type { System } from '../../system/system.ts';
import { compareText, unique, uniqueBy } from '../../text/lists.ts';
import type { Catalog } from '../catalog/artifact.ts';
import type { ToolingFinding } from '../catalog/finding.ts';
import { ignoredByGit } from '../catalog/git-ignored.ts';
import { type Claim, claimsIn } from './claims.ts';
import { CommandCheck } from './commands.ts';
import { type MissingPath, missingPath } from './paths.ts';
import { ProjectFiles } from './project-files.ts';
import { formerPaths } from './renames.ts';
import { instructionFiles } from './sources.ts';

type Suspect = MissingPath & Claim & { path: string };

/** Leaves out what git ignores, as a build or each teammate makes it. */
async function withoutIgnored(
  system: System,
  files: ProjectFiles,
  catalog: Catalog,
  suspects: Suspect[],
): Promise<Suspect[]> {
  // A rule for a folder matches only what lies in it.
  const probesOf = ({ places }: Suspect): string[] =>
    places.flatMap((it) =>
      isInside(it, files.root) && it !== files.root ? [files.finder.shown(it), `${files.finder.shown(it)}/-`] : [],
    );
  const { ignored } = await ignoredByGit(
    system,
    files.finder,
    files.root,
    catalog.isOffLimits,
  )(suspects.flatMap(probesOf));
  return suspects.filter((it) => !probesOf(it).some((probe) => ignored.has(probe)));
}

/** What the project's instructions, rules and skills say of it that is not so. */
export async function checkInstructions(
  system: System,
  catalog: Catalog,
  readsHistory: boolean,
): Promise<ToolingFinding[]> {
  const files = new ProjectFiles(system, catalog);
  const sources = instructionFiles(catalog, files);
  // In a sparse checkout, nothing can be said to be gone.
  if (sources.length === 0 || (await notCheckedOut(system, files.root, catalog.isOffLimits)).length > 0) return [];
  const commands = new CommandCheck(files);
  const findings: ToolingFinding[] = [];
  const missing: Suspect[] = [];
  for (const source of sources) {
    const path = files.finder.shown(source.file);
    const { content } = files.finder.text(source.file);
    const claims = claimsIn(content);
    // A text that was written for any project has paths that were never this one's.
    const isGeneric = /\byour project\b/i.test(content);
    for (const fault of commands.faultsIn(claims, source.folder)) findings.push({ ...fault, path, fails: true });
    for (const claim of claims) {
      const found = missingPath(files, source, claim);
      const isSurelyPath = found?.isSurelyPath === true && (!isGeneric || claim.form === 'import');
      if (found) missing.push({ ...claim, ...found, path, isSurelyPath });
    }
  }
  const suspects = await withoutIgnored(system, files, catalog, missing);
  const asked = suspects
    .toSorted((a, b) => Number(b.isSurelyPath) - Number(a.isSurelyPath))
    .flatMap(({ places }) => places);
  const former = await formerPaths(system, files, readsHistory ? unique(asked) : [], catalog.isOffLimits);
  for (const { path, line, form, written, places, isSurelyPath } of suspects) {
    const was = places.find((it) => former.has(it));
    if (!isSurelyPath && !was) continue;
    const moved = was && former.get(was);
    const isImport = form === 'import';
    const name = moved && relative(was.slice(0, -written.replace(/^\.\/|\/$/g, '').length), moved).replaceAll(sep, '/');
    findings.push({
      kind: isImport ? 'broken-import' : 'missing-path',
      path,
      line,
      message: isImport ? `The import @${written} leads nowhere.` : `${written} does not exist.`,
      mend: moved
        ? `It was renamed to ${written.includes('../') ? files.finder.shown(moved) : name}: name that.`
        : 'Correct the path, or remove it.',
      fails: true,
    });
  }
  return uniqueBy(findings, ({ path, line, message }) => `${path}:${line}:${message}`).sort(
    (a, b) => compareText(a.path, b.path) || (a.line ?? 0) - (b.line ?? 0),
  );
}

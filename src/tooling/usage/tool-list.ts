import { relative } from 'node:path';
import { UserError } from '../../system/errors.ts';
import type { System } from '../../system/system.ts';
import { forwardSlashes } from '../../target/target.ts';
import { type CatalogEntry, UNIVERSAL } from '../catalog/artifact.ts';
import { readCatalog, withNotCheckedOut } from '../catalog/catalog.ts';
import { checkSync } from '../sync/status.ts';
import type { UsageAnalysis } from './analysis.ts';
import type { SkillRemedy } from './gaps/usage-gap.ts';
import { skillFile } from './settings-edits.ts';

export const LIST_FILE = /^(\.claude\/)?(CLAUDE|AGENTS)\.md$/;

function entryFor(skill: SkillRemedy): CatalogEntry {
  const { name, description } = skill;
  const inner = { agent: 'claude-code', isInstalled: true, callNames: [name] };
  // Only what the tool list reads of an entry.
  const { path } = skillFile(skill);
  return { kind: 'skill', scope: 'project', name, description, path, group: UNIVERSAL, inner } as CatalogEntry;
}

/** The tool list as it must be once these skills exist, or why it is left to `sync`. */
export async function toolListWith(
  system: System,
  { project, isOffLimits }: UsageAnalysis,
  skills: SkillRemedy[],
): Promise<{ file?: { path: string; before?: Buffer; after: Buffer }; notes: string[] }> {
  if (skills.length === 0) return { notes: [] };
  const installed = readCatalog(system, project, { withUser: false, onlyInstalled: true, isOffLimits });
  const catalog = await withNotCheckedOut(system, installed);
  try {
    const entries = [...catalog.entries, ...skills.map(entryFor)];
    const { file, mended, cautions } = await checkSync(system, { ...catalog, entries });
    if (!mended) return { notes: [] };
    const path = forwardSlashes(relative(system.files.realPath(project) ?? project, file.realPath));
    if (LIST_FILE.test(path)) return { file: { path, before: file.bytes, after: mended }, notes: cautions };
    return { notes: [`${file.path} is a link, so its tool list is left alone. Run discover sync afterwards.`] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { notes: [`The tool list is left alone. ${error.message}`] };
  }
}

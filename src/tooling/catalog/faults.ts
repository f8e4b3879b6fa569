// Which of the catalog's warnings mean that the project's own tooling cannot work.
import { dirname, relative, sep } from 'node:path';
import { isInside } from '../../file-index/guard.ts';
import type { Catalog, CatalogEntry } from './artifact.ts';
import type { ToolingFinding } from './finding.ts';

/** A warning may start with its line. Its first sentence says what is wrong, and the rest how to mend it. */
const WARNING = /^(?:Line (\d+): )?(.*?\.(?= [A-Z])|.*) ?(.*)$/s;

/** Any project may have a folder called `skills` or `hooks`, so outside a plugin those are not held to the rules. */
export const isProjectsOwn = ({ scope, category, plugin, inner }: CatalogEntry): boolean =>
  scope === 'project' && (category === 'B' || plugin !== undefined || inner.isInstalled);

function findingsFrom({ kind, path, inner }: CatalogEntry, warnings: string[]): ToolingFinding[] {
  const findings: ToolingFinding[] = [];
  for (const warning of warnings) {
    const [, stated, message = '', mend = ''] = WARNING.exec(warning) ?? [];
    const previous = findings.at(-1);
    const line = Number(stated ?? / at line (\d+)/.exec(message)?.[1] ?? inner.line ?? 1);
    // One with no mend tells what follows from the one before.
    if (!mend && previous) previous.mend += ` ${message}`;
    else findings.push({ kind: `broken-${kind}`, path, line, message, mend, fails: true });
  }
  return findings;
}

export async function faultsIn({ project, entries, ignoredAmong }: Catalog): Promise<ToolingFinding[]> {
  const own = entries.filter(isProjectsOwn);
  const inProject = (path: string): string => relative(project, path).replaceAll(sep, '/');
  const missing = own
    .flatMap(({ inner }) => [...(inner.missingScripts?.keys() ?? [])])
    .filter((path) => isInside(path, project));
  // What git ignores is built or set up by each teammate.
  const ignored = missing.length > 0 ? (await ignoredAmong(missing.map(inProject))).ignored : new Set();
  const isPartOfSkill = ({ inner: { file } }: CatalogEntry): boolean =>
    own.some(
      ({ kind, inner }) =>
        kind === 'skill' && inner.file.endsWith('SKILL.md') && isInside(dirname(dirname(file)), dirname(inner.file)),
    );
  return own.flatMap((entry) => {
    const { isBroken, isUndescribed, missingScripts = new Map<string, string>() } = entry.inner;
    if (!isBroken && missingScripts.size === 0 && (!isUndescribed || isPartOfSkill(entry))) return [];
    const excused = [...missingScripts].flatMap(([path, warning]) => (ignored.has(inProject(path)) ? warning : []));
    return findingsFrom(
      entry,
      entry.warnings.filter((warning) => !excused.includes(warning)),
    );
  });
}

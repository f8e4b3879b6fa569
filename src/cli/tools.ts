import type { Artifact, ArtifactKind, Catalog, Category } from '../agents/catalog/artifact.ts';
import { readCatalog } from '../agents/catalog/catalog.ts';
import { checkSync } from '../agents/sync/status.ts';
import { toolsSummary, toolsTable, unreadNotices } from '../reports/agents/tools.ts';
import { UserError } from '../system/errors.ts';
import { asJson } from '../text/json.ts';
import { counted } from '../text/wording.ts';
import { asLines, type Context, EXIT, notify } from './context.ts';
import { projectFolder } from './typed-paths.ts';

export interface ToolsFlags {
  project?: string;
  json?: boolean;
  kind?: ArtifactKind[];
  category?: Category | 'both';
  user: boolean;
}

// A few differences are ordinary between two syncs, and are not worth a nudge.
const MOST_QUIET_DISCREPANCIES = 3;

async function syncVerdict({ system }: Context, catalog: Catalog): Promise<string> {
  try {
    const { path, inSync, discrepancies } = await checkSync(system, catalog);
    if (inSync) return `${path} is in step.`;
    const nudge = discrepancies.length > MOST_QUIET_DISCREPANCIES ? ' Run discover sync to mend it.' : '';
    return `${path} is out of step: ${counted(discrepancies.length, 'discrepancy', 'discrepancies')}.${nudge}`;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

/** `discover tools` */
export async function tools(context: Context, flags: ToolsFlags): Promise<number> {
  const project = projectFolder(context, flags.project);
  const read = (): Catalog => readCatalog(context.system, project, { withUser: flags.user });
  const catalog = context.interruptibly?.(read) ?? read();
  const categories = flags.category === 'both' ? ['A', 'B'] : flags.category && [flags.category];
  const artifacts = catalog.entries
    .filter(({ kind, category }) => (flags.kind?.includes(kind) ?? true) && (categories?.includes(category) ?? true))
    .map(({ inner: _, ...artifact }): Artifact => artifact);
  if (flags.json) {
    notify(context, ...unreadNotices(catalog.unknown));
    context.stdout(asJson({ formatVersion: 1, artifacts, unknown: catalog.unknown }));
    return EXIT.done;
  }
  const verdict = await syncVerdict(context, catalog);
  if (artifacts.length > 0 && context.terminal) {
    const { browseTools } = await import('../wizard/agents/browser.tsx');
    const ending = await browseTools(context.terminal, context.system.env, { project, artifacts, verdict });
    if (ending === 'interrupted') return EXIT.interrupted;
  } else if (artifacts.length > 0) context.stdout(asLines([...toolsTable(artifacts), '']));
  const isInTable = ({ subject, reason }: Catalog['unknown'][number]): boolean =>
    !context.terminal && artifacts.some(({ path, warnings }) => path === subject && warnings.includes(reason));
  notify(context, ...unreadNotices(catalog.unknown.filter((problem) => !isInTable(problem))));
  const nothing =
    catalog.entries.length > 0
      ? 'No artifact is of that kind or category.'
      : `No agent tooling was found for ${project}. To look at another folder, give --project.`;
  context.stdout(asLines([artifacts.length > 0 ? toolsSummary(artifacts) : nothing, verdict]));
  return EXIT.done;
}

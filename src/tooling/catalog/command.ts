import type { Caller } from '../../command/caller.ts';
import type { AgentView } from '../across-agents/agent-view.ts';
import { acrossAgents } from '../across-agents/views.ts';
import { checkInstructions } from '../instructions/check.ts';
import { limitedProject } from '../limits.ts';
import type { ToolsOptions } from '../options.ts';
import type { Artifact, Catalog, CatalogEntry } from './artifact.ts';
import { readCatalog, withNotCheckedOut } from './catalog.ts';
import { faultsIn } from './faults.ts';
import type { ToolingFinding } from './finding.ts';
import { unreadNotices } from './report.ts';
import { sharedSecrets } from './shared-secrets.ts';

export interface ToolsResult {
  formatVersion: 1;
  artifacts: Artifact[];
  agents: AgentView[];
  findings: ToolingFinding[];
  unknown: Catalog['unknown'];
}

interface Listing {
  catalog: Catalog;
  /** Those that the options pick. */
  artifacts: Artifact[];
  agents: AgentView[];
  findings: ToolingFinding[];
}

/** Everything that has a say in `tools --check`. `picked` are the entries that the options pick. */
async function findingsOf(
  caller: Caller,
  catalog: Catalog,
  picked: CatalogEntry[],
  readsHistory: boolean,
): Promise<ToolingFinding[]> {
  const found = await Promise.all([
    // One line for each source.
    faultsIn({ ...catalog, entries: picked }),
    sharedSecrets(caller.system, { ...catalog, entries: picked }),
    checkInstructions(caller.system, { ...catalog, entries: picked }, readsHistory),
  ]);
  return found.flat();
}

export async function listTools(caller: Caller, options: ToolsOptions): Promise<Listing> {
  const { project, isOffLimits, readsHistory } = limitedProject(caller, options);
  const read = (): Catalog => readCatalog(caller.system, project, { withUser: options.user, isOffLimits });
  const catalog = await withNotCheckedOut(caller.system, caller.interruptibly?.(read) ?? read());
  if (catalog.hidden.length > 0) caller.notify('What is off-limits was not searched.');
  const categories = options.category === 'both' ? ['A', 'B'] : options.category && [options.category];
  const picked = catalog.entries.filter(
    ({ kind, category }) => (options.kind?.includes(kind) ?? true) && (categories?.includes(category) ?? true),
  );
  const across = acrossAgents(caller.system, catalog, options.user);
  const isPicked = ({ kind }: ToolingFinding): boolean =>
    (options.kind?.includes(kind === 'drifted-copy' ? 'skill' : 'instructions') ?? true) &&
    (categories?.includes('B') ?? true);
  return {
    catalog,
    agents: across.agents,
    artifacts: picked.map(({ inner: _, ...artifact }) => artifact),
    findings: [...(await findingsOf(caller, catalog, picked, readsHistory)), ...across.findings.filter(isPicked)],
  };
}

export function resultOf(caller: Caller, { catalog: { unknown }, artifacts, agents, findings }: Listing): ToolsResult {
  caller.notify(...unreadNotices(unknown));
  return { formatVersion: 1, artifacts, agents, findings, unknown };
}

export async function tools(caller: Caller, options: ToolsOptions): Promise<ToolsResult> {
  return resultOf(caller, await listTools(caller, options));
}

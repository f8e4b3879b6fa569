import type { System } from '../../system/system.ts';
import { switchOffFor } from '../adapters/claude-code/commands.ts';
import { wouldTrigger } from '../adapters/claude-code/hook-triggers.ts';
import { toolPrefixOf } from '../adapters/claude-code/tool-names.ts';
import type { CatalogEntry } from '../catalog/artifact.ts';
import { estimateTokens } from '../catalog/entry.ts';
import type { Activity } from './activity.ts';
import type { BodyOf } from './bodies.ts';
import { type ChangeLimits, recentlyChanged } from './recent-changes.ts';
import { offeredToolsOf, useOf } from './uses.ts';

export const LEAST_SESSIONS = 15;

const BLOAT_TYPES = ['skill', 'agent', 'mcp-server', 'hook'] as const;

export interface Bloat {
  name: string;
  type: (typeof BLOAT_TYPES)[number];
  confidence: 'low' | 'medium' | 'high';
  scope: CatalogEntry['scope'];
  /** Always null: what was used in the logs that remain is not bloat. */
  lastUse: null;
  /** At every start. */
  tokens: number;
  /** A step that can be taken back. */
  switchOff: string;
}

const GUARDING_HOOK = /secur|block|deny|sensitive|dangerous|protect|credential|secret|guard/i;
const SECURITY_TOOL = /secur|audit|vulnerab/i;
const SECURITY_SERVER = /secur|audit|vulnerab|secret|guard|snyk|semgrep|sonar|trivy|vault|1password/i;
const RELEASE_TOOL = /release|deploy|hotfix|publish|rollback/i;

function isNeverRemoved(entry: CatalogEntry, activity: Activity, bodyOf: BodyOf): boolean {
  const { kind, name, description, plugin = '', inner } = entry;
  const text = `${plugin} ${name} ${description} ${inner.runs ?? ''}`;
  if (activity.branchKinds.size > 0 && RELEASE_TOOL.test(text)) return true;
  if (kind === 'hook') return GUARDING_HOOK.test(`${text} ${bodyOf(entry)}`);
  return (kind === 'mcp-server' ? SECURITY_SERVER : SECURITY_TOOL).test(text);
}

/** The idle entries that nothing which stays depends on, however indirectly. */
function withoutDependencies(idle: CatalogEntry[], active: CatalogEntry[], bodyOf: BodyOf): CatalogEntry[] {
  const removable = new Set(idle);
  const staying = active.filter((entry) => !removable.has(entry));
  for (const keeper of staying) {
    if (removable.size === 0) break;
    const text = `${bodyOf(keeper)} ${keeper.inner.runs ?? ''}`;
    const mentioned = new Set(text.match(/[\p{L}\p{N}_-]+/gu));
    for (const entry of removable) {
      const isNamed = entry.kind !== 'hook' && entry.inner.callNames.some((name) => mentioned.has(name));
      if (!isNamed && !(entry.kind === 'mcp-server' && text.includes(toolPrefixOf(entry).slice(0, -2)))) continue;
      removable.delete(entry);
      staying.push(entry);
    }
  }
  return [...removable];
}

/** What is installed, never used, and safe to switch off. Empty until there are enough sessions to tell. */
export async function findBloat(
  system: System,
  active: CatalogEntry[],
  activity: Activity,
  bodyOf: BodyOf,
  limits: ChangeLimits,
): Promise<Bloat[]> {
  const sessions = activity.sessions.valid;
  if (sessions < LEAST_SESSIONS) return [];
  const typeOf = ({ kind }: CatalogEntry): Bloat['type'] | undefined => BLOAT_TYPES.find((type) => type === kind);
  const isUsed = (entry: CatalogEntry): boolean =>
    entry.kind === 'hook' ? wouldTrigger(entry, activity) : useOf(entry, activity).count > 0;
  const unused = active.filter((entry) => typeOf(entry) && !isUsed(entry) && !isNeverRemoved(entry, activity, bodyOf));
  const recent = await recentlyChanged(system, unused, limits);
  const idle = withoutDependencies(
    unused.filter((entry) => !recent.has(entry)),
    active,
    bodyOf,
  );
  const busyPlugins = new Set(active.filter((entry) => !idle.includes(entry)).map(({ inner }) => inner.pluginId));
  // An idle server costs only its tools' names.
  const toolNames = (server: CatalogEntry): string => offeredToolsOf(server, activity).join(' ');
  const found = idle.map(
    (entry): Bloat => ({
      name: entry.name,
      type: typeOf(entry) ?? 'skill',
      confidence: sessions >= 50 ? 'high' : sessions >= 25 ? 'medium' : 'low',
      scope: entry.scope,
      lastUse: null,
      tokens: entry.kind === 'mcp-server' ? estimateTokens(toolNames(entry)) : entry.tokens,
      switchOff: switchOffFor(entry, !busyPlugins.has(entry.inner.pluginId)),
    }),
  );
  return found.sort((a, b) => b.tokens - a.tokens);
}

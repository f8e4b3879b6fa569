import type { Activity } from '../../agents/activity.ts';
import type { System } from '../../system/system.ts';
import { type CatalogEntry, toolPrefixOf } from '../catalog/artifact.ts';
import { wouldTrigger } from '../catalog/claude-code/hook-triggers.ts';
import { estimateTokens } from '../catalog/entry.ts';
import { type Answers, suggestionId } from './answers.ts';
import type { BodyOf } from './bodies.ts';
import { type ChangeLimits, recentlyChanged } from './recent-changes.ts';
import { type Switch, switchFor } from './settings-edits.ts';
import { offeredToolsOf, type UsesByTool } from './uses.ts';

export const LEAST_SESSIONS = 15;

const BLOAT_TYPES = ['skill', 'command', 'agent', 'mcp-server', 'hook'] as const;

interface Unused {
  name: string;
  type: (typeof BLOAT_TYPES)[number];
}

export interface Bloat extends Unused, Switch {
  id: string;
  confidence: 'low' | 'medium' | 'high';
  scope: CatalogEntry['scope'];
  /** Always null: what was used in the logs that remain is not bloat. */
  lastUse: null;
  /** What switching it off saves at every start. */
  tokens: number;
}

export interface UnusedButKept extends Unused {
  why: string;
}

interface Evidence extends ChangeLimits {
  activity: Activity;
  uses: UsesByTool;
  bodyOf: BodyOf;
  answers: Answers;
  /** The names that the gaps tell the user to rely on. */
  recommended: ReadonlySet<string | undefined>;
}

const GUARDING_HOOK = /secur|block|deny|sensitive|dangerous|protect|credential|secret|guard/i;
const SECURITY_TOOL = /secur|audit|vulnerab/i;
const SECURITY_SERVER = /secur|audit|vulnerab|secret|guard|snyk|semgrep|sonar|trivy|vault|1password/i;
const RELEASE_TOOL = /release|deploy|hotfix|publish|rollback/i;

function exemption(entry: CatalogEntry, { activity, bodyOf, recommended }: Evidence): string | undefined {
  const { kind, name, description, plugin = '', inner } = entry;
  const text = `${plugin} ${name} ${description} ${inner.runs ?? ''}`;
  if (activity.branchKinds.size > 0 && RELEASE_TOOL.test(text))
    return 'It is release tooling, and there are release branches.';
  if (kind === 'hook') return GUARDING_HOOK.test(`${text} ${bodyOf(entry)}`) ? 'It guards against harm.' : undefined;
  const word = (kind === 'mcp-server' ? SECURITY_SERVER : SECURITY_TOOL).test(text);
  if (word) return 'Its name or description speaks of security or audits.';
  return recommended.has(name) ? 'It could close one of the gaps.' : undefined;
}

/** Spares what a tool that stays depends on, however indirectly. */
function spareDependencies(
  idle: Set<CatalogEntry>,
  staying: CatalogEntry[],
  { bodyOf, uses }: Evidence,
): Map<CatalogEntry, string> {
  const needed = new Map<CatalogEntry, string>();
  for (const keeper of staying) {
    if (idle.size === 0) break;
    const text = `${bodyOf(keeper)} ${keeper.inner.runs ?? ''}`;
    const mentioned = new Set(
      text.match(/[\p{L}\p{N}_-]+(?::[\p{L}\p{N}_-]+)*/gu)?.flatMap((it) => [it, ...it.split(':')]),
    );
    for (const entry of idle) {
      const isNamed =
        entry.kind !== 'hook' &&
        entry.inner.callNames.some((name) => mentioned.has(name) && uses.answersTo(entry, name, keeper));
      if (!isNamed && !(entry.kind === 'mcp-server' && text.includes(toolPrefixOf(entry).slice(0, -2)))) continue;
      idle.delete(entry);
      staying.push(entry);
      needed.set(entry, `${uses.labelOf(keeper)} names it, and stays.`);
    }
  }
  return needed;
}

/** What is installed and never used: safe to switch off, or spared. Empty until there are enough sessions to tell. */
export async function findBloat(
  system: System,
  active: CatalogEntry[],
  evidence: Evidence,
): Promise<{ bloat: Bloat[]; spared: UnusedButKept[] }> {
  const { activity, uses, answers } = evidence;
  const sessions = activity.sessions.valid;
  if (sessions < LEAST_SESSIONS) return { bloat: [], spared: [] };
  const named = (entry: CatalogEntry): Unused => ({
    name: uses.labelOf(entry),
    type: BLOAT_TYPES.find((type) => type === entry.kind) ?? 'skill',
  });
  const idOf = (entry: CatalogEntry): string => suggestionId('unused', entry.kind, entry.scope, named(entry).name);
  const isUsed = (entry: CatalogEntry): boolean =>
    entry.kind === 'hook' ? wouldTrigger(entry, activity) : uses.of(entry).count > 0;
  const unused = active.filter((entry) => !isUsed(entry));
  const reasons = new Map(unused.map((entry) => [entry, exemption(entry, evidence)]));
  const judged = unused.filter((entry) => !reasons.get(entry));
  for (const entry of await recentlyChanged(system, judged, evidence))
    reasons.set(entry, 'It changed in the last 30 days.');
  const idle = new Set(judged.filter((entry) => !reasons.get(entry)));
  // A command that nobody types needs nothing, whatever spares it.
  const keepers = active.filter((entry) => !idle.has(entry) && !(entry.kind === 'command' && reasons.has(entry)));
  for (const [entry, why] of spareDependencies(idle, keepers, evidence)) reasons.set(entry, why);
  const stays = (entry: CatalogEntry): boolean => !idle.has(entry) || answers[idOf(entry)] === 'dismissed';
  const busyPlugins = new Set(active.filter(stays).map(({ inner }) => inner.pluginId));
  const bloat = [...idle].map((entry): Bloat => {
    const { staysListed, ...how } = switchFor(entry, !busyPlugins.has(entry.inner.pluginId));
    // An idle server costs only its tools' names.
    const cost = entry.kind === 'mcp-server' ? estimateTokens(offeredToolsOf(entry, activity).join(' ')) : entry.tokens;
    const confidence = sessions >= 50 ? 'high' : sessions >= 25 ? 'medium' : 'low';
    return {
      ...named(entry),
      confidence,
      scope: entry.scope,
      lastUse: null,
      tokens: staysListed ? 0 : cost,
      ...how,
      id: idOf(entry),
    };
  });
  return {
    bloat: bloat.sort((a, b) => b.tokens - a.tokens),
    spared: [...reasons].flatMap(([entry, why]) => (why ? { ...named(entry), why } : [])),
  };
}

import { unique } from '../../../text/lists.ts';
import type { CatalogEntry } from '../../catalog/artifact.ts';
import { SERVER_ADVICE } from './mcp-servers.ts';
import type { StackEvidence, UsageGap } from './usage-gap.ts';

/** A server that is switched off counts too, as its owner knows of it. So does one that only the logs show. */
export function stackGaps(signs: StackEvidence[], entries: CatalogEntry[], usedServers: string[]): UsageGap[] {
  const configured = entries.filter(({ kind }) => kind === 'mcp-server');
  const servers = [...configured.map(({ name, inner }) => `${name} ${inner.runs ?? ''}`), ...usedServers];
  return SERVER_ADVICE.flatMap((advice): UsageGap | [] => {
    const found = signs.filter(({ kind, name }) => advice[kind]?.test(name));
    const [first] = found;
    if (!first || servers.some((server) => advice.servedBy.test(server))) return [];
    return {
      kind: 'stack',
      subject: advice.namesFind ? `${advice.subject} (${first.name})` : advice.subject,
      count: unique(found.map(({ path }) => path)).length,
      evidence: `${first.kind === 'file' ? first.path : `${first.name} in ${first.path}`}, and no MCP server for it`,
      candidate: `Add an MCP server, so that agents can ${advice.benefit}.`,
      snippet: advice.command,
    };
  });
}

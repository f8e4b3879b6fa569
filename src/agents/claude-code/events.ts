import { at, entriesAt, listAt, numberAt, textAt, textsAt } from '../../text/loose-data.ts';
import { type AgentEvent, agentError, type EventReader, jsonLines, sumOf, toolActivity } from '../events.ts';

const tokensOf = (usage: unknown): number =>
  sumOf(usage, 'input_tokens', 'output_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens');

export function claudeCodeEvents(): EventReader {
  // A message comes once for each of its blocks, and the result counts all messages again.
  const messages = new Set<unknown>();
  const counted = { tokens: 0, cost: 0 };
  const upTo = (what: keyof typeof counted, total: number): number => {
    const more = Math.max(0, total - counted[what]);
    counted[what] += more;
    return more;
  };

  function said(message: unknown): AgentEvent {
    const block = listAt(message, 'content').at(-1);
    const isNew = !messages.has(at(message, 'id'));
    messages.add(at(message, 'id'));
    return {
      activity: toolActivity(textAt(block, 'name'), at(block, 'input')) ?? textAt(block, 'text'),
      tokens: isNew ? upTo('tokens', counted.tokens + tokensOf(at(message, 'usage'))) : 0,
    };
  }

  function ended(result: Record<string, unknown>): AgentEvent {
    // Only these count the subagents.
    const ofModels = entriesAt(result, 'modelUsage')
      .map(([, of]) => sumOf(of, 'inputTokens', 'outputTokens', 'cacheReadInputTokens', 'cacheCreationInputTokens'))
      .reduce((sum, tokens) => sum + tokens, 0);
    const words = textAt(result, 'result') ?? textsAt(result, 'errors')[0] ?? textAt(result, 'subtype') ?? '';
    return {
      tokens: upTo('tokens', ofModels || tokensOf(result.usage)),
      cost: upTo('cost', sumOf(result, 'total_cost_usd')),
      error: result.is_error ? agentError(words, numberAt(result, 'api_error_status')) : undefined,
    };
  }

  return jsonLines((event) => {
    if (event.type === 'assistant') return said(event.message);
    if (event.type === 'result') return ended(event);
    if (event.subtype !== 'api_retry') return {};
    const status = numberAt(event, 'error_status');
    const words = status ? `API error ${status}: ${textAt(event, 'error')}` : 'API error: no connection';
    // It may only have to renew its login.
    const isEarly = status === 401 && sumOf(event, 'attempt') < 3;
    return { error: isEarly ? { message: words, kind: 'other' } : agentError(words, status) };
  });
}

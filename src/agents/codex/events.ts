import { at, textAt } from '../../text/loose-data.ts';
import { agentError, type EventReader, jsonLines, sumOf } from '../events.ts';

function activityOf(item: unknown): string | undefined {
  const changed = textAt(item, 'changes', 0, 'path');
  const command = textAt(item, 'command')?.replace(/^\S+ -l?c (['"]?)(.*)\1$/s, '$2');
  // An item of the type `error` is only a warning, and has none of these.
  return changed
    ? `Edit ${changed}`
    : (command ?? textAt(item, 'tool') ?? textAt(item, 'query') ?? textAt(item, 'text'));
}

export const codexEvents = (): EventReader =>
  jsonLines((event) => {
    if (event.item) return { activity: activityOf(event.item) };
    // The cached and the reasoning tokens are part of these.
    if (event.type === 'turn.completed') return { tokens: sumOf(event.usage, 'input_tokens', 'output_tokens') };
    const words = textAt(event.type === 'error' ? event : at(event, 'error'), 'message');
    return words ? { error: agentError(words) } : {};
  });

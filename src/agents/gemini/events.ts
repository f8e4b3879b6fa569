import { numberAt, textAt } from '../../text/loose-data.ts';
import { agentError, type EventReader, jsonLines, toolActivity } from '../events.ts';

export const geminiEvents = (): EventReader =>
  jsonLines((event) => {
    if (event.type === 'tool_use') return { activity: toolActivity(textAt(event, 'tool_name'), event.parameters) };
    if (event.type === 'error' && event.severity !== 'warning')
      return { error: agentError(textAt(event, 'message') ?? '') };
    if (event.type !== 'result') return {};
    const words = textAt(event, 'error', 'message');
    return { tokens: numberAt(event, 'stats', 'total_tokens'), error: words ? agentError(words) : undefined };
  });

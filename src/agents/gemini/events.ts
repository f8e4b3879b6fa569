import { numberAt, textAt } from '../../text/loose-data.ts';
import { agentError, type EventReader, jsonLines, toolActivity } from '../events.ts';

/** A retry, a refusal with its status, and a missing login are told only on standard error. */
const COMPLAINT = /^Attempt \d+ failed.*|^(?:When using|Please set an Auth method|Error authenticating).*/;
const REFUSED = /^Error when talking to .*?\.json (.*)/;

export const geminiEvents = (): EventReader =>
  jsonLines(
    (event) => {
      if (event.type === 'tool_use') return { activity: toolActivity(textAt(event, 'tool_name'), event.parameters) };
      if (event.type === 'error' && event.severity !== 'warning')
        return { error: agentError(textAt(event, 'message') ?? '') };
      if (event.type !== 'result') return {};
      const words = textAt(event, 'error', 'message');
      return { tokens: numberAt(event, 'stats', 'total_tokens'), error: words ? agentError(words) : undefined };
    },
    (line) => COMPLAINT.exec(line)?.[0] ?? REFUSED.exec(line)?.[1],
  );

import { at, numberAt, textAt } from '../../text/loose-data.ts';
import { agentError, type EventReader, jsonLines, sumOf, toolActivity } from '../events.ts';

/** Only its log tells of a retry. The small model, which makes titles, may fail without harm. */
const RETRY = /^timestamp=\S+ level=ERROR .* small=false .* error\.error="(?:AI_\w+: )?(.*)"/;

export const openCodeEvents = (): EventReader =>
  jsonLines(
    ({ type, part, error }) => {
      if (type === 'tool_use') return { activity: toolActivity(textAt(part, 'tool'), at(part, 'state', 'input')) };
      if (type === 'text') return { activity: textAt(part, 'text') };
      if (type === 'step_finish') {
        const tokens = at(part, 'tokens');
        return {
          tokens: sumOf(tokens, 'input', 'output', 'reasoning') + sumOf(at(tokens, 'cache'), 'read', 'write'),
          // It gives 0 for a model whose price it does not know.
          cost: numberAt(part, 'cost') || undefined,
        };
      }
      if (type !== 'error') return {};
      const words = textAt(error, 'data', 'message') ?? textAt(error, 'name') ?? '';
      const status = numberAt(error, 'data', 'statusCode');
      return { error: agentError(status ? `API error ${status}: ${words}` : words, status) };
    },
    (line) => RETRY.exec(line)?.[1],
  );

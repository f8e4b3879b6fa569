import { parsePort } from '../decisions/items.ts';
import type { SurveyOptions } from '../session/options.ts';
import type { SurveyFlags } from './survey-flags.ts';

export function surveyOptions(target: string | undefined, { items, ports, ...flags }: SurveyFlags): SurveyOptions {
  return {
    ...flags,
    target,
    ports: ports?.map(parsePort),
    offLimits: items.flatMap(({ flag, text, reason }) => {
      if (flag === 'exclude') return text.split(',').map((item) => ({ kind: 'type' as const, item, reason }));
      return flag === 'off-limits' ? { item: text, reason } : [];
    }),
    // Commander keeps a value of its own under this name.
    exclude: undefined,
    add: items.flatMap(({ flag, text, reason }) => (flag === 'add' ? { item: text, reason } : [])),
  };
}

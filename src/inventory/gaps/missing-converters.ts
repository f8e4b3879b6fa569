import { groupBy } from '../../text/lists.ts';
import { counted } from '../../text/wording.ts';
import type { Facts, Gap } from './gap.ts';

export function missingConverters({ derived }: Facts): Gap[] {
  const blocked = derived.filter(({ toolInstalled }) => !toolInstalled);
  return [...groupBy(blocked, ({ tool }) => tool)].map(([tool, sources]) => ({
    id: `no-tool-${tool}`,
    kind: 'missing-tool',
    title: `No ${tool} installed`,
    why: `${counted(sources.length, 'file')} could be made readable with it. Expected quality: ${sources[0].quality.toLowerCase()}.`,
    evidence: sources.map(({ path }) => path),
    advice: `Install ${tool} where the agents will run.`,
    recheck: 'files',
  }));
}

import { groupBy, unique } from '../../text/lists.ts';
import { counted } from '../../text/wording.ts';
import type { Gap, GapFacts } from './gap.ts';

export function missingConverters({ derived }: GapFacts): Gap[] {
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

/** Beside real sources, what can be derived from their build adds nothing. */
export function unmadeSources({ derived, fileCounts, isPackage, made }: GapFacts): Gap[] {
  const waiting = unique(derived.filter(({ state }) => state === 'waiting').map(({ path }) => path));
  if (waiting.length === 0 || made.made.length > 0) return [];
  const hasSources = !isPackage && fileCounts.some(({ language, zone }) => language && zone === 'shipped');
  return [
    {
      id: 'derived-not-made',
      kind: 'missing-tool',
      consequence: hasSources ? 'none' : 'weaken',
      title: 'Derived sources not made yet',
      why: `${counted(waiting.length, 'file')} can be made readable without loss, and with no other tool.`,
      evidence: waiting,
      advice: 'Run discover make derived.',
      canDerive: true,
    },
  ];
}

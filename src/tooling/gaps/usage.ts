import type { Gap } from '../../inventory/gaps/gap.ts';
import { present } from '../../text/lists.ts';
import { counted } from '../../text/wording.ts';
import type { UsageAnalysis } from '../usage/analysis.ts';
import type { UsageGap } from '../usage/gaps/usage-gap.ts';
import { MOST_PAIRS } from '../usage/redundancy.ts';

function titleOf({ kind, subject, count }: UsageGap): string {
  if (kind === 'stack') return `No MCP server for ${subject}`;
  return `${kind === 'error-pattern' ? 'Error: ' : kind === 'co-edit' ? 'Edited together: ' : ''}${subject} ×${count}`;
}

const written = ({ remedy }: UsageGap): string | undefined =>
  remedy &&
  (remedy.form === 'hook'
    ? `A Stop hook: ${remedy.lines.join(' && ')}`
    : [`A skill, ${remedy.name}:`, ...remedy.orders].join('\n'));

/** What the usage history suggests. None of it may reach the workspace, except as an id and an answer. */
export function usageGaps({ gaps, bloat, redundancy, activity }: UsageAnalysis): Gap[] {
  const sessions = counted(activity.sessions.valid, 'session');
  return [
    ...gaps.map(
      (gap): Gap => ({
        id: gap.id,
        kind: 'automation',
        title: titleOf(gap),
        why: present([gap.candidate, gap.proposal]).join(' '),
        evidence: present([
          `${gap.subject}: ${gap.evidence}`,
          gap.scout && `Scout: ${gap.scout.verdict ?? 'not checked, as there is no skill catalog'}`,
        ]),
        advice: written(gap) ?? gap.snippet ?? (gap.scout?.install.join('\n') || undefined),
      }),
    ),
    ...bloat.map(
      ({ id, name, type, confidence, tokens, switchOff }): Gap => ({
        id,
        kind: 'bloat',
        title: `Unused ${type === 'mcp-server' ? 'MCP server' : type} ${name}`,
        why: present([
          type === 'hook' ? `Nothing in ${sessions} would trigger it.` : `It was not used in ${sessions}.`,
          tokens > 0 && `Switching it off saves about ${counted(tokens, 'token')} at every start.`,
        ]).join(' '),
        evidence: [`Confidence: ${confidence}`, 'Last use: none in the logs that remain'],
        advice: switchOff,
      }),
    ),
    ...redundancy.slice(0, MOST_PAIRS).map(
      ({ id, a, b, overlap }): Gap => ({
        id,
        kind: 'bloat',
        title: `${a} and ${b} overlap`,
        why: 'Claude chooses by description, and cannot tell these two apart.',
        evidence: [`Their descriptions share ${Math.round(overlap * 100)}% of their words.`],
        advice: 'Merge them, or say in each description when the other one applies.',
      }),
    ),
  ];
}

import { present, sum } from '../../text/lists.ts';
import { bullets, code, escaped, paragraphs, section, table } from '../../text/markdown.ts';
import { capitalised, counted, grouped } from '../../text/wording.ts';
import { type UsageAnalysis, withoutDismissed } from './analysis.ts';
import { type Bloat, LEAST_SESSIONS } from './bloat.ts';
import type { UsageChange } from './change.ts';
import type { CoverageBand } from './coverage.ts';
import type { UsageGapKind } from './gaps/usage-gap.ts';
import { MOST_PAIRS } from './redundancy.ts';
import { skillFile } from './settings-edits.ts';
import type { UsedKind } from './uses.ts';

const GAP_TYPES: Record<UsageGapKind, string> = {
  'bash-command': 'Bash command',
  workflow: 'Workflow',
  stack: 'Stack coverage',
  'error-pattern': 'Error pattern',
  'co-edit': 'Co-edit',
};
const BLOAT_TYPES: Record<Bloat['type'], string> = {
  skill: 'Skill',
  command: 'Command',
  agent: 'Agent',
  'mcp-server': 'MCP',
  hook: 'Hook',
};
const USED_TYPES: Record<UsedKind, string> = { skills: 'Skill', agents: 'Agent', mcpServers: 'MCP' };

const RECOMMENDATIONS: Record<CoverageBand, string> = {
  low: 'Most of the tooling lies idle. Switch off what you do not need, and sharpen the descriptions of what should have fired.',
  moderate: 'This is an ordinary share, as some tools wait for their occasion. Close the gaps before you add more.',
  high: 'Most of the tooling earns its place. Keep it as it is.',
  full: 'Nearly all of the tooling is in use, so there is nothing to trim.',
};

export const dayOf = (time: number | undefined): string | null =>
  time ? new Date(time).toISOString().slice(0, 10) : null;
const numbered = (rows: string[][]): string[][] => rows.map((row, place) => [String(place + 1), ...row]);

/** Our own sentences set a pattern in backticks. */
function withCodeSpans(sentence: string): string {
  return sentence
    .split('`')
    .map((part, place) => (place % 2 === 1 ? code(part) : escaped(part)))
    .join('');
}

export function dataSummary({ activity, coverage, moreGaps, ...analysis }: UsageAnalysis): string[] {
  const { sessions, unreadableLines, unknown } = activity;
  const dismissed = [...analysis.gaps, ...analysis.bloat, ...analysis.redundancy].filter(
    ({ id }) => analysis.answers[id] === 'dismissed',
  );
  const range = sessions.first ? ` (${dayOf(sessions.first)} to ${dayOf(sessions.last)})` : '';
  const { score, band, used, available } = coverage;
  return present([
    sessions.found === 0
      ? 'Sessions analyzed: 0. No usage history was found for this project; --all-projects reads every project.'
      : `Sessions analyzed: ${grouped(sessions.found)}${range}`,
    `Session quality: ${counted(sessions.valid, 'valid session')} after filtering`,
    `Tooling density: ${score === null ? 'not measured' : `${score.toFixed(2)} (${capitalised(band ?? '')} coverage: ${used} of ${available} in use)`}`,
    unreadableLines > 0 && `Skipped: ${counted(unreadableLines, 'unreadable line')}`,
    unknown.length > 0 && `Could not be read: ${counted(unknown.length, 'transcript')} (${unknown[0]?.reason})`,
    ...analysis.refused.map(({ subject, reason }) => `Not read: ${subject} (${reason})`),
    dismissed.length > 0 && `Left out: ${counted(dismissed.length, 'suggestion')} that you dismissed`,
    moreGaps > 0 &&
      `Not listed: ${counted(moreGaps, 'more gap')} of lower rank. Each that you close or dismiss makes room for one.`,
  ]);
}

export function coverageRemark({ coverage: { band, available } }: UsageAnalysis): string {
  if (band) return RECOMMENDATIONS[band];
  return available === 0
    ? 'No skill, hook or MCP server is active here, so there is nothing to trim.'
    : 'There is no history to weigh the tooling against.';
}

function gapsSection({ gaps }: UsageAnalysis): string {
  const rows = gaps.map(({ id, kind, subject, evidence, candidate, remedy }) => [
    GAP_TYPES[kind],
    `${code(subject)}: ${escaped(evidence)}`,
    withCodeSpans(candidate),
    remedy ? code(id) : '–',
  ]);
  // Below the table, where a pipe needs no backslash and so a snippet can be pasted.
  const notes = gaps.flatMap(({ snippet, scout, proposal, remedy }, place) => {
    const skill =
      remedy?.form === 'skill'
        ? `${code(skillFile(remedy).path)} would say: ${withCodeSpans(remedy.orders.join(' '))}`
        : undefined;
    const parts = present([
      proposal && escaped(proposal),
      skill,
      ...present([snippet, ...(scout?.install ?? [])]).map(code),
    ]);
    return parts.length > 0 ? `For #${place + 1}: ${parts.join(' ')}` : [];
  });
  const wasUnchecked = gaps.some(({ scout }) => scout?.verdict === null);
  return section(
    `### Gaps Found (${gaps.length})`,
    table(['#', 'Type', 'Evidence', 'Candidate', 'To apply'], numbered(rows)) || 'None.',
    bullets(notes),
    gaps.some(({ remedy }) => remedy) && '`discover usage --apply ID` shows the change, and asks.',
    gaps.some(({ remedy, snippet, scout }) => !remedy && !snippet && !scout?.id) &&
      'A row has no id to apply where this project does not declare its command or hold its files.',
    wasUnchecked &&
      'There is no skill catalog on this machine, so whether such skills already exist was not checked. Give one with `--catalog`.',
  );
}

/** Undefined once there are enough sessions. */
export function whyNoBloat({ activity: { sessions } }: UsageAnalysis): string | undefined {
  const needed = LEAST_SESSIONS - sessions.valid;
  if (needed <= 0) return undefined;
  return `Bloat is judged from ${LEAST_SESSIONS} valid sessions: ${needed} more ${needed === 1 ? 'is' : 'are'} needed.`;
}

export function savingOf({ savedTokens }: Pick<UsageChange, 'savedTokens'>): string {
  return savedTokens > 0 ? `That saves about ${counted(savedTokens, 'token')} at every start.` : '';
}

function bloatSection(analysis: UsageAnalysis): string {
  const {
    bloat,
    spared,
    activity: { sessions },
  } = analysis;
  const rows = bloat.map(({ id, name, type, confidence, tokens, switchOff, edit }) => [
    code(name),
    BLOAT_TYPES[type],
    `${type === 'hook' ? 'No trigger' : '0 uses'} in ${counted(sessions.valid, 'session')}`,
    capitalised(confidence),
    'None in the logs',
    grouped(tokens),
    edit ? code(`discover usage --apply ${id}`) : escaped(switchOff),
  ]);
  return section(
    `### Bloat Found (${bloat.length})`,
    table(['#', 'Item', 'Type', 'Evidence', 'Confidence', 'Last use', 'Tokens', 'To switch it off'], numbered(rows)) ||
      whyNoBloat(analysis) ||
      'None.',
    bloat.some(({ edit }) => edit) &&
      `${code('discover usage --apply bloat')} switches off all that have a switch. ${savingOf({ savedTokens: sum(bloat, ({ tokens }) => tokens) })}`.trim(),
    spared.length > 0 && 'Unused, but spared:',
    bullets(spared.map(({ name, type, why }) => `${BLOAT_TYPES[type]} ${code(name)}: ${escaped(why)}`)),
  );
}

/** The "Discovery Analysis" report. */
export function usageMarkdown(whole: UsageAnalysis): string {
  const analysis = withoutDismissed(whole);
  const { redundancy, uses } = analysis;
  const pairs = redundancy
    .slice(0, MOST_PAIRS)
    .map(({ a, b, overlap }) => [code(a), code(b), `${Math.round(overlap * 100)}% description overlap`]);
  const useRows = (Object.keys(USED_TYPES) as UsedKind[]).flatMap((kind) =>
    [...uses[kind]].map(([name, { count, last }]) => [
      code(name),
      USED_TYPES[kind],
      grouped(count),
      dayOf(last) ?? '–',
    ]),
  );
  return `${paragraphs(
    '## Discovery Analysis',
    section('### Data Summary', bullets(dataSummary(whole).map(escaped))),
    gapsSection(analysis),
    bloatSection(analysis),
    section(
      `### Redundancy Found (${redundancy.length})`,
      table(['#', 'Item A', 'Item B', 'Overlap'], numbered(pairs)) || 'None.',
      redundancy.length > MOST_PAIRS && '`--json` lists the rest.',
    ),
    section('### Balance Recommendation', coverageRemark(analysis)),
    section('### Uses', table(['Item', 'Type', 'Uses', 'Last use'], useRows)),
  )}\n`;
}

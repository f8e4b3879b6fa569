// What is marked, what is suggested, and how a row shows it.

import type { Exclusion } from '../../../decisions/decisions.ts';
import { keyOf } from '../../../decisions/edits.ts';
import { isFolder, pathOf, type TreeNode } from '../../../file-index/tree.ts';
import { closedByReason } from '../../../inventory/gaps/declared-limits.ts';
import { SECRET_REASON } from '../../../inventory/gaps/exposed-secrets.ts';
import { savedPath } from '../../../target/target.ts';
import { isWithin, outermost } from '../../../text/paths.ts';
import { grouped, rounded } from '../../../text/wording.ts';
import type { Wizard } from '../../store.ts';
import { bad, column, doubt, faint, type Line, STRETCH } from '../../widgets/line.ts';
import type { TreeRow } from './rows.ts';
import { tokensOf } from './tokens.ts';

const SUGGESTED_REASONS = { secret: SECRET_REASON, vendored: 'Third-party code' };

/** What is not off-limits yet, by kind, with secrets first. They are never ticked for the user. */
export function suggestions({
  assessment: { findings, gaps },
  survey,
}: Wizard): { label: string; exclusions: Exclusion[] }[] {
  const marks = (paths: { path: string }[], reason: string): Exclusion[] =>
    outermost(paths.map(({ path }) => path)).map((path) => ({
      kind: 'path',
      item: savedPath(survey.target, path),
      reason,
    }));
  const vendored = findings.setAside.filter(({ reason }) => reason === 'vendored');
  return [
    { label: 'Likely secrets', exclusions: marks(findings.sensitive, SUGGESTED_REASONS.secret) },
    { label: 'What the project closes', exclusions: gaps.find(({ id }) => id === 'declared-limits')?.exposed ?? [] },
    { label: 'Vendored code', exclusions: marks(vendored, SUGGESTED_REASONS.vendored) },
  ].filter(({ exclusions }) => exclusions.length > 0);
}

/** The project's own file that closes the node to some agent. */
function closingFile({ survey }: Wizard, node: TreeNode): string | undefined {
  const path = pathOf(node);
  return survey.declared?.limits.find(({ paths }) => paths.includes(path))?.file;
}

function labelOf(node: TreeNode): string | undefined {
  if (isFolder(node)) return node.setAside;
  if (node.isSecret) return 'secret';
  return node.zone === 'vendored' && node.folder.zone !== 'vendored' ? 'vendored' : undefined;
}

/** The exclusion that marking the row would make. */
export function exclusionFor(wizard: Wizard, row: TreeRow | undefined): Exclusion | undefined {
  if (row?.kind !== 'node') return row?.kind === 'item' ? row.exclusion : undefined;
  const label = labelOf(row.node);
  const file = closingFile(wizard, row.node);
  return {
    kind: 'path',
    item: savedPath(wizard.survey.target, pathOf(row.node)),
    reason: label === 'secret' || label === 'vendored' ? SUGGESTED_REASONS[label] : file ? closedByReason(file) : '',
  };
}

type Mark = 'marked' | 'inherited' | 'partial' | 'clear';

export function savedExclusion({ decisions }: Wizard, exclusion: Exclusion | undefined): Exclusion | undefined {
  const key = exclusion && keyOf(exclusion);
  return decisions.exclusions.find((saved) => keyOf(saved) === key);
}

export function markOf(wizard: Wizard, row: TreeRow): Mark {
  if (savedExclusion(wizard, exclusionFor(wizard, row))) return 'marked';
  if (row.kind === 'heading' || !row.node) return 'clear';
  const { offLimits } = wizard.assessment;
  const path = pathOf(row.node);
  if (offLimits.boundary.hides(path)) return 'inherited';
  return isFolder(row.node) && offLimits.paths.some((hidden) => isWithin(hidden, path)) ? 'partial' : 'clear';
}

const BOXES = { marked: bad('[x] '), inherited: bad(' ·  '), partial: doubt('[~] '), clear: faint('[ ] ') };

const columns = (files: string, tokens: string): string => files.padStart(6) + tokens.padStart(8);

function sizeOf(node: TreeNode): string {
  const files = isFolder(node) ? (node.wasEntered ? grouped(node.fileCount) : '–') : '';
  const tokens = tokensOf(node);
  return columns(files, tokens > 0 ? rounded(tokens) : '');
}

export function drawRow(wizard: Wizard, row: TreeRow): Line {
  if (row.kind === 'heading') {
    const tokens = wizard.view.isTreeByTokens ? '↓tokens' : 'tokens';
    return [faint(row.title), STRETCH, row.isSized && faint(columns('files', tokens))];
  }
  const mark = markOf(wizard, row);
  if (row.kind === 'item' && row.node)
    return [BOXES[mark], '  ', row.label, faint(`  ${row.note}`), STRETCH, faint(sizeOf(row.node))];
  if (row.kind === 'item') return [BOXES[mark], '  ', row.label, STRETCH, row.note && faint(row.note)];
  const { node, depth, showsPath } = row;
  const folder = isFolder(node) ? node : undefined;
  const canUnfold = folder && folder.folders.length + folder.files.length > 0;
  const arrow = canUnfold ? (wizard.view.unfolded.has(folder.path) ? '▾ ' : '▸ ') : '  ';
  const name = showsPath ? pathOf(node) : node.name + (folder ? '/' : '');
  const own = labelOf(node);
  const label = own !== 'secret' && own !== 'vendored' && closingFile(wizard, node) ? 'closed' : own;
  const isSuggested =
    (label === 'secret' || label === 'vendored' || label === 'closed') && (mark === 'clear' || mark === 'partial');
  return [
    BOXES[mark],
    column('', Math.min(depth, 10) * 2),
    faint(arrow),
    mark === 'inherited' ? faint(name) : name,
    STRETCH,
    label && (isSuggested ? doubt(`${label}?`) : faint(label)),
    faint(sizeOf(node)),
  ];
}

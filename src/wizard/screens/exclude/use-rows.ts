import { useMemo } from 'react';
import { type Exclusion, portExclusion, portOf } from '../../../decisions/decisions.ts';
import { keyOf } from '../../../decisions/edits.ts';
import { isUsableGlob } from '../../../decisions/items.ts';
import { inventoryPath } from '../../../target/target.ts';
import { unique, uniqueBy } from '../../../text/lists.ts';
import type { Wizard } from '../../store.ts';
import { findMatches, headed, type ItemRow, pathRows, type TreeRow, TYPE_ROWS } from './rows.ts';

function itemRow(exclusion: Exclusion, note?: string): ItemRow {
  const port = portOf(exclusion);
  return {
    kind: 'item',
    exclusion,
    label: port === undefined ? exclusion.item : `localhost:${port}`,
    note,
  };
}

function serviceRows({ survey, decisions }: Wizard): ItemRow[] {
  const listening = survey.services?.listening ?? [];
  const declared = unique(survey.trees.flatMap(({ findings }) => findings.ports.map(({ port }) => port))).sort(
    (a, b) => a - b,
  );
  const urls = decisions.additions
    .filter(({ kind }) => kind === 'url')
    .map(({ item }) => itemRow({ kind: 'url', item, reason: '' }, 'added'));
  const rows = [
    ...listening.map((listener) => itemRow(portExclusion(listener.port), listener.service)),
    ...declared.map((number) => itemRow(portExclusion(number), 'declared')),
    ...urls,
    ...decisions.exclusions
      .filter(({ kind }) => kind === 'port' || kind === 'host' || kind === 'service' || kind === 'url')
      .map((exclusion) => itemRow(exclusion)),
  ];
  return uniqueBy(rows, ({ exclusion }) => keyOf(exclusion));
}

/** Globs, and paths that the tree lacks: a typo, or a file that was off-limits before the walk. */
function patternRows({ survey, decisions, assessment }: Wizard): ItemRow[] {
  return decisions.exclusions.flatMap((exclusion) => {
    const { kind, item } = exclusion;
    if (kind === 'glob')
      return itemRow(exclusion, assessment.offLimits.matchesAnything(item) ? 'glob' : 'matches nothing');
    const path = inventoryPath(survey.target, item);
    if (kind !== 'path' || assessment.offLimits.isBeneath(path) || assessment.offLimits.wasSeen(path)) return [];
    return itemRow(
      exclusion,
      survey.trees.some(({ withheld }) => withheld.includes(path)) ? 'not opened' : 'matches nothing',
    );
  });
}

export function useTreeRows(wizard: Wizard): TreeRow[] {
  const { trees } = wizard.survey;
  const { unfolded } = wizard.view;
  const filter = wizard.view.treeFilter.trim();
  const matches = useMemo(() => (filter === '' ? undefined : findMatches(trees, filter)), [trees, filter]);
  const paths = useMemo(() => headed('Paths', pathRows(trees, unfolded, matches)), [trees, unfolded, matches]);
  const matching = (rows: ItemRow[]): ItemRow[] =>
    rows.filter(({ label, exclusion }) => `${label} ${exclusion.item}`.toLowerCase().includes(filter.toLowerCase()));
  // A filter that is a glob can be marked as it stands.
  const typedGlob =
    /[*?]/.test(filter) && isUsableGlob(filter)
      ? [itemRow({ kind: 'glob', item: filter.replaceAll('\\', '/'), reason: '' }, 'glob')]
      : [];
  const patterns = uniqueBy([...matching(patternRows(wizard)), ...typedGlob], ({ exclusion }) => keyOf(exclusion));
  return paths.concat(
    headed('Globs and other paths', patterns),
    headed('Services', matching(serviceRows(wizard))),
    headed('Source types', matching(TYPE_ROWS)),
  );
}

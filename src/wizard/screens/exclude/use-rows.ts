import { useMemo } from 'react';
import type { Exclusion } from '../../../decisions/decisions.ts';
import { keyOf } from '../../../decisions/edits.ts';
import { parseGlob } from '../../../decisions/items.ts';
import type { Assessment } from '../../../inventory/assess.ts';
import { softwareOf } from '../../../knowledge/topics/databases/software.ts';
import { attempt } from '../../../system/files.ts';
import { inventoryPath } from '../../../target/target.ts';
import { uniqueBy } from '../../../text/lists.ts';
import type { Wizard } from '../../store.ts';
import { componentRows, itemRow } from './named-rows.ts';
import { findMatches, type ItemRow, pathRows, type TreeRow, TYPE_ROWS, withHeading } from './rows.ts';
import { matchesNothing } from './typed-items.ts';

const MISS = 'matches nothing';

/** Added URLs, and the addresses and services that were typed. */
function addressRows(wizard: Wizard, services: ItemRow[]): ItemRow[] {
  const { additions, exclusions } = wizard.decisions;
  return [
    ...additions
      .filter(({ kind }) => kind === 'url')
      .map(({ item }) => itemRow({ kind: 'url', item, reason: '' }, 'added')),
    ...exclusions
      .filter(({ kind }) => kind === 'port' || kind === 'host' || kind === 'service' || kind === 'url')
      .map((exclusion) => itemRow(exclusion, matchesNothing(wizard, services, exclusion) ? MISS : undefined)),
  ];
}

function patternRow(wizard: Wizard, exclusion: Exclusion): ItemRow {
  if (matchesNothing(wizard, [], exclusion)) return itemRow(exclusion, MISS);
  return itemRow(exclusion, exclusion.kind === 'glob' ? 'glob' : 'not opened');
}

/** Globs, and paths that the tree lacks: a typo, a link, or a file that was off-limits before the walk. */
function patternRows(wizard: Wizard): ItemRow[] {
  const { offLimits } = wizard.assessment;
  const isLacking = (path: string): boolean => !offLimits.isBeneath(path) && !offLimits.wasSeen(path);
  return wizard.decisions.exclusions
    .filter(
      ({ kind, item }) => kind === 'glob' || (kind === 'path' && isLacking(inventoryPath(wizard.survey.target, item))),
    )
    .map((exclusion) => patternRow(wizard, exclusion));
}

export function useTreeRows(wizard: Wizard, unrestricted: Assessment, services: ItemRow[]): TreeRow[] {
  const { survey, assessment, view } = wizard;
  const { trees } = survey;
  const { unfolded, isTreeByTokens } = view;
  const filter = view.treeFilter.trim();
  const matches = useMemo(() => (filter === '' ? undefined : findMatches(trees, filter)), [trees, filter]);
  const paths = useMemo(
    () => withHeading('Paths', pathRows(trees, unfolded, matches, isTreeByTokens)),
    [trees, unfolded, matches, isTreeByTokens],
  );
  const components = useMemo(
    () => componentRows(survey, unrestricted, isTreeByTokens),
    [survey, unrestricted, isTreeByTokens],
  );
  // The wizard is new at every key, and its assessment only after a decision.
  const patterns = useMemo(() => patternRows(wizard), [assessment]);
  const wanted = filter.toLowerCase();
  const software = softwareOf(wanted);
  const section = (title: string, rows: ItemRow[]): TreeRow[] =>
    withHeading(
      title,
      uniqueBy(rows, ({ exclusion }) => keyOf(exclusion)).filter(({ label, aliases = [] }) =>
        [label, ...aliases].some((word) => word.toLowerCase().includes(wanted) || word === software),
      ),
    );
  // A filter that is a glob can be marked as it stands.
  const globs = /[*?]/.test(filter) && attempt(() => parseGlob(wizard.plan.system, wizard.survey.target, filter));
  const typedGlob = (globs || []).map((glob) => ({ ...patternRow(wizard, glob), aliases: [filter] }));
  const files = paths.concat(section('Globs and other paths', [...typedGlob, ...patterns]));
  const named = [
    ...section('Components', components),
    ...section('Services', [...services, ...addressRows(wizard, services)]),
  ];
  // The few names that match would be lost beneath the many paths.
  return (filter === '' ? files.concat(named) : named.concat(files)).concat(section('Source types', TYPE_ROWS));
}

import { DEFAULT_BUDGET, type Decisions, type Priority } from '../../decisions/decisions.ts';
import { present, unique } from '../../text/lists.ts';
import { isBeneathAny, outermost } from '../../text/paths.ts';
import { tokensIn } from '../../text/tokens.ts';
import { SOURCE_TYPE_RECORDS } from '../source-types.ts';
import type { VisibleSurvey } from '../visible/visible.ts';
import { isEmpty, type Material, type Materials, materialsOfType } from './materials.ts';
import { replacedRows } from './replaced.ts';
import { pathsToSkip } from './skip.ts';
import { BUILT_IN_TABLE, type DispatchTable, ROW_IDS, type RowId, type RowPlan } from './table.ts';

export interface DispatchRow extends RowPlan {
  id: RowId;
  /** Paths and URLs. */
  inputs: string[];
  /** What a derived row's input is yet to be made from. */
  createdFrom?: string[];
  /** What lies inside an input but is off-limits. */
  except: string[];
  /** What lies inside an input but is not this row's: vendored, generated, or another row's. @default [] */
  skip: string[];
  /** What is off-limits, and would be started along with a runtime row's inputs: `service:NAME`, or a path. */
  wouldStart?: string[];
  /** The names of the variables that open the inputs. */
  credentials?: string[];
  /** Searches that stand in for inputs, when the user sends an agent after a source that was not found. */
  queries?: string[];
  files: number;
  /** An estimate: four bytes of text to a token. */
  tokens: number;
  /** About how many packets it makes. @default 1 */
  packets: number;
}

export interface PlannedRow {
  row: DispatchRow;
  state: 'on' | 'off' | 'excluded';
}

function credentialsFor(urls: string[], { additions }: VisibleSurvey): string[] {
  const own = additions.filter(({ item }) => urls.includes(item));
  // A credential that names no URL may open any that has none of its own.
  const loose = own.some(({ credential }) => !credential) ? additions.filter(({ kind }) => kind === 'credential') : [];
  return unique(present([...own.map(({ credential }) => credential), ...loose.map(({ item }) => item)]));
}

function queriesFor(id: RowId, { publicRecords, product }: VisibleSurvey): string[] {
  const { categories } = SOURCE_TYPE_RECORDS[BUILT_IN_TABLE[id].sourceType];
  const queries = publicRecords
    .filter(({ category }) => categories.includes(category))
    .flatMap((record) => record.queries ?? []);
  return queries.length > 0 ? unique(queries) : [`${product.name} ${id === 'docs' ? 'documentation' : id}`];
}

function closedStartedBy(paths: ReadonlySet<string>, { closedServices, components }: VisibleSurvey): string[] {
  const isThroughCompose = components.some(
    ({ manifest, commands }) => paths.has(manifest) && /\bcompose\b/.test(commands.run ?? ''),
  );
  return unique(
    closedServices.startedBy.filter(({ path }) => isThroughCompose || paths.has(path)).map(({ item }) => item),
  );
}

// Folders are kept whole, so a packet is seldom full.
const USUAL_FILLING = 0.8;

function expectedPackets({ files, bytes }: Material, budget: number): number {
  const tokens = tokensIn(bytes);
  return tokens <= budget ? 1 : Math.min(Math.ceil(tokens / budget / USUAL_FILLING), files);
}

/** Where there is no source at all, the binaries are what the analysis stands on. */
export function usualPriority(id: RowId, table: DispatchTable, materials: Materials): Priority {
  const { sourceType, priority } = table[id];
  const isAllThereIs = sourceType === 'binary' && materialsOfType(materials, 'source').length === 0;
  const { paths, pending = [] } = materials.byRow[id];
  return isAllThereIs && paths.length > pending.length && priority === BUILT_IN_TABLE[id].priority ? 'P0' : priority;
}

/** Every row that has something to work on, or that the user `forced`, whether it is switched on or not. */
export function planDispatch(
  visible: VisibleSurvey,
  materials: Materials,
  decisions: Decisions,
  table: DispatchTable,
  forced: readonly RowId[],
): PlannedRow[] {
  const offLimits = outermost([...visible.offLimits.paths, ...materials.closed]);
  const planned = ROW_IDS.flatMap((id): PlannedRow[] => {
    const isExcluded = visible.excludedTypes.has(table[id].sourceType);
    const material = materials.byRow[id];
    const hasMaterial = !isEmpty(material);
    if (!hasMaterial && !forced.includes(id)) return [];
    const { enabled = true, priority = usualPriority(id, table, materials) } = decisions.dispatch[id] ?? {};
    const [paths, pending] = [new Set(material.paths), new Set(material.pending)];
    const credentials = credentialsFor(material.urls, visible);
    const except = offLimits.filter((path) => isBeneathAny(path, paths));
    const wouldStart = table[id].sourceType === 'runtime' ? closedStartedBy(paths, visible) : [];
    const row: DispatchRow = {
      id,
      ...table[id],
      priority,
      inputs: [...material.paths.filter((path) => !pending.has(path)), ...material.urls],
      ...(pending.size > 0 && { createdFrom: material.paths.filter((path) => pending.has(path)) }),
      except,
      skip: pathsToSkip(id, visible, paths, except),
      ...(wouldStart.length > 0 && { wouldStart }),
      ...(credentials.length > 0 && { credentials }),
      ...(!hasMaterial && { queries: queriesFor(id, visible) }),
      files: material.files,
      tokens: tokensIn(material.bytes),
      packets: expectedPackets(material, decisions.budget ?? DEFAULT_BUDGET),
    };
    return [{ row, state: isExcluded ? 'excluded' : enabled ? 'on' : 'off' }];
  });
  const on = planned.flatMap(({ row, state }) => (state === 'on' ? row.id : []));
  const replaced = replacedRows(visible, materials, on);
  const bundles = planned.find(({ row }) => row.id === 'source-bundled' && replaced.includes(row.id))?.row;
  const standIn = planned.find(({ row }) => row.id === 'derived-beautified')?.row;
  // What stands in for the bundles is as urgent as they were.
  if (bundles && standIn && bundles.priority < standIn.priority) standIn.priority = bundles.priority;
  return planned.filter(({ row }) => !replaced.includes(row.id));
}

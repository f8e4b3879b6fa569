import type { Decisions } from '../../decisions/decisions.ts';
import { present, unique } from '../../text/lists.ts';
import { isWithin, outermost, parentOf } from '../../text/paths.ts';
import { pathsOfExcludedTypes } from '../visible/excluded-types.ts';
import type { VisibleSurvey } from '../visible/visible.ts';
import { CATEGORIES_OF, isEmpty, type Material, materialFor } from './materials.ts';
import { type DispatchTable, ROW_IDS, type RowId, type RowPlan } from './table.ts';

export interface DispatchRow extends RowPlan {
  id: RowId;
  /** Paths and URLs. */
  inputs: string[];
  /** What a derived row's input is to be made from. It has no `inputs` of its own. */
  createdFrom?: string[];
  /** What lies inside an input but is off-limits. */
  except: string[];
  /** The names of the variables that open the inputs. */
  credentials?: string[];
  /** Searches that stand in for inputs, when the user sends an agent after a source that was not found. */
  queries?: string[];
  files: number;
  /** An estimate: four bytes of text to a token. */
  tokens: number;
}

export interface PlannedRow {
  row: DispatchRow;
  state: 'on' | 'off' | 'excluded';
  /** False for a row that exists only because the user said "dispatch anyway". */
  hasMaterial: boolean;
}

const BYTES_PER_TOKEN = 4;

function isInside(path: string, inputs: ReadonlySet<string>): boolean {
  for (let above = parentOf(path); above !== ''; above = parentOf(above)) {
    if (inputs.has(above)) return true;
    if (above === '/') return false;
  }
  return inputs.has('./') && isWithin(path, './');
}

/** A contract in a documentation folder is closed along with that folder. */
function without(material: Material, closed: ReadonlySet<string>): Material {
  if (closed.size === 0) return material;
  const paths = material.paths.filter((path) => !closed.has(path) && !isInside(path, closed));
  return { ...material, paths, files: Math.max(0, material.files - (material.paths.length - paths.length)) };
}

function credentialsFor(urls: string[], { additions }: VisibleSurvey): string[] {
  const own = additions.filter(({ item }) => urls.includes(item));
  // A credential that names no URL may open any that has none of its own.
  const loose = own.some(({ credential }) => !credential) ? additions.filter(({ kind }) => kind === 'credential') : [];
  return unique(present([...own.map(({ credential }) => credential), ...loose.map(({ item }) => item)]));
}

function queriesFor(id: RowId, { publicRecords, product }: VisibleSurvey): string[] {
  const categories = id === 'docs' || id === 'community' || id === 'sdk' ? CATEGORIES_OF[id] : [];
  const queries = publicRecords
    .filter(({ category }) => categories.includes(category))
    .flatMap((record) => record.queries ?? []);
  return queries.length > 0 ? unique(queries) : [`${product.name} ${id === 'docs' ? 'documentation' : id}`];
}

/** Every row that has something to work on, or that the user `forced`, whether it is switched on or not. */
export function planDispatch(
  visible: VisibleSurvey,
  decisions: Decisions,
  table: DispatchTable,
  forced: readonly RowId[] = [],
): PlannedRow[] {
  const closed = new Set(pathsOfExcludedTypes(visible));
  const offLimits = outermost([...visible.offLimits.paths, ...closed]);
  return ROW_IDS.flatMap((id): PlannedRow[] => {
    const isExcluded = visible.excludedTypes.has(table[id].sourceType);
    const material = isExcluded ? materialFor(id, visible) : without(materialFor(id, visible), closed);
    const hasMaterial = !isEmpty(material);
    if (!hasMaterial && !forced.includes(id)) return [];
    const { enabled = true, priority = table[id].priority } = decisions.dispatch[id] ?? {};
    const paths = new Set(material.paths);
    const credentials = credentialsFor(material.urls, visible);
    const row: DispatchRow = {
      id,
      ...table[id],
      priority,
      ...(id.startsWith('derived-')
        ? { inputs: [], createdFrom: material.paths }
        : { inputs: [...material.paths, ...material.urls] }),
      except: offLimits.filter((path) => isInside(path, paths)),
      ...(credentials.length > 0 && { credentials }),
      ...(!hasMaterial && { queries: queriesFor(id, visible) }),
      files: material.files,
      tokens: Math.ceil(material.bytes / BYTES_PER_TOKEN),
    };
    return [{ row, hasMaterial, state: isExcluded ? 'excluded' : enabled ? 'on' : 'off' }];
  });
}

import { BUILT_IN, rowsOf } from '../../knowledge/knowledge.ts';
import { compareText, groupBy, sum, unique } from '../../text/lists.ts';
import { shownPath } from '../../text/paths.ts';
import type { FileCount } from './file-counts.ts';

export interface Language {
  name: string;
  files: number;
  /** Without tests, examples, fixtures and build scripts. */
  shippedFiles: number;
  /** The folder with most files first. */
  locations: string[];
}

export interface TestSuite {
  framework: string;
  types: string[];
  files: number;
  locations: string[];
}

export function fileCount(counts: readonly { files: number }[]): number {
  return sum(counts, ({ files }) => files);
}

function largestFirst(fileCounts: readonly FileCount[], placeOf: (count: FileCount) => string): string[] {
  const sizes = [...groupBy(fileCounts, placeOf)].map(([place, group]) => ({ place, files: fileCount(group) }));
  return sizes.sort((a, b) => b.files - a.files || compareText(a.place, b.place)).map(({ place }) => shownPath(place));
}

const ROWS = rowsOf(BUILT_IN, 'languages');
const SCRIPT_LANGUAGES = new Set(ROWS.flatMap(({ name, isScript }) => (isScript ? name : [])));
const ROLES = new Map(ROWS.flatMap(({ name, role }) => (role ? [[name, role] as const] : [])));
/** What a file counts for, beside one of a program's. */
const WEIGHTS = { views: 1e-6, annex: 1 / 20 };

/** The primary language first: the one with most shipped files, of which views and annexes count for less. */
export function languagesOf(fileCounts: readonly FileCount[]): Language[] {
  const components = unique(fileCounts.map(({ component }) => component));
  const top = components.length === 1 ? components[0] : '';
  const shipped = groupBy(
    fileCounts.filter(({ zone }) => zone === 'shipped'),
    ({ language }) => language,
  );
  const languages = [...groupBy(fileCounts, ({ language }) => language)].flatMap(([name, group]) => {
    if (name === undefined) return [];
    const shippedFiles = fileCount(shipped.get(name) ?? []);
    return { name, files: fileCount(group), shippedFiles, locations: largestFirst(group, ({ location }) => location) };
  });
  const isScript = ({ name }: Language): number => Number(SCRIPT_LANGUAGES.has(name));
  const hasProgram = languages.some((one) => one.shippedFiles > 0 && !isScript(one) && !ROLES.has(one.name));
  const weight = ({ name, shippedFiles }: Language): number => {
    const role = ROLES.get(name);
    const isProduct = role === 'annex' && (!hasProgram || shipped.get(name)?.some(({ location }) => location === top));
    return role && !isProduct ? shippedFiles * WEIGHTS[role] : shippedFiles;
  };
  return languages.sort(
    (a, b) => weight(b) - weight(a) || isScript(a) - isScript(b) || b.files - a.files || compareText(a.name, b.name),
  );
}

export function suitesOf(fileCounts: readonly FileCount[]): TestSuite[] {
  const suites = [...groupBy(fileCounts, ({ suite }) => suite?.framework)].flatMap(([framework, group]) => {
    if (framework === undefined) return [];
    const found = unique(group.map(({ suite }) => suite?.type));
    const types = (['unit', 'integration', 'e2e'] as const).filter((type) => found.includes(type));
    const locations = largestFirst(group, ({ area, location }) => (area.endsWith('/') ? area : location));
    return { framework, types, files: fileCount(group), locations };
  });
  return suites.sort((a, b) => b.files - a.files || compareText(a.framework, b.framework));
}

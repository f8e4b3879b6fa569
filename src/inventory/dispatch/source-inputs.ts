// Which folders stand for the source code: as few as possible, without taking in what is not source.

import { isOwn } from '../../file-index/tree.ts';
import { groupBy, unique } from '../../text/lists.ts';
import { isWithin } from '../../text/paths.ts';
import type { FileCount } from '../visible/file-counts.ts';
import type { VisibleFile } from '../visible/files.ts';
import type { VisibleSurvey } from '../visible/visible.ts';

/** The components whose code is spread over several areas, with no folder of tests or examples among them. */
export function sourceOnlyComponents(code: readonly FileCount[]): string[] {
  return [...groupBy(code, ({ component }) => component)].flatMap(([component, fileCounts]) => {
    const shipped = unique(fileCounts.filter(({ zone }) => zone === 'shipped').map(({ area }) => area));
    const hasOtherFolder = fileCounts.some(({ area }) => area.endsWith('/') && !shipped.includes(area));
    return component !== '' && shipped.length > 1 && !hasOtherFolder ? component : [];
  });
}

/** Replaces each folder that holds one of the `holes` with those of its entries that hold code. */
export function splitAround({ files }: VisibleSurvey, paths: string[], holes: string[]): string[] {
  const isShippedCode = ({ language, zone }: VisibleFile): boolean => language !== undefined && zone === 'shipped';
  const carve = (path: string): string[] => {
    const entries = holes.some((hole) => isWithin(hole, path)) ? files.entriesOf(path) : undefined;
    if (!entries) return [path];
    const folders = entries.folders.filter((folder) => isOwn(folder.zone) && files.holds(folder.path, isShippedCode));
    return [...entries.files.filter(isShippedCode), ...folders]
      .map((entry) => entry.path)
      .filter((entry) => !holes.includes(entry))
      .flatMap(carve);
  };
  return paths.flatMap(carve);
}

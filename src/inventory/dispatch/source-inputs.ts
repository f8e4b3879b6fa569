// Which folders stand for the source code: as few as possible, without taking in what is not source.
import { findNode, foldersUnder, isFolder, isOwn, pathOf } from '../../file-index/tree.ts';
import { groupBy, unique } from '../../text/lists.ts';
import { isWithin } from '../../text/paths.ts';
import type { Tally } from '../visible/tallies.ts';
import type { VisibleSurvey } from '../visible/visible.ts';

/** The components whose code is spread over several areas, with no folder of tests or examples among them. */
export function plainComponents(code: readonly Tally[]): string[] {
  return [...groupBy(code, ({ component }) => component)].flatMap(([component, tallies]) => {
    const shipped = unique(tallies.filter(({ zone }) => zone === 'shipped').map(({ area }) => area));
    const hasOtherFolder = tallies.some(({ area }) => area.endsWith('/') && !shipped.includes(area));
    return component !== '' && shipped.length > 1 && !hasOtherFolder ? component : [];
  });
}

/** Replaces each folder that holds one of the `holes` with those of its entries that hold code. */
export function around({ survey, offLimits }: VisibleSurvey, paths: string[], holes: string[]): string[] {
  const carve = (path: string): string[] => {
    const inside = holes.filter((hole) => isWithin(hole, path));
    const [folder] = inside.length === 0 ? [] : survey.trees.flatMap(({ root }) => findNode(root, path) ?? []);
    if (!folder || !isFolder(folder)) return [path];
    const hasCode = ({ files }: typeof folder): boolean =>
      files.some(({ language, zone }) => language && zone === 'shipped');
    const entries = [
      ...folder.files.filter(({ language, zone }) => language && zone === 'shipped'),
      ...folder.folders.filter((child) => isOwn(child.zone) && foldersUnder(child).some(hasCode)),
    ];
    return entries
      .map(pathOf)
      .filter((entry) => !holes.includes(entry) && !offLimits.boundary.hides(entry))
      .flatMap(carve);
  };
  return paths.flatMap(carve);
}

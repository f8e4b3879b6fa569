import type { Assessment } from '../../inventory/assess.ts';
import { groupBy } from '../../text/lists.ts';
import type { RecoveredFile } from './makers.ts';

/** Takes the folder that a map was built in off its absolute paths. The target's files show it, or else a `src/` does. */
export function withoutBuildFolder(pieces: RecoveredFile[], { files }: Assessment): RecoveredFile[] {
  const cut = ({ original, tail = '' }: RecoveredFile, folder: string): string =>
    original.slice(0, -tail.length) + tail.slice(folder.length);
  const own = pieces.filter(({ isAbsolute, isThirdParty }) => isAbsolute && !isThirdParty);
  const shown = own.flatMap((piece) => {
    const { tail = '', content } = piece;
    const folders = ['', ...[...tail.matchAll(/\//g)].map(({ index }) => tail.slice(0, index + 1))];
    const isShown = (folder: string): boolean => {
      const file = files.file(cut(piece, folder));
      // A bare name is too common to go by alone.
      return file !== undefined && (tail.includes('/', folder.length) || file.bytes === content.length);
    };
    return folders.find(isShown) ?? [];
  });
  const guessed = own.flatMap(({ tail = '' }) => /^(|.*?\/)src\//.exec(tail)?.[1] ?? []);
  const votes = groupBy(shown.length > 0 ? shown : guessed, (folder) => folder);
  const folder = [...votes].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
  return pieces.map((piece) =>
    folder && piece.isAbsolute && piece.tail?.startsWith(folder)
      ? { ...piece, original: cut(piece, folder), mayBe: [piece.original, ...(piece.mayBe ?? [])] }
      : piece,
  );
}

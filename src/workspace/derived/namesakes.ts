import type { Assessment } from '../../inventory/assess.ts';
import { attempt, type Files } from '../../system/files.ts';
import { absolutePath } from '../../target/target.ts';
import { composed } from '../../text/accents.ts';
import { groupBy, unique } from '../../text/lists.ts';
import { nameOf } from '../../text/paths.ts';
import type { RecoveredFile } from './makers.ts';

const folded = (path: string): string => composed(path).toLowerCase();
const byName = (paths: string[]): Map<string, string[]> => groupBy(paths, (path) => folded(nameOf(path)));

/** Finds the files that a source of a map may be, under a name whose start was cut off. */
export class Namesakes {
  private inTarget?: Map<string, string[]>;

  constructor(
    private readonly files: Files,
    private readonly assessment: Assessment,
  ) {}

  /** The pieces of one map, each with its namesakes in that map and in the target. */
  addTo(pieces: RecoveredFile[]): RecoveredFile[] {
    const inMap = byName(pieces.map(({ original }) => original));
    return pieces.map((piece) => {
      const { original, tail, shortName, content } = piece;
      if (!tail) return piece;
      const { files, offLimits } = this.assessment;
      this.inTarget ??= byName([
        ...[...files.under('')].map(({ path }) => path),
        ...offLimits.paths.flatMap((path) => this.pathsUnder(path)),
      ]);
      const name = folded(nameOf(tail));
      // `./index.js` says where it is, and is not every other `index.js`.
      const isTelling = shortName !== undefined || tail.includes('/');
      const mayBe = unique([...(inMap.get(name) ?? []), ...(this.inTarget.get(name) ?? [])]).filter(
        (path) =>
          path !== original &&
          ((isTelling && folded(`/${path}`).endsWith(folded(`/${tail}`))) || this.sizeOf(path) === content.length),
      );
      return mayBe.length > 0 ? { ...piece, mayBe } : piece;
    });
  }

  private sizeOf(path: string): number | undefined {
    return attempt(() => this.files.stat(absolutePath(this.assessment.target, path))?.size);
  }

  private pathsUnder(path: string): string[] {
    if (!path.endsWith('/')) return [path];
    const entries = attempt(() => this.files.list(absolutePath(this.assessment.target, path))) ?? [];
    return entries.flatMap((entry) => this.pathsUnder(path + entry.name + (entry.isDirectory() ? '/' : '')));
  }
}

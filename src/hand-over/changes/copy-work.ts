import type { Plan } from '../../session/plan.ts';
import { ArgumentError, causeOf, errorCode, UserError } from '../../system/errors.ts';
import { attempt } from '../../system/files.ts';
import { isWithin, parentOf } from '../../text/paths.ts';
import { shortList } from '../../text/wording.ts';
import { type Base, changedFiles, openBase, versionInCopy } from '../copy/base.ts';
import { copiesOf, findCopy, SHARED_COPY, type WorkingCopy } from '../copy/register.ts';
import { DISARMED_SETTINGS } from '../copy/rules.ts';
import { locate } from '../copy/sources.ts';
import { findRenames } from './renames.ts';
import type { Original } from './secrets.ts';
import { type Edit, type Spot, type Version, versionAt } from './version.ts';
import type { Withholding } from './withheld.ts';

/** Stands for a base that an earlier release did not keep. Nothing merges with it. */
const UNKNOWN: Version = { bytes: Buffer.of(), mode: 0o644, isLink: false };

export interface CopyEdit extends Edit {
  /** In the copy. */
  place: string;
  from?: Spot & { place: string };
  /** It has no original, as it lies beside a target that is a single file. */
  isStray?: boolean;
}

function onlyCopy({ system, workspace }: Plan): WorkingCopy {
  const copies = copiesOf(system, workspace);
  if (copies.length < 2) return copies[0] ?? findCopy(system, workspace, SHARED_COPY);
  throw new ArgumentError(
    `Name one of the copies: ${shortList(
      copies.map(({ name }) => name),
      10,
    )}`,
  );
}

function withRenames(edits: CopyEdit[]): CopyEdit[] {
  const gone = edits.flatMap((edit) =>
    edit.before && !edit.after ? { path: edit.path, version: edit.before, edit } : [],
  );
  const come = edits.flatMap((edit) =>
    edit.after && !edit.before ? { path: edit.path, version: edit.after, edit } : [],
  );
  const left = new Set(edits);
  for (const [{ edit: old }, { edit }] of findRenames(gone, come)) {
    const { path, location, root, place, before } = old;
    Object.assign(edit, { before, from: { path, location, root, place } });
    left.delete(old);
  }
  return [...left];
}

/** The work in a copy, as edits to the original. */
export class CopyWork {
  readonly edits: CopyEdit[];

  static async read(plan: Plan, name: string | undefined): Promise<CopyWork> {
    const copy = name === undefined ? onlyCopy(plan) : findCopy(plan.system, plan.workspace, name);
    try {
      return new CopyWork(plan, copy, await openBase(plan.system, copy));
    } catch (error) {
      if (!errorCode(error)) throw error;
      throw new UserError(`Cannot read the copy in ${copy.path}: ${causeOf(error)}. Mend that, and try again.`);
    }
  }

  private constructor(
    private readonly plan: Plan,
    readonly copy: WorkingCopy,
    readonly base: Base,
  ) {
    const { system, target } = plan;
    const [first] = base.sources;
    if (first && !first.location.startsWith(target.location))
      throw new UserError(
        `The copy ${copy.name} was made of ${first.location}, and the workspace now names ${target.path}. Refresh it first: discover make copy --copy ${copy.name}`,
      );
    const edits = changedFiles(system, copy).map(({ place, status }): CopyEdit => {
      const stray = { path: place, location: target.location + place, root: target.location, isStray: true };
      const before = status === 'added' ? base.read(DISARMED_SETTINGS + place) : (base.read(place) ?? UNKNOWN);
      return { ...(this.spotOf(place) ?? stray), place, before, after: versionInCopy(system.files, copy, place) };
    });
    this.edits = withRenames(edits.filter(({ before, after }) => before ?? after));
  }

  spotOf(place: string): Spot | undefined {
    const origin = this.base.originOf(place);
    return origin && this.inSource(origin);
  }

  /** The spot of a file that the copy was never given. */
  newcomerAt(location: string): Spot | undefined {
    const found = locate(this.base.sources, 'location', location);
    return found && !this.base.has(found.place) && !this.base.has(DISARMED_SETTINGS + found.place)
      ? this.inSource(found)
      : undefined;
  }

  wasGivenFolder(location: string): boolean {
    const found = locate(this.base.sources, 'location', `${location}/`);
    return found !== undefined && this.base.holdsFolder(found.place);
  }

  /** The files of the original that the copy's masks came from, one at a time. None that is off-limits by now. */
  *maskedOriginals(withholding: Withholding): Generator<Original> {
    for (const place of this.base.masked) {
      const spot = this.spotOf(place);
      if (!spot || withholding.ofSpot(spot) === 'offLimits') continue;
      const version = attempt(() => versionAt(this.plan.system.files, spot));
      if (version && !version.isLink) yield { path: spot.path, bytes: version.bytes };
    }
  }

  private inSource({ path, location }: Omit<Spot, 'root'>): Spot {
    const source = this.base.sources.find((one) => isWithin(location, one.location))?.location ?? location;
    return { path, location, root: source.endsWith('/') ? source : parentOf(source) };
  }
}

export function placesOf({ place, from }: CopyEdit): string[] {
  return from ? [from.place, place] : [place];
}

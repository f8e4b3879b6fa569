import { UserError } from '../../system/errors.ts';
import { type BranchFile, replayOnBranch } from '../history/branch.ts';
import type { Changes } from './changes.ts';
import { type CopyEdit, placesOf } from './copy-work.ts';
import { modeOf } from './patch.ts';
import type { ApplyResult } from './results.ts';
import { Secrets } from './secrets.ts';
import type { Withholding } from './withheld.ts';

const NO_LOCATIONS = new Set<string>();

/** Each commit is held to the same rules as the files, since one may add what a later one removes. */
export async function applyOnBranch(
  { plan, masker, work, copy }: Changes,
  withholding: Withholding,
  chosen: CopyEdit[],
  name: string,
): Promise<Pick<ApplyResult, 'applied' | 'withheld'>> {
  const { system, target, signal } = plan;
  const secrets = new Secrets(masker, work.maskedOriginals(withholding));
  const isInTarget = (place: string): boolean => work.spotOf(place)?.location === target.location + place;
  const [accepted, changed] = [new Set(chosen.flatMap(placesOf)), new Set(work.edits.flatMap(placesOf))];
  const now = new Map(work.edits.map(({ place, after }) => [place, after]));

  const admits = (place: string, file: BranchFile | undefined): boolean => {
    const spot = work.spotOf(place);
    if (!spot || !isInTarget(place) || (changed.has(place) && !accepted.has(place))) return false;
    const after = file && { bytes: file.bytes, mode: 0, isLink: file.mode === '120000' };
    const before = work.newcomerAt(spot.location) ? undefined : { bytes: Buffer.of(), mode: 0, isLink: false };
    const reason = withholding.ofEdit({ ...spot, before, after }, NO_LOCATIONS);
    return !reason || (accepted.has(place) && (reason === 'settings' || reason === 'throughLink'));
  };
  const restore = (path: string, bytes: Buffer, earlier: Buffer[]): Buffer => {
    for (const version of earlier) secrets.learn({ bytes: version, path });
    const whole = secrets.restore(bytes);
    if (whole) return whole;
    throw new UserError(
      `No branch was made: ${path} holds a mask whose secret is no longer in the original. Take the mask out, and try again.`,
    );
  };
  const read = (place: string): BranchFile | undefined => {
    const version = now.get(place);
    return version && { bytes: version.bytes, mode: modeOf(version) };
  };
  const message = copy.task ?? `Apply the changes of ${copy.name}`;
  const replay = { target, copy: copy.path, name, changed: [...changed], read, admits, restore, message, signal };
  const { paths, leftOut } = await replayOnBranch(system, replay);
  const outside = chosen.filter(({ place }) => !isInTarget(place)).map(({ path }) => path);
  const reason = 'the branch cannot hold it, so apply it without one';
  return { applied: paths, withheld: [...leftOut, ...outside].map((path) => ({ path, reason })) };
}

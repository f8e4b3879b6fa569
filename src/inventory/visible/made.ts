import type { Boundary } from '../../file-index/boundary.ts';
import type { MadeFile, MadeSource, MadeSources } from '../../survey/made.ts';
import { inventoryPath, type Target } from '../../target/target.ts';
import { spellingsOf } from '../../text/source-maps.ts';

const NOT_TEXT =
  /\.(png|jpe?g|gif|webp|ico|icns|svg|woff2?|[ot]tf|eot|mp[34]|wav|ogg|webm|node|wasm|exe|dll|so|dylib|pak|bin|map|pdf|zip)$/i;

export interface VisibleMade extends MadeSources {
  /** The inventory path of `derived/`. */
  path: string;
}

/** A map's paths start from wherever it was built, so each of their ends is tried too. */
export function isMadeFromOffLimits(
  boundary: Boundary,
  from: string,
  { original, mayBe = [], shortName }: Pick<MadeFile, 'original' | 'mayBe' | 'shortName'>,
): boolean {
  if (boundary.isEmpty) return false;
  const hidesAnEnd = (path: string): boolean =>
    path.split('/').some((part, at, parts) => part !== '..' && boundary.hides(parts.slice(at).join('/')));
  return (
    (from.endsWith('.map') && boundary.hides(from.slice(0, -'.map'.length))) ||
    [...spellingsOf(original), ...mayBe].some(hidesAnEnd) ||
    (shortName !== undefined && boundary.mayHide(shortName))
  );
}

/** What was made from nothing that is off-limits by now. */
export function visibleMade(
  { location, made }: MadeSources,
  target: Target,
  boundary: Boundary,
  excludedTypes: ReadonlySet<string>,
): VisibleMade {
  const path = inventoryPath(target, location);
  const open = made.flatMap((one): MadeSource[] => {
    if (
      boundary.hides(one.from) ||
      excludedTypes.has('source') ||
      (one.kind === 'unpack' && excludedTypes.has('binary'))
    )
      return [];
    const files = one.files.filter(
      (file) => !isMadeFromOffLimits(boundary, one.from, file) && !boundary.hides(path + file.place),
    );
    return files.length > 0 ? [{ ...one, files }] : [];
  });
  return { location, path, made: open };
}

/** The product's own files of one kind, by inventory path, with their sizes. */
export function madeFiles({ path, made }: VisibleMade, kind: MadeSource['kind']): Map<string, number> {
  const files = made.flatMap((one) => (one.kind === kind ? one.files : []));
  const isRead = (place: string): boolean => !NOT_TEXT.test(place);
  return new Map(
    files
      .filter(({ isThirdParty, place }) => !isThirdParty && isRead(place))
      .map(({ place, bytes }) => [path + place, bytes]),
  );
}

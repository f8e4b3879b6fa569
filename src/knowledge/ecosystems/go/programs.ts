// The programs of a Go module, and whether one serves.
import { captures, textAt } from '../../../text/loose-data.ts';
import type { ManifestSource } from '../../manifest.ts';
import { type FileView, type FolderView, fileAt, folderAt } from '../../tree.ts';

const MOST_FILES_READ = 30;
const SERVES =
  /\bgrpc\.NewServer\(|\.NewConsumerGroup\(|\bkafka\.New(Reader|Consumer)\(|\bctrl\.NewManager\(|\blambda\.Start\(/;
const LISTENS = /\.ListenAndServe(TLS)?\(|\bnet\.Listen\("tcp/;
/** Command-line tools listen too: for a profiler, or for the end of a login in the browser. */
const LISTENS_IN_PASSING = /"net\/http\/pprof"|\bAuthCodeURL\(/;

export const sourcesOf = ({ files }: FolderView): FileView[] =>
  files.filter(({ name }) => /(?<!_test)\.go$/.test(name));

/** The module's shipped folders, to a depth. Go itself passes over those that start with `_` or a dot. */
export function packagesOf(folder: FolderView, depth = Infinity): FolderView[] {
  const inner = folder.folders.filter(
    (one) => depth > 0 && one.ownZone === folder.ownZone && !/^[_.]|^vendor$/.test(one.name) && !fileAt(one, 'go.mod'),
  );
  return [folder, ...inner.flatMap((one) => packagesOf(one, depth - 1))];
}

function isMainPackage(folder: FolderView, { head }: ManifestSource): boolean {
  // A generator that the build ignores may be `package main` inside a library.
  for (const file of [fileAt(folder, 'main.go'), ...sourcesOf(folder).slice(0, 3)]) {
    const code = head(file);
    if (/^package /m.test(code) && !/^\/\/ ?(go:|\+)build (ignore|tools|mage)/m.test(code))
      return /^package main\b/m.test(code);
  }
  return false;
}

export function programsOf(source: ManifestSource): FolderView[] {
  const isUsual = (place: FolderView): boolean =>
    place === source.folder || [place.name, place.parent?.name].includes('cmd');
  const places = packagesOf(source.folder, 3).filter(
    (place) =>
      (isUsual(place) || fileAt(place, 'main.go')) &&
      !/(^|\/)(internal|tools?|hack|scripts?|gen\w*)\//.test(place.path.slice(source.folder.path.length)),
  );
  const programs = places.filter((place) => isMainPackage(place, source));
  return programs.some(isUsual) ? programs.filter(isUsual) : programs;
}

/** The file that holds `func main`, from the module's folder. */
export function mainFileOf(program: FolderView, { folder, parsed }: ManifestSource): string[] {
  const isLikely = ({ name }: FileView): number => Number(name === 'main.go' || name === `${program.name}.go`);
  const main = sourcesOf(program)
    .sort((a, b) => isLikely(b) - isLikely(a))
    .slice(0, MOST_FILES_READ)
    .find((file) => /^func main\(/m.test(textAt(parsed(file, String)) ?? ''));
  return main ? [program.path.slice(folder.path.length) + main.name] : [];
}

/** By the program's own files, and by those of the packages that it hands the serving to. */
export function isServer(program: FolderView, module: string, { folder, parsed }: ManifestSource): boolean {
  const read = (places: FolderView[]): string[] =>
    places
      .flatMap(sourcesOf)
      .slice(0, MOST_FILES_READ)
      .map((file) => textAt(parsed(file, String)) ?? '');
  const serves = (code: string): boolean => SERVES.test(code) || (LISTENS.test(code) && !LISTENS_IN_PASSING.test(code));
  const own = read([program, ...program.folders.filter(({ name }) => program !== folder && /^serve/.test(name))]);
  const imported = captures(own.join('\n'), /"([^"\s]+\/(?:\w*server|app|api|http|grpc|web))"$/gm)
    .filter((path) => path.startsWith(`${module}/`))
    .flatMap((path) => folderAt(folder, path.slice(module.length)) ?? []);
  return own.some(serves) || read([...new Set(imported)]).some(serves);
}

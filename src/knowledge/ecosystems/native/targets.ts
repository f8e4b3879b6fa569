// What a native project is, by the programs and libraries that its build files name in any of its shipped folders.
import { textAt } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import type { ComponentKind, ManifestSource } from '../../manifest.ts';
import { type FileView, type FolderView, fileAt } from '../../tree.ts';

const MOST_BUILD_FILES = 60;
const SIDE_FOLDER =
  /^(tools?|utils?|contrib|deps|subprojects|ext(ern(al)?)?|third[-_]?party|3rd[-_]?party|cmake|fuzz\w*)$/i;
const SIDE_TARGET = /test|example|sample|demo|bench|fuzz/i;
const WINDOWED =
  /\bMACOSX_BUNDLE\b|\bQt[\w${}]*::(Widgets|Quick)\b|\bgtk(mm|\+|4)|\blibadwaita|\bwxWidgets|\bjuce_add_gui_app|win_subsystem\s*:\s*'windows/i;
const SERVES =
  /\b(ServerBuilder|MHD_start_daemon|mg_http_listen|evhttp_bind_socket|httplib::Server|crow::\w*App|drogon::app)\b|(?<![\w.>])(uv_)?listen\s*\([^;]*,/;

export interface BuildFile {
  folder: FolderView;
  code: string;
}

export interface Target {
  name: string;
  /** Where it is declared. */
  from: BuildFile;
}

/** The build files of that name in the project's folder and below it, the outermost first. */
export function buildFilesOf({ folder, parsed }: ManifestSource, name: string): BuildFile[] {
  const places = [folder];
  for (const place of places)
    places.push(...place.folders.filter((one) => one.ownZone === folder.ownZone && !SIDE_FOLDER.test(one.name)));
  return places
    .flatMap((place) => fileAt(place, name) ?? [])
    .filter(({ zone }) => zone !== 'vendored')
    .slice(0, MOST_BUILD_FILES)
    .map((file) => ({ folder: file.folder, code: withoutComments(textAt(parsed(file, String)) ?? '', 'hash') }));
}

/** The pattern captures a target's name, or several parted by spaces. */
export function targetsOf(files: readonly BuildFile[], pattern: RegExp): Target[] {
  return files.flatMap((from) =>
    [...from.code.matchAll(pattern)].flatMap(([, names = '']) =>
      names
        .split(/[\s\\]+/)
        .filter(Boolean)
        .map((name) => ({ name, from })),
    ),
  );
}

export function kindOfProgram({ name, from }: Target, { folder, head, parsed }: ManifestSource): ComponentKind {
  if (WINDOWED.test(from.code)) return 'app';
  const mains = [from.folder, ...from.folder.folders.filter((one) => one.name === 'src')]
    .flatMap(({ files }) => files)
    .filter(
      (file) =>
        /\.(c|cc|cpp)$/.test(file.name) && (/^(main|server)\./.test(file.name) || file.name.startsWith(`${name}.`)),
    );
  // A daemon's sockets may lie far down its entry file, and a service unit makes that worth reading whole.
  const hasUnit = [folder, ...folder.folders].some(({ files }) =>
    files.some((file) => file.name.startsWith(`${name}.service`)),
  );
  const codeOf = (file: FileView): string => (hasUnit && textAt(parsed(file, String))) || head(file);
  return /(daemon|server)$/i.test(name) || mains.some((file) => SERVES.test(withoutComments(codeOf(file), 'slashes')))
    ? 'server'
    : 'cli';
}

export function kindOfTargets(
  source: ManifestSource,
  project: string | undefined,
  allPrograms: readonly Target[],
  allLibraries: readonly Target[],
  isInstalledForReuse: boolean,
): ComponentKind {
  const plain = (name = ''): string => name.toLowerCase().replace(/^lib|\.l?a$|[-_]/g, '');
  const isNamesake = ({ name }: Target): boolean => plain(name) === plain(project) || /project_name/i.test(name);
  const isMain = (target: Target): boolean => isNamesake(target) || !SIDE_TARGET.test(target.name);
  const [programs, libraries] = [allPrograms.filter(isMain), allLibraries.filter(isMain)];
  const namesake = programs.find(isNamesake);
  if (namesake) return kindOfProgram(namesake, source);
  if (libraries.length > 0 && (programs.length === 0 || isInstalledForReuse)) return 'library';
  const kinds = programs.map((program) => kindOfProgram(program, source));
  // A plain program beside the library of the project's name may as well be its utility.
  const fallback = programs.length === 0 || libraries.some(isNamesake) ? 'unknown' : 'cli';
  return (['app', 'server'] as const).find((kind) => kinds.includes(kind)) ?? fallback;
}

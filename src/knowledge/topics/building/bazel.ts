import { posix } from 'node:path';
import { captures } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import type { Call } from '../../build-code/call.ts';
import { scanCalls } from '../../build-code/scan.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { type FolderView, fileAt, hasFile, upwardFrom } from '../../tree.ts';

const WORKSPACE = /^(MODULE\.bazel|WORKSPACE(\.bazel)?)$/;
/** Where one of these builds the code as well, it says better what the components are. */
const OTHER_BUILD = /^(go\.mod|Cargo\.toml|CMakeLists\.txt|meson\.build|pom\.xml|build\.gradle(\.kts)?)$/;
const OTHER_PACKAGE = /^(package\.json|pyproject\.toml|setup\.py)$/;
const LANGUAGES: Record<string, string> = {
  cc: 'C++',
  go: 'Go',
  java: 'Java',
  py: 'Python',
  rust: 'Rust',
  kt_jvm: 'Kotlin',
  scala: 'Scala',
  swift: 'Swift',
  android: 'Java',
  ios: 'Swift',
};
const RULE = new RegExp(`^(${Object.keys(LANGUAGES).join('|')})_(binary|application|library)$`);

function rulesIn(folder: FolderView, { head }: ManifestSource): Call[] {
  return scanCalls(head(fileAt(folder, 'BUILD.bazel') ?? fileAt(folder, 'BUILD')), 'python').all(RULE);
}

function targetsIn(source: ManifestSource, label: string): Declared {
  const rules = rulesIn(source.folder, source);
  const programs = rules.filter(({ path }) => !path.endsWith('_library'));
  const platform = RULE.exec((programs[0] ?? rules[0])?.path ?? '')?.[1] ?? '';
  const name = programs.length === 1 ? programs[0]?.setting('name') : undefined;
  const hasTests = ({ files, folders }: FolderView): boolean =>
    files.some((file) => /test/i.test(file.name)) || folders.some((one) => /test/i.test(one.name) || hasTests(one));
  const all = shellWord(`//${label}...`);
  return {
    language: LANGUAGES[platform],
    kind:
      programs.length > 0 && /android|ios/.test(platform) ? 'app' : /server$/.test(name ?? '') ? 'server' : undefined,
    isProgram: programs.length > 0,
    isForReuse: programs.length === 0,
    commands: {
      build: `bazel build ${all}`,
      test: hasTests(source.folder) ? `bazel test ${all}` : undefined,
      run: name && `bazel run ${shellWord(`//${label.slice(0, -1)}:${name}`)}`,
    },
  };
}

function readWorkspace(source: ManifestSource): Declared | undefined {
  const { file, folder, text } = source;
  if (hasFile(folder, OTHER_BUILD) || (file.name !== 'MODULE.bazel' && fileAt(folder, 'MODULE.bazel')))
    return undefined;
  const code = scanCalls(text, 'python');
  const call = code.body.find(({ path }) => path === 'module' || path === 'workspace');
  return {
    ...targetsIn(source, ''),
    name: call?.setting('name'),
    version: call?.setting('version'),
    isWrapper: rulesIn(folder, source).length === 0,
    runtime: code.all('bazel_dep').flatMap((one) => one.setting('name') ?? []),
  };
}

/** Nearly every folder is a Bazel package. A member is an outermost one that builds something. */
function readMember(source: ManifestSource): Declared | undefined {
  const places = upwardFrom(source.folder);
  const depth = places.findIndex((place) => hasFile(place, WORKSPACE));
  const top = places[depth];
  if (!top || depth === 0 || hasFile(source.folder, OTHER_PACKAGE)) return undefined;
  if (places.slice(0, depth + 1).some((place) => hasFile(place, OTHER_BUILD))) return undefined;
  const builds = (place: FolderView): boolean => rulesIn(place, source).length > 0;
  if (!builds(source.folder) || places.slice(1, depth).some(builds)) return undefined;
  const label = source.folder.path.slice(top.path.length);
  const used = scanCalls(source.text, 'python')
    .filter(({ text, path }) => (text ?? path).startsWith('//'))
    .flatMap(({ text, path }) => captures(text ?? path, /^\/\/(?!visibility:)([\w/.-]+)/g));
  return {
    ...targetsIn(source, label),
    uses: used.map((path) => posix.relative(`/${label}`, `/${path}`)).filter(Boolean),
  };
}

export const BAZEL: readonly ManifestFormat[] = [
  {
    label: 'Bazel',
    language: 'Starlark',
    files: ['MODULE.bazel', 'WORKSPACE{,.bazel}'],
    isBuildFile: true,
    read: readWorkspace,
  },
  { label: 'Bazel', language: 'Starlark', files: ['BUILD{,.bazel}'], isBuildFile: true, read: readMember },
];

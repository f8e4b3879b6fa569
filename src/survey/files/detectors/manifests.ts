import type { Reader } from '../../../file-index/reader.ts';
import { type Folder, type IndexedFile, type OwnZone, pathOf } from '../../../file-index/tree.ts';
import { attempt } from '../../../system/files.ts';
import { unique } from '../../../text/lists.ts';
import { repositoryId, webUrl } from '../../../text/urls.ts';
import type { DetectorFactory } from '../detector.ts';
import { BEAM_FORMATS } from '../ecosystems/beam.ts';
import { DART_FORMATS } from '../ecosystems/dart.ts';
import { DOTNET_FORMATS } from '../ecosystems/dotnet.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../ecosystems/format.ts';
import { GO_FORMATS } from '../ecosystems/go.ts';
import { GRADLE_FORMATS } from '../ecosystems/gradle.ts';
import { JAVASCRIPT_FORMATS } from '../ecosystems/javascript.ts';
import { kindOf } from '../ecosystems/kinds.ts';
import { LUA_FORMATS } from '../ecosystems/lua.ts';
import { MAVEN_FORMATS } from '../ecosystems/maven.ts';
import { NATIVE_FORMATS } from '../ecosystems/native.ts';
import { PHP_FORMATS } from '../ecosystems/php.ts';
import { PYTHON_FORMATS } from '../ecosystems/python.ts';
import { RUBY_FORMATS } from '../ecosystems/ruby.ts';
import { RUST_FORMATS } from '../ecosystems/rust.ts';
import { SCALA_FORMATS } from '../ecosystems/scala.ts';
import { SWIFT_FORMATS } from '../ecosystems/swift.ts';
import { ZIG_FORMATS } from '../ecosystems/zig.ts';
import type { Manifest } from '../findings.ts';
import { portsIn } from './port-numbers.ts';

const FORMATS: readonly ManifestFormat[] = [
  ...BEAM_FORMATS,
  ...DART_FORMATS,
  ...DOTNET_FORMATS,
  ...GO_FORMATS,
  ...GRADLE_FORMATS,
  ...JAVASCRIPT_FORMATS,
  ...LUA_FORMATS,
  ...MAVEN_FORMATS,
  ...NATIVE_FORMATS,
  ...PHP_FORMATS,
  ...PYTHON_FORMATS,
  ...RUBY_FORMATS,
  ...RUST_FORMATS,
  ...SCALA_FORMATS,
  ...SWIFT_FORMATS,
  ...ZIG_FORMATS,
];

const LARGEST_MANIFEST = 2 * 2 ** 20;
const NEIGHBOUR_BYTES = 16_384;

export const detectManifests: DetectorFactory = ({ reader, findings }) => {
  const picked = new Map<IndexedFile, ManifestFormat>();
  const neighbours = neighbourAccess(reader);

  function record(file: IndexedFile, format: ManifestFormat): void {
    const path = pathOf(file);
    try {
      const text = reader.wholeText(file, LARGEST_MANIFEST);
      const declared = format.read({ file, folder: file.folder, text, ...neighbours });
      if (!declared) return;
      const manifest = manifestOf(file, format, declared);
      findings.manifests.push(manifest);
      if (manifest.zone === 'shipped' && declared.ports)
        for (const port of unique(declared.ports.flatMap(portsIn))) findings.ports.push({ path, port });
    } catch (error) {
      // Fixtures are often broken on purpose.
      if (file.folder.ownZone === 'fixture') return;
      findings.unknown.push({ path, reason: error instanceof Error ? error.message : String(error) });
    }
    if (!format.isBuildFile)
      findings.config.push({ path, category: 'manifest', purpose: `${format.ecosystem} manifest` });
  }

  return {
    stems: unique(FORMATS.flatMap(({ stems }) => stems ?? [])),
    extensions: unique(FORMATS.flatMap(({ extensions }) => extensions ?? [])),
    inspect(file) {
      const format = FORMATS.find(
        ({ names, inFolder = file.folder.name }) => inFolder === file.folder.name && names.test(file.name),
      );
      if (format && !(format.isForRootOnly && file.folder.parent)) picked.set(file, format);
    },
    // A manifest is judged by the files around it too, so it waits until the tree is whole.
    finish() {
      for (const [file, format] of picked) record(file, format);
    },
  };
};

function neighbourAccess(reader: Reader): Pick<ManifestSource, 'head' | 'parsed'> {
  const known = new Map<IndexedFile, unknown>();
  return {
    head: (file) => (file ? reader.text(file, NEIGHBOUR_BYTES) : ''),
    parsed(file, parse) {
      if (!file) return undefined;
      if (known.has(file)) return known.get(file);
      // There is nothing to inherit from a broken file, and a broken manifest is reported under its own path.
      const data = attempt(() => parse(reader.wholeText(file, LARGEST_MANIFEST)));
      known.set(file, data);
      return data;
    },
  };
}

/** In a monorepo, a package's name may say that it is no part of the product, where its place does not. */
function zoneOf({ ownZone, name: folderName, parent }: Folder, { name, isPrivate }: Declared): OwnZone {
  if (ownZone !== 'shipped' || !parent) return ownZone;
  if (!name) return /[-_]template$/.test(folderName) ? 'fixture' : ownZone;
  if (!isPrivate) return ownZone;
  if (/[-_](examples?|playground)$/.test(folderName)) return 'example';
  if (/[-_](tests?|e2e|benchmarks?)$/.test(folderName)) return 'test';
  return name.startsWith('_') ? 'upkeep' : ownZone;
}

function manifestOf(file: IndexedFile, format: ManifestFormat, declared: Declared): Manifest {
  const { links = {}, runtime = [], development = [] } = declared;
  return withoutGaps({
    path: pathOf(file),
    zone: zoneOf(file.folder, declared),
    ecosystem: format.ecosystem,
    language: declared.language ?? format.language,
    registry: format.registry,
    name: oneLine(declared.name),
    version: oneLine(declared.version),
    description: oneLine(declared.description),
    licence: oneLine(declared.licence?.split('\n')[0]),
    isPrivate: declared.isPrivate ?? false,
    isWrapper: declared.isWrapper ?? false,
    ...kindOf(format.ecosystem, declared),
    dependencies: unique([...runtime, ...development].map((name) => name.toLowerCase())).sort(),
    links: withoutGaps({
      repository: repositoryUrl(links.repository),
      homepage: webUrl(links.homepage),
      documentation: webUrl(links.documentation),
      issues: webUrl(links.issues),
    }),
    commands: withoutGaps(declared.commands ?? {}),
  });
}

/** A page that a browser can open, however the manifest spells the repository. */
function repositoryUrl(link: string | undefined): string | undefined {
  const id = repositoryId(link);
  return webUrl(link?.replace(/^(scm:git:|git\+)+/, '').replace(/\.git$/, '')) ?? (id && `https://${id}`);
}

function oneLine(text: string | undefined): string | undefined {
  return text?.replace(/\s+/g, ' ').trim().slice(0, 300) || undefined;
}

function withoutGaps<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as T;
}

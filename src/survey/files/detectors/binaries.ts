import type { Reader } from '../../../file-index/reader.ts';
import { type IndexedFile, pathOf } from '../../../file-index/tree.ts';
import { BINARY_TYPES, type BinaryType } from '../../../knowledge/binary-types.ts';
import { rowsOf } from '../../../knowledge/knowledge.ts';
import { type Matcher, matcher } from '../../../knowledge/names.ts';
import { folderAt, HEAD_BYTES, hasFile, PLAIN_FILE, upwardFrom } from '../../../knowledge/tree.ts';
import type { DetectorFactory } from '../detector.ts';
import type { Binary } from '../findings.ts';
import { namesTheProject } from './copied-code.ts';

const TYPES = Object.keys(BINARY_TYPES) as BinaryType[];
const EXTENSIONS = ['', ...TYPES.flatMap((type) => BINARY_TYPES[type].extensions)];
/** What follows the last dot of `libz.so.1` or `tool-1.2-linux_amd64`. */
const VERSION_OR_PLATFORM = /^\d|linux|darwin|macos|amd64|arm64|x86|x64/;

function binaryType(bytes: Buffer, extension: string): BinaryType | undefined {
  const magic = bytes.toString('hex', 0, 4);
  return TYPES.find((type) => BINARY_TYPES[type].matches(magic, bytes, extension));
}

const PROJECT_FILE = matcher([
  'pom.xml',
  'build.{xml,gradle,gradle.kts,sbt}',
  '*.{sln,csproj}',
  'CMakeLists.txt',
  'mix.exs',
  'go.mod',
  'Gemfile',
]);
const LIBRARY_FILE = /\.(jar|aar|dll|dylib|so(\.\d+)*)$/i;
const LIBRARY_PLACE = /(^|\/)(libs?|libraries|jniLibs|dependencies|references)\/|-\d+\.\d+[^/]*\.[ja]ar$/i;
/** Built elsewhere, once for each platform. */
const PLATFORM_PLACE = /(linux|darwin|macos|osx|win(dows|32)?)[-_](x86|x64|arm|amd64|aarch64)[^/]*\//i;
const REDISTRIBUTABLE =
  /^((msvc[mpr]|vcruntime|vccorlib|vcomp|vcamp|concrt|mfcm?|d3dcompiler_)\d\w*|(api|ext)-ms-[\w-]+|ucrtbased?|webview2loader)\.dll$|^vc_?redist[\w.]*\.exe$/i;

/** A library that a project keeps among its sources is one that it builds on. Without sources, it is the product. */
function isCopiedLibrary(file: IndexedFile, reader: Reader): boolean {
  if (file.zone !== 'shipped' || !LIBRARY_FILE.test(file.name)) return false;
  if (!LIBRARY_PLACE.test(pathOf(file)) && !PLATFORM_PLACE.test(file.folder.path)) return false;
  const hasSources = upwardFrom(file.folder).some((above) => folderAt(above, 'src') || hasFile(above, PROJECT_FILE));
  return hasSources && !namesTheProject(reader, file);
}

function roleOf({ name, folder, zone }: IndexedFile, buildWrapper: Matcher): Binary['role'] {
  if (buildWrapper.test(name)) return 'tooling';
  if (REDISTRIBUTABLE.test(name)) return 'vendored';
  if (folder.ownZone === 'shipped') return zone === 'vendored' ? 'vendored' : 'product';
  if (folder.ownZone !== 'upkeep') return 'fixture';
  // Dotted folders count as tooling, but some are where a build puts the product.
  return /(^|\/)\.(build|next|output)\//.test(folder.path) ? 'product' : 'tooling';
}

export const detectBinaries: DetectorFactory = ({ reader, knowledge, findings }) => {
  const buildWrapper = matcher(rowsOf(knowledge, 'buildWrappers'), true);
  const inspect = (file: IndexedFile): void => {
    if (file.language || PLAIN_FILE.test(file.name)) return;
    const type = binaryType(reader.head(file, HEAD_BYTES), file.extension);
    if (!type) return;
    if (isCopiedLibrary(file, reader)) {
      file.zone = 'vendored';
      findings.setAside.push({ path: pathOf(file), reason: 'vendored' });
    }
    findings.binaries.push({ path: pathOf(file), type, role: roleOf(file, buildWrapper) });
  };
  return {
    extensions: EXTENSIONS,
    everywhere: true,
    inspect,
    inspectFolder({ files, folders, parent }) {
      const isLoneFile = !parent && files.length === 1 && folders.length === 0;
      for (const file of files) {
        if (file.language || !(isLoneFile || VERSION_OR_PLATFORM.test(file.extension))) continue;
        if (!EXTENSIONS.includes(file.extension)) inspect(file);
      }
    },
  };
};

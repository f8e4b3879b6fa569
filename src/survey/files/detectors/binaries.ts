import { type IndexedFile, pathOf } from '../../../file-index/tree.ts';
import { words } from '../../../text/lists.ts';
import type { DetectorFactory } from '../detector.ts';
import type { Binary, BinaryType } from '../findings.ts';
import { HEAD_BYTES, PLAIN_FILE } from './source-marks.ts';

const EXTENSIONS = [
  '',
  ...words('so dylib dll exe jar war ear aar class pyc pyo pyd wasm asar node bin elf out bundle sys efi appimage'),
];
/** What follows the last dot of `libz.so.1` or `tool-1.2-linux_amd64`. */
const VERSION_OR_PLATFORM = /^\d|linux|darwin|macos|amd64|arm64|x86|x64/;

const BUILD_WRAPPER = /^(gradle|maven)-wrapper\.jar$|^sbt-launch.*\.jar$|^(nuget|paket(\.bootstrapper)?)\.exe$/i;

/** Reads a number, or gives -1 past the end. */
function numberAt(bytes: Buffer, offset: number, length: number, order: 'BE' | 'LE'): number {
  if (offset + length > bytes.length) return -1;
  return order === 'BE' ? bytes.readUIntBE(offset, length) : bytes.readUIntLE(offset, length);
}

function elf(bytes: Buffer): BinaryType | undefined {
  const [OBJECT_FILE, CORE_DUMP] = [1, 4];
  const kind = numberAt(bytes, 16, 2, bytes[5] === 2 ? 'BE' : 'LE');
  return kind === OBJECT_FILE || kind === CORE_DUMP ? undefined : 'elf';
}

function machO(bytes: Buffer): BinaryType | undefined {
  const [OBJECT_FILE, DEBUG_SYMBOLS] = [1, 10];
  const kind = numberAt(bytes, 12, 4, bytes[0] === 0xfe ? 'BE' : 'LE');
  return kind === OBJECT_FILE || kind === DEBUG_SYMBOLS ? undefined : 'mach-o';
}

/** The shared magic number is followed by a class file's version, 45 or more, or by a few architectures. */
function classOrUniversal(bytes: Buffer): BinaryType {
  return numberAt(bytes, 4, 4, 'BE') >= 45 ? 'jvm' : 'mach-o';
}

function portableExecutable(bytes: Buffer): BinaryType | undefined {
  const [PE32_PLUS, CLR_DIRECTORY] = [0x20b, 14];
  const header = numberAt(bytes, 0x3c, 4, 'LE');
  if (header < 0 || bytes.toString('latin1', header, header + 4) !== 'PE\0\0') return undefined;
  const optionalHeader = header + 24;
  const directories = optionalHeader + (numberAt(bytes, optionalHeader, 2, 'LE') === PE32_PLUS ? 112 : 96);
  const hasEntry = numberAt(bytes, directories - 4, 4, 'LE') > CLR_DIRECTORY;
  return hasEntry && numberAt(bytes, directories + CLR_DIRECTORY * 8, 4, 'LE') > 0 ? 'dotnet' : 'pe';
}

interface Signature {
  /** The first four bytes, in hexadecimal. */
  magic: RegExp;
  /** For a magic number too common to stand alone. */
  extension?: RegExp;
  type: BinaryType | ((bytes: Buffer) => BinaryType | undefined);
}

const SIGNATURES: Signature[] = [
  { magic: /^7f454c46/, type: elf },
  { magic: /^(feedfac[ef]|c[ef]faedfe)/, type: machO },
  { magic: /^cafebab[ef]/, type: classOrUniversal },
  { magic: /^4d5a/, type: portableExecutable },
  { magic: /^0061736d/, type: 'wasm' },
  { magic: /^504b0304/, extension: /^([jwea]ar)$/, type: 'jvm' },
  { magic: /^....0d0a/, extension: /^py[co]$/, type: (bytes) => (bytes.includes(0) ? 'python-bytecode' : undefined) },
  { magic: /^04000000/, extension: /^asar$/, type: 'asar' },
];

function binaryType(bytes: Buffer, extension: string): BinaryType | undefined {
  const start = bytes.toString('hex', 0, 4);
  const type = SIGNATURES.find((row) => row.magic.test(start) && (row.extension?.test(extension) ?? true))?.type;
  return typeof type === 'function' ? type(bytes) : type;
}

function roleOf({ name, folder }: IndexedFile): Binary['role'] {
  if (BUILD_WRAPPER.test(name)) return 'tooling';
  if (folder.ownZone === 'shipped') return 'product';
  if (folder.ownZone !== 'upkeep') return 'fixture';
  // Dotted folders count as tooling, but some are where a build puts the product.
  return /(^|\/)\.(build|next|output)\//.test(folder.path) ? 'product' : 'tooling';
}

export const detectBinaries: DetectorFactory = ({ reader, findings }) => {
  const inspect = (file: IndexedFile): void => {
    if (file.language || PLAIN_FILE.test(file.name)) return;
    const type = binaryType(reader.head(file, HEAD_BYTES), file.extension);
    if (type) findings.binaries.push({ path: pathOf(file), type, role: roleOf(file) });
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

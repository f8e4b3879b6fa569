import { words } from '../text/lists.ts';
import type { ConverterJob } from './converters.ts';

export type BinaryType = 'elf' | 'mach-o' | 'pe' | 'dotnet' | 'jvm' | 'python-bytecode' | 'wasm' | 'asar';
export type BinaryRow = 'binaries-managed' | 'binaries-native';

interface BinaryRecord {
  label: string;
  /** The dispatch row that it feeds. */
  row: BinaryRow;
  /** Files with these extensions are opened, as are those with none. The bytes decide. */
  extensions: readonly string[];
  /** `magic` is the first four bytes, in hexadecimal. */
  matches(magic: string, bytes: Buffer, extension: string): boolean;
  /** How to get source back from it. */
  recipe: { kind: 'decompile' | 'unpack'; method: string; quality: string; job?: ConverterJob; isBuiltIn?: true };
}

/** Reads a number, or gives -1 past the end. */
function numberAt(bytes: Buffer, offset: number, length: number, order: 'BE' | 'LE'): number {
  if (offset + length > bytes.length) return -1;
  return order === 'BE' ? bytes.readUIntBE(offset, length) : bytes.readUIntLE(offset, length);
}

function isLinkedElf(bytes: Buffer): boolean {
  const [OBJECT_FILE, CORE_DUMP] = [1, 4];
  const kind = numberAt(bytes, 16, 2, bytes[5] === 2 ? 'BE' : 'LE');
  return kind !== OBJECT_FILE && kind !== CORE_DUMP;
}

function isLinkedMachO(bytes: Buffer): boolean {
  const [OBJECT_FILE, DEBUG_SYMBOLS] = [1, 10];
  const kind = numberAt(bytes, 12, 4, bytes[0] === 0xfe ? 'BE' : 'LE');
  return kind !== OBJECT_FILE && kind !== DEBUG_SYMBOLS;
}

/** This magic number is followed by a class file's version, 45 or more, or by a few architectures. */
const CLASS_OR_UNIVERSAL = /^cafebab[ef]/;
const hasClassVersion = (bytes: Buffer): boolean => numberAt(bytes, 4, 4, 'BE') >= 45;

function portableExecutable(bytes: Buffer): 'dotnet' | 'pe' | undefined {
  const [PE32_PLUS, CLR_DIRECTORY] = [0x20b, 14];
  const header = numberAt(bytes, 0x3c, 4, 'LE');
  if (header < 0 || bytes.toString('latin1', header, header + 4) !== 'PE\0\0') return undefined;
  const optionalHeader = header + 24;
  const directories = optionalHeader + (numberAt(bytes, optionalHeader, 2, 'LE') === PE32_PLUS ? 112 : 96);
  const hasEntry = numberAt(bytes, directories - 4, 4, 'LE') > CLR_DIRECTORY;
  return hasEntry && numberAt(bytes, directories + CLR_DIRECTORY * 8, 4, 'LE') > 0 ? 'dotnet' : 'pe';
}

const NEAR_SOURCE = 'Very high (near-source)';
const DISASSEMBLY = {
  kind: 'decompile',
  method: 'Ghidra or radare2',
  quality: 'Low (disassembly only)',
  job: 'native',
} as const;

export const BINARY_TYPES: Record<BinaryType, BinaryRecord> = {
  elf: {
    label: 'ELF',
    row: 'binaries-native',
    extensions: words('so node bin elf out appimage'),
    matches: (magic, bytes) => magic === '7f454c46' && isLinkedElf(bytes),
    recipe: DISASSEMBLY,
  },
  'mach-o': {
    label: 'Mach-O',
    row: 'binaries-native',
    extensions: words('dylib bundle'),
    matches: (magic, bytes) =>
      CLASS_OR_UNIVERSAL.test(magic)
        ? !hasClassVersion(bytes)
        : /^(feedfac[ef]|c[ef]faedfe)/.test(magic) && isLinkedMachO(bytes),
    recipe: DISASSEMBLY,
  },
  pe: {
    label: 'PE',
    row: 'binaries-native',
    extensions: words('dll exe pyd sys efi'),
    matches: (magic, bytes) => magic.startsWith('4d5a') && portableExecutable(bytes) === 'pe',
    recipe: DISASSEMBLY,
  },
  dotnet: {
    label: '.NET',
    row: 'binaries-managed',
    extensions: words('dll exe'),
    matches: (magic, bytes) => magic.startsWith('4d5a') && portableExecutable(bytes) === 'dotnet',
    recipe: { kind: 'decompile', method: 'ILSpy', quality: NEAR_SOURCE, job: 'dotnet' },
  },
  jvm: {
    label: 'JVM',
    row: 'binaries-managed',
    extensions: words('jar war ear aar class'),
    matches: (magic, bytes, extension) =>
      CLASS_OR_UNIVERSAL.test(magic) ? hasClassVersion(bytes) : magic === '504b0304' && /^[jwea]ar$/.test(extension),
    recipe: { kind: 'decompile', method: 'CFR, Procyon or FernFlower', quality: NEAR_SOURCE, job: 'jvm' },
  },
  'python-bytecode': {
    label: 'Python bytecode',
    row: 'binaries-managed',
    extensions: words('pyc pyo'),
    matches: (magic, bytes, extension) => /^....0d0a/.test(magic) && /^py[co]$/.test(extension) && bytes.includes(0),
    recipe: { kind: 'decompile', method: 'uncompyle6 or decompyle3', quality: NEAR_SOURCE, job: 'python' },
  },
  wasm: {
    label: 'WebAssembly',
    row: 'binaries-native',
    extensions: ['wasm'],
    matches: (magic) => magic === '0061736d',
    recipe: { kind: 'decompile', method: 'wasm2wat', quality: 'Limited (WAT text)', job: 'wasm' },
  },
  asar: {
    label: 'Electron ASAR',
    row: 'binaries-managed',
    extensions: ['asar'],
    matches: (magic, _, extension) => magic === '04000000' && extension === 'asar',
    recipe: { kind: 'unpack', method: 'asar extract', quality: 'Lossless (bundled source)', isBuiltIn: true },
  },
};

import { type IndexedFile, pathOf } from '../../../file-index/tree.ts';
import { BINARY_TYPES, type BinaryType } from '../../../knowledge/binary-types.ts';
import { rowsOf } from '../../../knowledge/knowledge.ts';
import { type Matcher, matcher } from '../../../knowledge/names.ts';
import { HEAD_BYTES, PLAIN_FILE } from '../../../knowledge/tree.ts';
import type { DetectorFactory } from '../detector.ts';
import type { Binary } from '../findings.ts';

const TYPES = Object.keys(BINARY_TYPES) as BinaryType[];
const EXTENSIONS = ['', ...TYPES.flatMap((type) => BINARY_TYPES[type].extensions)];
/** What follows the last dot of `libz.so.1` or `tool-1.2-linux_amd64`. */
const VERSION_OR_PLATFORM = /^\d|linux|darwin|macos|amd64|arm64|x86|x64/;

function binaryType(bytes: Buffer, extension: string): BinaryType | undefined {
  const magic = bytes.toString('hex', 0, 4);
  return TYPES.find((type) => BINARY_TYPES[type].matches(magic, bytes, extension));
}

function roleOf({ name, folder }: IndexedFile, buildWrapper: Matcher): Binary['role'] {
  if (buildWrapper.test(name)) return 'tooling';
  if (folder.ownZone === 'shipped') return 'product';
  if (folder.ownZone !== 'upkeep') return 'fixture';
  // Dotted folders count as tooling, but some are where a build puts the product.
  return /(^|\/)\.(build|next|output)\//.test(folder.path) ? 'product' : 'tooling';
}

export const detectBinaries: DetectorFactory = ({ reader, knowledge, findings }) => {
  const buildWrapper = matcher(rowsOf(knowledge, 'buildWrappers'), true);
  const inspect = (file: IndexedFile): void => {
    if (file.language || PLAIN_FILE.test(file.name)) return;
    const type = binaryType(reader.head(file, HEAD_BYTES), file.extension);
    if (type) findings.binaries.push({ path: pathOf(file), type, role: roleOf(file, buildWrapper) });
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

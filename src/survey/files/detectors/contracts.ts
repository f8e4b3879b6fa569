import type { Reader } from '../../../file-index/reader.ts';
import { type IndexedFile, isOwn, type OwnZone, pathOf } from '../../../file-index/tree.ts';
import { CONTRACT_TYPES, type ContractType } from '../../../knowledge/contracts/contract-types.ts';
import { LARGEST_CONTRACT } from '../../../knowledge/contracts/reader.ts';
import { countLines } from '../../../text/decode.ts';
import { groupBy } from '../../../text/lists.ts';
import type { DetectorFactory } from '../detector.ts';
import type { Contract } from '../findings.ts';

const READERS = groupBy(
  (Object.keys(CONTRACT_TYPES) as ContractType[]).flatMap((type) =>
    CONTRACT_TYPES[type].readers.map((reader) => ({ type, ...reader })),
  ),
  ({ files }) => files,
);
const FILES_BY_EXTENSION = groupBy(
  [...READERS].flatMap(([files, readers]) => files.extensions.map((extension) => ({ extension, files, readers }))),
  ({ extension }) => extension,
);

/** A test corpus repeats a name such as `options.json` thousands of times. If the first are no contracts, none is. */
const MOST_MISSES = 100;

const ROLES: Partial<Record<OwnZone, Contract['role']>> = { fixture: 'fixture', test: 'fixture', example: 'sample' };

function contractIn(file: IndexedFile, reader: Reader): Omit<Contract, 'path' | 'role'> | undefined {
  for (const { files, readers } of FILES_BY_EXTENSION.get(file.extension) ?? []) {
    const text = files.isCandidate?.(file, reader) === false ? '' : reader.wholeText(file, LARGEST_CONTRACT);
    if (!text) continue;
    const content = files.parse(text, file);
    for (const { type, describe } of readers) {
      const outline = describe(content, file);
      if (outline) return { lines: countLines(text), type, ...outline };
    }
  }
  return undefined;
}

export const detectContracts: DetectorFactory = ({ reader, findings }) => {
  const missesByName = new Map<string, number>();
  return {
    extensions: [...FILES_BY_EXTENSION.keys()],
    everywhere: true,
    inspect(file) {
      // A contract is no less true for being generated from the code.
      const isOurs = isOwn(file.zone) || (file.zone === 'generated' && file.folder.zone !== 'vendored');
      if (!isOurs || file.isSecret || (!isOwn(file.folder.zone) && isBuildCopy(file))) return;
      const misses = file.zone === 'fixture' ? (missesByName.get(file.name) ?? 0) : undefined;
      if (misses === MOST_MISSES) return;
      const contract = contractIn(file, reader);
      if (misses !== undefined) missesByName.set(file.name, contract ? Number.NEGATIVE_INFINITY : misses + 1);
      if (!contract) return;
      const role = ROLES[file.folder.ownZone] ?? (/[._-]test\.\w+$/.test(file.name) ? 'fixture' : 'own');
      findings.contracts.push({ path: pathOf(file), role, ...contract });
    },
  };
};

/** Builds copy resources into their output, where they would be counted twice. */
function isBuildCopy({ folder }: IndexedFile): boolean {
  return !/(^|\/)(__)?generated(__)?\//.test(folder.path);
}

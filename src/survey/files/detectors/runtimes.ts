import { pathOf } from '../../../file-index/tree.ts';
import { rowsOf } from '../../../knowledge/knowledge.ts';
import type { Runtime } from '../../../knowledge/manifest.ts';
import { withNames } from '../../../knowledge/names.ts';
import { HEAD_BYTES } from '../../../knowledge/tree.ts';
import { VERSION_LISTS } from '../../../knowledge/version-lists.ts';
import type { DetectorFactory } from '../detector.ts';

const FIRST_LINE = /^[ \t]*([^#\s]+)/m;
const LONGEST_VERSION = 60;

export const detectRuntimes: DetectorFactory = ({ reader, knowledge, findings }) => {
  const pins = rowsOf(knowledge, 'versionFiles').map(({ runtime: name, version = FIRST_LINE, ...named }) => ({
    ...named,
    read: (text: string): Runtime[] => [{ name, version: version.exec(text)?.[1] ?? '' }],
  }));
  const formats = [...pins, ...VERSION_LISTS].map(withNames);
  const record = (path: string, runtimes: readonly Runtime[]): void => {
    for (const { name, version } of runtimes)
      if (version !== '' && version.length <= LONGEST_VERSION) findings.runtimes.push({ name, version, path });
  };
  return {
    files: formats.flatMap(({ files }) => files),
    inspect(file) {
      if (file.zone !== 'shipped' && file.zone !== 'upkeep') return;
      for (const { names, read } of formats)
        if (names.test(file.name)) record(pathOf(file), read(reader.text(file, HEAD_BYTES)));
    },
    finish() {
      for (const { path, zone, runtimes } of findings.manifests) if (zone === 'shipped') record(path, runtimes);
    },
  };
};

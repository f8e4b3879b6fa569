import { attempt } from '../../system/files.ts';
import { parseJson } from '../../text/formats.ts';
import { at } from '../../text/loose-data.ts';
import { type FileView, type FolderView, isOwn, type ReaderView } from '../tree.ts';
import { type ContractReader, countIfAny, occurrences } from './reader.ts';

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : [];
}

/** TypeScript also finds declarations by a name without its ending, by a folder, and beside an exported script. */
function leadsTo(entry: string, path: string): boolean {
  const [before = '', after] = entry.split('*');
  if (after !== undefined) return /\.d\.[cm]?ts$/.test(after) && path.startsWith(before) && path.endsWith(after);
  return [entry, `${entry}.d.ts`, `${entry}/index.d.ts`, entry.replace(/\.([cm]?)js$/, '.d.$1ts')].includes(path);
}

/** A package's `index.d.ts` and `types/`, unless they are ambient: about globals or about someone else's module. */
function isOfferedByHabit(path: string, file: FileView, reader: ReaderView): boolean {
  if (!/^(index\.d\.|(types|typings)\/)/.test(path) || /^(.*[.-])?(env|shims?|globals?)\b/.test(file.name))
    return false;
  const text = reader.text(file, 2 ** 16);
  return /^export (?!\{\s*\})/m.test(text) && (path === 'index.d.ts' || !/^declare (global|module)\b/m.test(text));
}

function isPublished(file: FileView, reader: ReaderView): boolean {
  for (let folder: FolderView | undefined = file.folder; folder; folder = folder.parent) {
    const manifest = folder.files.find(({ name }) => name === 'package.json');
    if (!manifest) continue;
    const path = file.folder.path.slice(folder.path.length) + file.name;
    const data = attempt(() => parseJson(reader.text(manifest, 2 ** 20)));
    const entryPoints = ['types', 'typings', 'exports'].flatMap((key) => stringsIn(at(data, key)));
    if (entryPoints.some((entry) => leadsTo(entry.replace(/^\.\//, ''), path))) return true;
    return at(data, 'private') !== true && isOfferedByHabit(path, file, reader);
  }
  return isOfferedByHabit(file.folder.path + file.name, file, reader);
}

export const DECLARATIONS: ContractReader<string> = {
  files: {
    extensions: ['ts', 'mts', 'cts'],
    isCandidate(file, reader) {
      if (!/\.d\.[cm]?ts$/.test(file.name) || !isOwn(file.zone)) return false;
      const source = file.name.replace(/\.d(\.\w+)$/, '$1');
      if (file.folder.files.some(({ name }) => name === source || name === `${file.name}.map`)) return false;
      return isPublished(file, reader);
    },
    parse: String,
  },
  describe: (text) => ({
    extent: countIfAny(
      occurrences(text, /^[ \t]*(export )?(declare )?(interface|type|class|function|const|enum) \w/gm),
      'declaration',
    ),
  }),
};

import { type Folder, type IndexedFile, pathOf } from '../../../file-index/tree.ts';
import { withoutComments } from '../../../knowledge/comments.ts';
import { liesAtEdge } from '../../../knowledge/edge.ts';
import { matcher } from '../../../knowledge/names.ts';
import { storesIn } from '../../../knowledge/topics/databases/mentions.ts';
import { softwareOf } from '../../../knowledge/topics/databases/software.ts';
import * as known from '../../../knowledge/topics/settings/files.ts';
import {
  MAY_READ,
  placeholdersIn,
  READS_ALL,
  tableKeysIn,
  variablesListed,
  variablesOfImage,
  variablesRead,
} from '../../../knowledge/topics/settings/variables.ts';
import { HEAD_BYTES } from '../../../knowledge/tree.ts';
import { compareText, unique, uniqueBy } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import type { DetectorFactory } from '../detector.ts';
import type { SettingsFile, StoreSign } from '../findings.ts';
import { TEST_RIG } from './compose.ts';
import { portsIn } from './port-numbers.ts';

const MOST_FILES = 200;
/** Of the code whose name does not say that it holds settings. */
const MOST_OTHER_FILES = 500;
const MOST_BYTES = 128 * 1024;
const [ENV_EXAMPLE, DOCKERFILE] = [matcher(known.ENV_EXAMPLES, true), matcher(known.DOCKERFILES, true)];

type Kind = SettingsFile['kind'];
type Said = Pick<SettingsFile, 'variables' | 'stores'>;

interface Surroundings {
  folder: Folder;
  depth: number;
  isAside: boolean;
  isForSettings: boolean;
}

function signs(text: string, says: StoreSign['says']): StoreSign[] {
  return storesIn(text).map(({ software, isFallback }) => ({
    software,
    says: isFallback && says !== 'offered' ? 'fallback' : says,
  }));
}

function inExample(text: string): Said {
  const stores = [...signs(withoutComments(text, 'hash'), 'set'), ...signs(text, 'offered')];
  return { variables: variablesListed(text), stores };
}

function inData(text: string, { name, extension }: IndexedFile): Said {
  const live = extension === 'xml' ? text.replace(/<!--[\s\S]*?(-->|$)/g, '') : withoutComments(text, 'hash');
  // In XML, a placeholder is a property of the build or of the logger.
  const variables = extension === 'xml' ? [] : [...variablesRead(live), ...placeholdersIn(live)];
  const withoutTests = live.replace(/^test:.*\n(?:[ \t].*\n|\n)*|^%test\..*/gm, '');
  return { variables, stores: [...signs(withoutTests, known.PROFILE.test(name) ? 'offered' : 'set'), ...hints(live)] };
}

function isNamedForSettings({ name }: IndexedFile): boolean {
  return known.SETTINGS_CODE.test(name) || known.STARTING_CODE.test(name);
}

function hints(text: string): StoreSign[] {
  return /sqlite/i.test(text) ? [{ software: 'sqlite', says: 'hinted' }] : [];
}

function inPipeline(text: string): Said {
  const images = captures(withoutComments(text, 'hash'), /^[ \t-]*image: *["']?([^\s"']+)/gm);
  const started = images.flatMap((image) => softwareOf(image) ?? []);
  return { variables: [], stores: started.map((software) => ({ software, says: 'tested' })) };
}

/** What the product's settings say that it reads and connects to. No value is kept. */
export const detectSettings: DetectorFactory = ({ root, reader, findings }) => {
  const picked: { file: IndexedFile; kind: Kind; rank: number }[] = [];
  // By depth, so that a huge tree needs no sorting.
  const otherCode: IndexedFile[][] = [];
  const placeOf = (file: IndexedFile): string => pathOf(file).slice(root.path.length);

  // Files arrive folder by folder.
  let current: Surroundings | undefined;
  function surroundingsOf(folder: Folder): Surroundings {
    if (current?.folder === folder) return current;
    const place = folder.path.slice(root.path.length);
    current = {
      folder,
      depth: place.split('/').length,
      isAside: liesAtEdge(place) || known.UPKEEP_FOLDER.test(place),
      isForSettings: known.SETTINGS_FOLDER.test(folder.name),
    };
    return current;
  }

  function kindOf(file: IndexedFile): Kind | undefined {
    const { name, extension, folder, zone } = file;
    if (known.CODE_COMMENTS.has(extension)) {
      return zone === 'shipped' && !known.TOOL_SETTINGS.test(name) && !surroundingsOf(folder).isAside
        ? 'code'
        : undefined;
    }
    if (zone !== 'shipped' && zone !== 'upkeep') return undefined;
    if (ENV_EXAMPLE.test(name)) return 'example';
    if (DOCKERFILE.test(name)) return 'image';
    if (!known.DATA_EXTENSIONS.includes(extension)) return undefined;
    if (known.PIPELINES.test(placeOf(file))) return 'pipeline';
    if (/(^|\/)\./.test(placeOf(file))) return undefined;
    const isNamed = known.SETTINGS_DATA.test(name) || /(^|\/)conf(ig)?\/(packages\/)?$/.test(folder.path);
    // Java's properties as XML go by any name.
    const isNearTop = extension === 'xml' && !folder.parent?.parent?.parent;
    return isNamed || (isNearTop && /<properties>\s*(<!--|<entry)/.test(reader.text(file, HEAD_BYTES)))
      ? 'data'
      : undefined;
  }

  function record(file: IndexedFile, kind: Kind, { variables, stores }: Said): void {
    if (variables.length + stores.length === 0) return;
    const distinct = uniqueBy(stores, ({ software, says }) => `${software} ${says}`);
    findings.settings.push({ path: pathOf(file), kind, variables: unique(variables), stores: distinct });
  }

  function recordCode(files: IndexedFile[]): void {
    const sources = files.map((file) => ({
      file,
      code: withoutComments(reader.text(file, MOST_BYTES), known.CODE_COMMENTS.get(file.extension) ?? 'slashes'),
    }));
    const withTables = sources.flatMap(({ file, code }) =>
      known.SETTINGS_FOLDER.test(file.folder.name) && READS_ALL.test(code) ? file.folder : [],
    );
    for (const { file, code } of sources) {
      const variables = [...variablesRead(code), ...(withTables.includes(file.folder) ? tableKeysIn(code) : [])];
      record(file, 'code', { variables, stores: [...signs(code, 'named'), ...hints(code)] });
      const path = pathOf(file);
      const patterns = [...known.DEFAULT_PORTS, ...(known.LISTEN_ADDRESS.test(code) ? [known.PORT_CONSTANT] : [])];
      for (const port of unique(patterns.flatMap((pattern) => captures(code, pattern)).flatMap(portsIn)))
        if (!findings.ports.some((it) => it.path === path && it.port === port)) findings.ports.push({ path, port });
    }
  }

  /** Any code may read a variable, but a store that it names may be anybody's. */
  function recordOtherCode(): void {
    for (const file of otherCode.flat().slice(0, MOST_OTHER_FILES)) {
      const text = reader.text(file, MOST_BYTES);
      if (!MAY_READ.test(text) || TEST_RIG.test(placeOf(file))) continue;
      const code = withoutComments(text, known.CODE_COMMENTS.get(file.extension) ?? 'slashes');
      record(file, 'code', { variables: variablesRead(code), stores: [] });
    }
  }

  return {
    files: [...known.ENV_EXAMPLES, ...known.DOCKERFILES],
    extensions: [...known.CODE_COMMENTS.keys(), ...known.DATA_EXTENSIONS],
    inspect(file) {
      const kind = kindOf(file);
      if (!kind) return;
      const { depth, isForSettings } = surroundingsOf(file.folder);
      if (kind === 'code' && !isForSettings && !isNamedForSettings(file)) {
        otherCode[depth] ??= [];
        if (otherCode[depth].length < MOST_OTHER_FILES) otherCode[depth].push(file);
        return;
      }
      const place = placeOf(file);
      if (kind !== 'pipeline' && (liesAtEdge(place) || TEST_RIG.test(place))) return;
      picked.push({ file, kind, rank: depth + (known.STARTING_CODE.test(file.name) ? 3 : 0) });
    },
    finish() {
      const nearest = picked
        .sort((a, b) => a.rank - b.rank || compareText(pathOf(a.file), pathOf(b.file)))
        .slice(0, MOST_FILES);
      for (const { file, kind } of nearest) {
        if (kind === 'code') continue;
        const text = reader.text(file, MOST_BYTES);
        if (kind === 'image') record(file, kind, { variables: variablesOfImage(text), stores: [] });
        else record(file, kind, { example: inExample, data: inData, pipeline: inPipeline }[kind](text, file));
      }
      recordCode(nearest.flatMap(({ file, kind }) => (kind === 'code' ? file : [])));
      recordOtherCode();
    },
  };
};

import type { Reader } from '../../../file-index/reader.ts';
import { type Folder, type IndexedFile, isOwn, type OwnZone, pathOf } from '../../../file-index/tree.ts';
import { attempt } from '../../../system/files.ts';
import { countLines } from '../../../text/decode.ts';
import { parseJson, parseYaml } from '../../../text/formats.ts';
import { words } from '../../../text/lists.ts';
import { at, isRecord, keysAt, textAt } from '../../../text/loose-data.ts';
import { counted } from '../../../text/wording.ts';
import type { DetectorFactory } from '../detector.ts';
import type { Contract } from '../findings.ts';
import { yamlOutline } from './contracts-outline.ts';
import { HEAD_BYTES, PLAIN_FILE } from './source-marks.ts';

type Description = Pick<Contract, 'type' | 'version' | 'title' | 'extent'>;

interface Format {
  extensions: string[];
  /** From the name and the first bytes: whether the file is worth reading whole. */
  isCandidate(file: IndexedFile, reader: Reader): boolean;
  describe(text: string, file: IndexedFile): Description | undefined;
}

const LARGEST_CONTRACT = 32 * 2 ** 20;
const CONTRACT_NAME = /openapi|swagger|asyncapi|schema/i;
const SCHEMA_NAME = /\.schema\.(json|ya?ml)$/i;
const VERSION_KEY =
  /\b(openapi|swagger|asyncapi)["']?\s*:\s*["']?\d\.\d|\$schema["']?\s*:\s*["']?https?:\\?\/\\?\/json-schema\.org/;
/** One of these is in every text that has a version key, or is an introspection result. V8 finds long words fast. */
const CONTRACT_WORD = /openapi|swagger|asyncapi|json-schema|"__schema"/;
/** With its keys sorted, a contract states its version last and opens with one of these. */
const OPENING_JSON_KEY =
  /^\s*\{\s*"(components|definitions|paths|info|basePath|consumes|channels|servers|tags|\$defs)"\s*:/;
const OPENING_YAML_KEY = /\n(components|definitions|paths|info|servers|basePath|channels|\$defs):/;
const YAML_CONTENT = /^[^#\n-]/m;
/** Above this, building every object of a YAML file takes longer than the rest of a scan. */
const LARGEST_YAML_PARSED = 16 * 1024;

const occurrences = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
const extent = (count: number, singular: string, plural?: string): string | undefined =>
  count > 0 ? counted(count, singular, plural) : undefined;

function describeData(data: unknown, { name }: IndexedFile): Description | undefined {
  if (!isRecord(data)) return undefined;
  const title = textAt(data, 'info', 'title');
  const isApi = ['info', 'paths', 'channels', 'components'].some((key) => key in data);
  // YAML reads an unquoted `2.0` as the number 2.
  const versionAt = (key: string): string | undefined =>
    isApi ? /^\d+(\.\S+)?$/.exec(textAt(data, key) ?? '')?.[0].replace(/^\d+$/, '$&.0') : undefined;
  const openApi = versionAt('openapi') ?? versionAt('swagger');
  if (openApi)
    return { type: 'openapi', version: openApi, title, extent: extent(keysAt(data, 'paths').length, 'path') };
  const asyncApi = versionAt('asyncapi');
  if (asyncApi)
    return { type: 'asyncapi', version: asyncApi, title, extent: extent(keysAt(data, 'channels').length, 'channel') };
  const types = at(data, 'data', '__schema', 'types') ?? at(data, '__schema', 'types');
  if (Array.isArray(types)) return { type: 'graphql', extent: extent(types.length, 'type') };
  const metaSchema = /^https?:\/\/json-schema\.org\/(?:draft\/)?([\w-]+(?=\/))?/.exec(textAt(data, '$schema') ?? '');
  const hasSchemaShape = /schema/i.test(name) && data.type === 'object' && isRecord(data.properties);
  if (!metaSchema && !SCHEMA_NAME.test(name) && !hasSchemaShape) return undefined;
  const definitions = keysAt(data, '$defs').length + keysAt(data, 'definitions').length;
  return {
    type: 'json-schema',
    version: metaSchema?.[1],
    title: textAt(data, 'title'),
    extent: extent(keysAt(data, 'properties').length, 'property', 'properties') ?? extent(definitions, 'definition'),
  };
}

function isTemplate(text: string, { folder }: IndexedFile): boolean {
  return /\{\{|\{%|\$\{|<%|\{#|^[ \t]*\{\w+\}/m.test(text) || /(^|\/)templates?\//.test(folder.path);
}

function claimsToBeContract(text: string, { name }: IndexedFile): boolean {
  if (!/\.(json|ya?ml)$/i.test(name)) return false;
  if (SCHEMA_NAME.test(name) || (CONTRACT_NAME.test(name) && VERSION_KEY.test(text))) return true;
  return /^(\{\s*)?"?(openapi|swagger|asyncapi)"?:\s*["']?\d\.\d/m.test(text);
}

const DATA: Format = {
  extensions: [...words('json yaml yml jsonc jsonschema schema oas spec txt'), ''],
  isCandidate(file, reader) {
    if (file.language || PLAIN_FILE.test(file.name)) return false;
    const head = reader.text(file, HEAD_BYTES);
    if (SCHEMA_NAME.test(file.name)) return true;
    if (CONTRACT_WORD.test(head) && (VERSION_KEY.test(head) || head.includes('"__schema"'))) return true;
    if (/schema/i.test(file.name) && /\bproperties"?\s*:/.test(head)) return true;
    if (file.bytes <= HEAD_BYTES || file.bytes > LARGEST_CONTRACT) return false;
    const opensLikeOne = OPENING_JSON_KEY.test(head) || OPENING_YAML_KEY.test(`\n${head}`);
    if (!CONTRACT_NAME.test(file.name) && !opensLikeOne && YAML_CONTENT.test(head)) return false;
    return VERSION_KEY.test(reader.text(file, LARGEST_CONTRACT));
  },
  describe(text, file) {
    const isJson = /^jsonc?$/.test(file.extension);
    const isLargeBlock = text.length > LARGEST_YAML_PARSED && !/^\s*\{/.test(text);
    const parse = (): unknown => (isJson ? parseJson(text) : isLargeBlock ? yamlOutline(text) : parseYaml(text));
    // Templates and test inputs are often invalid on purpose; only a real contract that is broken is worth a mention.
    const mustParse = file.folder.ownZone === 'shipped' && claimsToBeContract(text, file) && !isTemplate(text, file);
    return describeData(mustParse ? parse() : attempt(parse), file);
  },
};

const PROTOBUF: Format = {
  extensions: ['proto'],
  isCandidate: () => true,
  describe(text) {
    const code = text.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, (part) =>
      part[0] === '"' ? part : ' ',
    );
    const services = occurrences(code, /\bservice\s+\w+\s*\{/g);
    const messages = occurrences(code, /\bmessage\s+\w+\s*\{/g);
    if (services + messages === 0 && !/\b(enum|extend)\s+[\w.]+\s*\{/.test(code)) return undefined;
    return {
      type: services > 0 ? 'grpc' : 'protobuf',
      version: /\b(?:syntax|edition)\s*=\s*["'](\w+)/.exec(code)?.[1],
      title: /\bpackage\s+([\w.]+)\s*;/.exec(code)?.[1],
      extent: extent(services, 'service') ?? extent(messages, 'message'),
    };
  },
};

const GRAPHQL: Format = {
  extensions: ['graphql', 'graphqls', 'gql', 'gqls', 'sdl'],
  isCandidate: () => true,
  describe(text) {
    const types = occurrences(text, /^[ \t]*(extend )?(type|interface|input|enum|union|scalar) +\w+/gm);
    const operations = occurrences(text, /^[ \t]*(query|mutation|subscription|fragment)\b *[\w({]/gm);
    const size = extent(types, 'type') ?? extent(operations, 'operation');
    return size ? { type: 'graphql', extent: size } : undefined;
  },
};

const WSDL_ROOT = /^(?:\s|<\?[^>]*>|<!--(?:(?!-->)[\s\S])*-->)*<(?:\w+:)?(definitions|description)\b([^>]*wsdl[^>]*)/;

const WSDL: Format = {
  extensions: ['wsdl', 'xml'],
  isCandidate: (file, reader) => file.extension === 'wsdl' || WSDL_ROOT.test(reader.text(file, HEAD_BYTES)),
  describe(text, file) {
    const [, element, attributes = ''] = WSDL_ROOT.exec(text.slice(0, 4 * HEAD_BYTES)) ?? [];
    if (!element && !(file.extension === 'wsdl' && /<(\w+:)?(definitions|description)\b/.test(text))) return undefined;
    const operations = new Set(text.match(/(?<=<(?:\w+:)?operation\s+name=")[^"]+/g));
    return {
      type: 'wsdl',
      version: element === 'description' ? '2.0' : '1.1',
      title: /\sname="([^"]+)"/.exec(attributes)?.[1],
      extent: extent(operations.size, 'operation'),
    };
  },
};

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

function isPublished(file: IndexedFile, reader: Reader): boolean {
  for (let folder: Folder | undefined = file.folder; folder; folder = folder.parent) {
    const manifest = folder.files.find(({ name }) => name === 'package.json');
    if (!manifest) continue;
    const path = pathOf(file).slice(folder.path.length);
    const data = attempt(() => parseJson(reader.text(manifest, 2 ** 20)));
    const entryPoints = ['types', 'typings', 'exports'].flatMap((key) => stringsIn(at(data, key)));
    return path === 'index.d.ts' || entryPoints.some((entry) => leadsTo(entry.replace(/^\.\//, ''), path));
  }
  return false;
}

const DECLARATIONS: Format = {
  extensions: ['ts', 'mts', 'cts'],
  isCandidate(file, reader) {
    if (!/\.d\.[cm]?ts$/.test(file.name) || !isOwn(file.zone)) return false;
    const source = file.name.replace(/\.d(\.\w+)$/, '$1');
    if (file.folder.files.some(({ name }) => name === source || name === `${file.name}.map`)) return false;
    if (isPublished(file, reader)) return true;
    const isShim = /^(.*[.-])?(env|shims?|globals?)\b/.test(file.name);
    if (isShim || !/(^|\/)(@?types|typings)\//.test(file.folder.path)) return false;
    // What a shim says about another module is indented within its `declare module`.
    return /^(export (?!\{\s*\})|(declare )?(interface|type|class|function|namespace) )/m.test(
      reader.text(file, 2 ** 16),
    );
  },
  describe: (text) => ({
    type: 'typescript-declarations',
    extent: extent(
      occurrences(text, /^[ \t]*(export )?(declare )?(interface|type|class|function|const|enum) \w/gm),
      'declaration',
    ),
  }),
};

const FORMATS = new Map(
  [DATA, PROTOBUF, GRAPHQL, WSDL, DECLARATIONS].flatMap((format) =>
    format.extensions.map((one) => [one, format] as const),
  ),
);

const ROLES: Partial<Record<OwnZone, Contract['role']>> = { fixture: 'fixture', test: 'fixture', example: 'sample' };

export const detectContracts: DetectorFactory = ({ reader, findings }) => ({
  extensions: [...FORMATS.keys()],
  everywhere: true,
  inspect(file) {
    // A contract is no less true for being generated from the code.
    const isOurs = isOwn(file.zone) || (file.zone === 'generated' && file.folder.zone !== 'vendored');
    const format = FORMATS.get(file.extension);
    if (!format || !isOurs || file.isSecret || (!isOwn(file.folder.zone) && isBuildCopy(file))) return;
    const text = format.isCandidate(file, reader) ? reader.wholeText(file, LARGEST_CONTRACT) : '';
    const description = text && format.describe(text, file);
    if (!description) return;
    const role = ROLES[file.folder.ownZone] ?? (/[._-]test\.\w+$/.test(file.name) ? 'fixture' : 'own');
    findings.contracts.push({ path: pathOf(file), role, lines: countLines(text), ...description });
  },
});

/** Builds copy resources into their output, where they would be counted twice. */
function isBuildCopy({ folder }: IndexedFile): boolean {
  return !/(^|\/)(__)?generated(__)?\//.test(folder.path);
}

// Contracts that are written in JSON or YAML.
import { attempt } from '../../system/files.ts';
import { parseJson, parseYaml } from '../../text/formats.ts';
import { words } from '../../text/lists.ts';
import { at, isRecord, keysAt, textAt } from '../../text/loose-data.ts';
import { type FileView, HEAD_BYTES, PLAIN_FILE } from '../tree.ts';
import { type ContractFiles, type ContractReader, countIfAny, LARGEST_CONTRACT } from './reader.ts';
import { yamlOutline } from './yaml-outline.ts';

const CONTRACT_NAME = /openapi|swagger|asyncapi|schema/i;
const SCHEMA_NAME = /\.schema\.(json|ya?ml)$/i;
const SCHEMA_KEYWORDS = words('type properties items enum $ref $defs $id definitions allOf anyOf oneOf');
const VERSION_KEY =
  /\b(openapi|swagger|asyncapi)["']?\s*:\s*["']?\d\.\d|\$schema["']?\s*:\s*["']?https?:\\?\/\\?\/json-schema\.org/;
/** One of these is in every text that has a version key, or is an introspection result. V8 finds long words fast. */
const CONTRACT_WORD = /openapi|swagger|asyncapi|json-schema|"__schema"/;
/** With its keys sorted, a contract states its version last and opens with one of these. */
const OPENING_JSON_KEY =
  /^\s*\{\s*"(components|definitions|paths|info|basePath|consumes|channels|servers|tags|host|schemes|produces|externalDocs|security\w*|x-[\w-]+|\$defs)"\s*:/;
const OPENING_YAML_KEY = /\n(components|definitions|paths|info|servers|basePath|channels|\$defs):/;
const YAML_CONTENT = /^[^#\n-]/m;
/** Above this, building every object of a YAML file takes longer than the rest of a scan. */
const LARGEST_YAML_PARSED = 16 * 1024;

function isTemplate(text: string, { folder }: FileView): boolean {
  return /\{\{|\{%|\$\{|<%|\{#|^[ \t]*\{\w+\}/m.test(text) || /(^|\/)templates?\//.test(folder.path);
}

function claimsToBeContract(text: string, { name }: FileView): boolean {
  if (!/\.(json|ya?ml)$/i.test(name)) return false;
  if (SCHEMA_NAME.test(name) || (CONTRACT_NAME.test(name) && VERSION_KEY.test(text))) return true;
  return /^(\{\s*)?"?(openapi|swagger|asyncapi)"?:\s*["']?\d\.\d/m.test(text);
}

const DATA: ContractFiles<unknown> = {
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
  parse(text, file) {
    const isJson = /^jsonc?$/.test(file.extension);
    const isLargeBlock = text.length > LARGEST_YAML_PARSED && !/^\s*\{/.test(text);
    const parse = (): unknown => (isJson ? parseJson(text) : isLargeBlock ? yamlOutline(text) : parseYaml(text));
    // Templates and test inputs are often invalid on purpose; only a real contract that is broken is worth a mention.
    const mustParse = file.folder.ownZone === 'shipped' && claimsToBeContract(text, file) && !isTemplate(text, file);
    return mustParse ? parse() : attempt(parse);
  },
};

/** An interface description, which states its version under one of `keys` and lists what it offers in `section`. */
function apiReader(keys: string[], section: string, item: string): ContractReader {
  return {
    files: DATA,
    describe(data) {
      if (!isRecord(data) || !['info', 'paths', 'channels', 'components'].some((key) => key in data)) return undefined;
      // YAML reads an unquoted `2.0` as the number 2.
      const version = keys
        .map((key) => /^\d+(\.\S+)?$/.exec(textAt(data, key) ?? '')?.[0].replace(/^\d+$/, '$&.0'))
        .find(Boolean);
      if (!version) return undefined;
      return { version, title: textAt(data, 'info', 'title'), extent: countIfAny(keysAt(data, section).length, item) };
    },
  };
}

export const OPENAPI = apiReader(['openapi', 'swagger'], 'paths', 'path');
export const ASYNCAPI = apiReader(['asyncapi'], 'channels', 'channel');

export const GRAPHQL_INTROSPECTION: ContractReader = {
  files: DATA,
  describe(data) {
    const types = at(data, 'data', '__schema', 'types') ?? at(data, '__schema', 'types');
    return Array.isArray(types) ? { extent: countIfAny(types.length, 'type') } : undefined;
  },
};

export const JSON_SCHEMA: ContractReader = {
  files: DATA,
  describe(data, { name }) {
    if (!isRecord(data)) return undefined;
    const metaSchema = /^https?:\/\/json-schema\.org\/(?:draft\/)?([\w-]+(?=\/))?/.exec(textAt(data, '$schema') ?? '');
    const hasSchemaShape = /schema/i.test(name) && data.type === 'object' && isRecord(data.properties);
    // Other things are called `.schema.yml` too, such as Drupal's settings and dbt's models.
    const isNamedSo = SCHEMA_NAME.test(name) && SCHEMA_KEYWORDS.some((key) => key in data);
    if (!metaSchema && !isNamedSo && !hasSchemaShape) return undefined;
    const definitions = keysAt(data, '$defs').length + keysAt(data, 'definitions').length;
    return {
      version: metaSchema?.[1],
      title: textAt(data, 'title'),
      extent:
        countIfAny(keysAt(data, 'properties').length, 'property', 'properties') ??
        countIfAny(definitions, 'definition'),
    };
  },
};

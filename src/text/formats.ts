import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { CORE_SCHEMA, loadAll, Type, YAMLException } from 'js-yaml';
import { type ParseError, parse as parseJsonWithComments, printParseErrorCode } from 'jsonc-parser';
import { parse as parseTomlText, TomlError } from 'smol-toml';
import { countLines } from './decode.ts';

// Each parser throws one line that names the place. It never quotes the text, which may hold a secret.

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const errors: ParseError[] = [];
    const value: unknown = parseJsonWithComments(text, errors, { allowTrailingComma: true });
    if (!errors[0]) return value;
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    throw new Error(
      `not valid JSON at line ${countLines(`${text.slice(0, errors[0].offset)}x`)}: ${cause.toLowerCase()}`,
    );
  }
}

// Merge keys and a tool's own tags, such as Compose's `!reset`, are ordinary in configuration.
const LENIENT_YAML = CORE_SCHEMA.extend({
  implicit: [new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' })],
  explicit: (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('!', { kind, multi: true })),
});

export function parseYamlDocuments(text: string): unknown[] {
  try {
    return loadAll(text, null, { schema: LENIENT_YAML, json: true });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new Error(`not valid YAML at line ${(error.mark?.line ?? 0) + 1}: ${error.reason}`);
  }
}

export function parseYaml(text: string): unknown {
  return parseYamlDocuments(text)[0];
}

export function parseToml(text: string): unknown {
  try {
    return parseTomlText(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    throw error instanceof TomlError ? new Error(`not valid TOML at line ${error.line}`) : error;
  }
}

/** Attributes become keys that start with `@`. */
export function parseXml(text: string): unknown {
  const verdict = XMLValidator.validate(text.trimStart());
  if (verdict !== true) throw new Error(`not valid XML at line ${verdict.err.line}`);
  const options = { ignoreAttributes: false, attributeNamePrefix: '@', removeNSPrefix: true, parseTagValue: false };
  return new XMLParser(options).parse(text);
}

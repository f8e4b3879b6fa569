import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { CORE_SCHEMA, loadAll, Type, YAMLException } from 'js-yaml';
import { type ParseErrorCode, parse as parseJsonWithComments, printParseErrorCode, visit } from 'jsonc-parser';
import { parse as parseTomlText, TomlError } from 'smol-toml';
import { checkJsonLimits, DEEPEST_NESTING, TOO_DEEP, withAliasLimit } from './data-limits.ts';
import { countLines } from './decode.ts';

// Each parser throws one line that names the place. It never quotes the text, which may hold a secret.

/** A key as a message may show it. One that is not spelled like a field's name may be a secret in the wrong place. */
export function shownKey(key: string): string {
  return key.length <= 32 && /^\$?[A-Za-z][a-z]{0,15}([_ -]?[A-Z][a-z]{1,15}|[_ -][a-z]{1,15})*$/.test(key) ? key : '…';
}

export function parseJson(text: string): unknown {
  checkJsonLimits(text);
  try {
    return JSON.parse(text);
  } catch {
    const options = { allowTrailingComma: true };
    // The parser itself would go on past the first error, and keep every one.
    const onError = (error: ParseErrorCode, offset: number): never => {
      const cause = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
      throw new Error(`not valid JSON at line ${countLines(`${text.slice(0, offset)}x`)}: ${cause.toLowerCase()}`);
    };
    visit(text, { onError }, options);
    return parseJsonWithComments(text, [], options);
  }
}

// Merge keys and a tool's own tags, such as Compose's `!reset`, are ordinary in configuration.
const LENIENT_YAML = CORE_SCHEMA.extend({
  implicit: [new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' })],
  explicit: (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('!', { kind, multi: true })),
});

/** js-yaml quotes aliases and tags, and an unquoted password that starts with `*` or `!` reads as one. */
function yamlCause(reason: string): string {
  if (reason.startsWith('unidentified alias')) return 'an unknown alias; quote a value that starts with *';
  return /\btag\b/.test(reason) ? 'a tag that cannot be read; quote a value that starts with !' : reason;
}

export function parseYamlDocuments(text: string): unknown[] {
  try {
    return withAliasLimit(text, (options) => loadAll(text, null, { ...options, schema: LENIENT_YAML, json: true }));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (error.reason.includes('maxDepth')) throw new Error(TOO_DEEP);
    throw new Error(`not valid YAML at line ${(error.mark?.line ?? 0) + 1}: ${yamlCause(error.reason)}`);
  }
}

export function parseYaml(text: string): unknown {
  return parseYamlDocuments(text)[0];
}

export function parseToml(text: string): unknown {
  try {
    return parseTomlText(text, { integersAsBigInt: 'asNeeded', maxDepth: DEEPEST_NESTING });
  } catch (error) {
    if (error instanceof TomlError && error.message.includes('excessively nested')) throw new Error(TOO_DEEP);
    throw error instanceof TomlError ? new Error(`not valid TOML at line ${error.line}`) : error;
  }
}

/** Attributes become keys that start with `@`. */
export function parseXml(text: string): unknown {
  const verdict = XMLValidator.validate(text.trimStart());
  if (verdict !== true) throw new Error(`not valid XML at line ${verdict.err.line}`);
  const options = { ignoreAttributes: false, attributeNamePrefix: '@', removeNSPrefix: true, parseTagValue: false };
  try {
    return new XMLParser({ ...options, jPath: false, maxNestedTags: DEEPEST_NESTING }).parse(text);
  } catch (error) {
    const message = error instanceof Error ? error.message : '';
    if (/nested tags/.test(message)) throw new Error(TOO_DEEP);
    throw new Error(/entit/i.test(message) ? 'written with entities that are too large or external' : 'not valid XML');
  }
}

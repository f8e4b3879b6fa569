import { parseYaml } from '../../text/formats.ts';

/** The sections that name a contract. They are short, and go to the parser as they are. */
const NAMING_KEY = /^["']?(openapi|swagger|asyncapi|info|title|type|\$schema)["']?\s*:/;
const BLOCK_KEY = /^["']?([\w$-]+)["']?\s*:[ \t]*(?:&\S+[ \t]*)?(?:#.*)?\n/;

function childKeys(section: string): Record<string, null> {
  const indent = /^( +)[^\s#]/m.exec(section)?.[1];
  // A line that starts with a colon holds the value of a `? long key` above it.
  const lines = indent ? section.match(new RegExp(`^${indent}[^\\s#:-].*`, 'gm')) : undefined;
  return Object.fromEntries((lines ?? []).map((line) => [line, null]));
}

/** The first document of a block-style YAML text, with only the keys of its long sections, which is enough to count. */
export function yamlOutline(text: string): Record<string, unknown> {
  const start = Math.max(0, text.search(/^[^\s#%-]/m));
  const [document = ''] = text.slice(start).split(/^(?:---|\.\.\.)(?:\s|$)/m, 1);
  const outline: Record<string, unknown> = {};
  for (const section of document.split(/\n(?=["'\w$])/)) {
    const key = NAMING_KEY.test(section) ? undefined : BLOCK_KEY.exec(section)?.[1];
    Object.assign(outline, key ? { [key]: childKeys(section) } : parseYaml(section));
  }
  return outline;
}

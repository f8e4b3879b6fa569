// Writes docs/schemas/ from the definitions in src/. Given a folder, it writes there instead.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { createGenerator } from 'ts-json-schema-generator';

const root = fileURLToPath(new URL('..', import.meta.url));

// The generator writes draft 7. These are the spellings that differ in 2020-12.
function asDraft2020(_key, node) {
  if (typeof node?.$ref === 'string') return { ...node, $ref: node.$ref.replace('#/definitions/', '#/$defs/') };
  if (!Array.isArray(node?.items)) return node;
  const { items, additionalItems, ...rest } = node;
  return { ...rest, prefixItems: items, items: additionalItems };
}

// We always write a field that has a `@default`, but inventories from before it was added lack it.
function withDefaultsOptional(_key, node) {
  if (!Array.isArray(node?.required)) return node;
  return { ...node, required: node.required.filter((name) => !('default' in node.properties[name])) };
}

function inventorySchema() {
  const generator = createGenerator({
    path: join(root, 'src/inventory/inventory.ts'),
    tsconfig: join(root, 'tsconfig.json'),
    topRef: false,
    // Later releases may add fields.
    additionalProperties: true,
    // The generator brings an older TypeScript than ours, and `npm run typecheck` does this job.
    skipTypeCheck: true,
  });
  const { $schema, definitions, ...schema } = generator.createSchema('Inventory');
  return JSON.parse(JSON.stringify({ ...schema, $defs: definitions }, withDefaultsOptional));
}

// Bundled first, because Node 20 cannot import TypeScript.
async function decisionsSchema() {
  const contents = `
    import { toJSONSchema } from 'zod/mini';
    import { decisionsFile } from './src/decisions/file-format.ts';
    export default toJSONSchema(decisionsFile, { io: 'input' });`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    banner: { js: `const require = process.getBuiltinModule('module').createRequire(${JSON.stringify(root)});` },
  });
  return (await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`)).default;
}

const folder = process.argv[2] ?? join(root, 'docs/schemas');
mkdirSync(folder, { recursive: true });
for (const [name, schema] of Object.entries({ inventory: inventorySchema(), decisions: await decisionsSchema() })) {
  const whole = { $schema: 'https://json-schema.org/draft/2020-12/schema', title: `${name}.json`, ...schema };
  writeFileSync(join(folder, `${name}.schema.json`), `${JSON.stringify(whole, asDraft2020, 2)}\n`);
}

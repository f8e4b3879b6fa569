// A team's own knowledge: those tables of a pack that are plain data.
import * as z from 'zod/mini';
import { parseYaml } from '../text/formats.ts';
import { groupBy } from '../text/lists.ts';
import { nameOf, parentOf } from '../text/paths.ts';
import { validated } from '../text/validate.ts';
import { JOBS } from './manifest.ts';
import { type Pack, TOOL_CATEGORIES, type Tool } from './schema.ts';

const MOST_STARS = 3;
const MOST_BRACES = 3;

// More would let a short glob take very long, or stand for too many names.
function isModest(glob: string): boolean {
  const count = (sign: RegExp): number => glob.match(sign)?.length ?? 0;
  const bare = glob.replace(/\{[^{}/]*\}|\[!?[\w.]+-?\]/g, '');
  return glob.length <= 200 && count(/\*+/g) <= MOST_STARS && count(/\{/g) <= MOST_BRACES && !/[{}[\]]/.test(bare);
}

const text = z.string().check(z.minLength(1), z.maxLength(200));
const glob = z.string().check(z.minLength(1), z.refine(isModest));
const globs = z.pipe(
  z.transform((value) => (typeof value === 'string' ? [value] : value)),
  z.array(glob),
);
const lowerCase = z.pipe(
  globs,
  z.transform((names) => names.map((name) => name.toLowerCase())),
);

const rulesFile = z.partial(
  z.strictObject({
    tools: z.array(
      z.strictObject({
        name: text,
        category: z.enum(TOOL_CATEGORIES),
        files: z.optional(globs),
        inFolder: z.optional(globs),
        ignoreCase: z.optional(z.boolean()),
        dependencies: z.optional(lowerCase),
        commands: z.optional(z.partialRecord(z.enum(JOBS), text)),
        label: z.optional(text),
      }),
    ),
    drivers: z.array(z.strictObject({ software: text, dependencies: lowerCase })),
    generatedFiles: globs,
    testFiles: globs,
    buildScripts: globs,
  }),
);

/** A row's files are names, so a path such as `.acme/rules.yml` becomes a row for that folder. */
function byFolder(tool: Tool): Tool[] {
  const name = tool.name.toLowerCase();
  const paths = (tool.files ?? []).map((path) => path.replace(/^(\.?\/|\*\*\/)/, ''));
  if (paths.length === 0) return [{ ...tool, name }];
  return [...groupBy(paths, parentOf)].map(([folder, own]) => ({
    ...tool,
    name,
    files: own.map(nameOf),
    inFolder: folder === '' ? tool.inFolder : [`**/${folder}`],
  }));
}

/** JSON or YAML. Throws one line that names the first fault. */
export function parseRules(source: string): Pack {
  const { tools = [], ...tables } = validated(rulesFile, parseYaml(source));
  const blind = tools.find(({ files = [], dependencies = [] }) => files.length + dependencies.length === 0);
  if (blind) throw new Error(`the tool "${blind.name}" has neither files nor dependencies to be found by`);
  return { ...tables, tools: tools.flatMap(byFolder) };
}

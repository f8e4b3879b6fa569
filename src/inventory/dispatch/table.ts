import * as z from 'zod/mini';
import { PRIORITIES, type Priority, SOURCE_TYPES, type SourceType } from '../../decisions/decisions.ts';
import { parseYaml } from '../../text/formats.ts';
import { present, unique } from '../../text/lists.ts';
import { validated } from '../../text/validate.ts';

/** A plugin that is known to hold some skills, whether or not its marketplace is on this machine. */
export interface Supplier {
  plugin: string;
  marketplace: string;
  repository: string;
}

export interface WantedSkill {
  name: string;
  supplier?: Supplier;
}

export interface RowPlan {
  sourceType: SourceType;
  label: string;
  roles: string[];
  /** Each role works on what the one before it made. */
  inTurn?: boolean;
  /** The skill that takes over afterwards. */
  handoff?: string;
  skill: string;
  priority: Priority;
}

const plan = (
  sourceType: SourceType,
  label: string,
  roles: string,
  skill: string,
  priority: Priority,
  handoff?: string,
): RowPlan => ({
  sourceType,
  label,
  roles: roles.split(/, | > /),
  ...(roles.includes(' > ') && { inTurn: true }),
  ...(handoff && { handoff }),
  skill,
  priority,
});

// biome-ignore format: a table reads best with one row to a line
export const BUILT_IN_TABLE = {
  'source-structured': plan('source', 'Source code (structured)', 'chunk-analyzer, function-analyzer', 'source-analysis', 'P0'),
  'source-bundled': plan('source', 'Source code (bundled/minified)', 'bundle-splitter > chunk-analyzer > function-analyzer', 'source-analysis', 'P0'),
  docs: plan('docs', 'Official documentation', 'doc-researcher', 'doc-research', 'P0'),
  community: plan('community', 'Community content', 'community-analyst', 'community-intelligence', 'P1'),
  sdk: plan('sdk', 'SDK ecosystem', 'sdk-analyzer, integration-test-miner', 'ecosystem-analysis', 'P1'),
  tests: plan('tests', 'Test suites', 'chunk-analyzer', 'source-analysis', 'P0'),
  'runtime-cli': plan('runtime', 'Runtime (CLI)', 'cli-explorer', 'runtime-observation', 'P1'),
  'runtime-web-ui': plan('runtime', 'Runtime (Web UI)', 'web-ui-explorer', 'runtime-observation', 'P1'),
  'runtime-behavior': plan('runtime', 'Runtime (Behavior)', 'behavior-observer', 'runtime-observation', 'P2'),
  'binaries-managed': plan('binary', 'Binaries (managed)', 'binary-surveyor', 'binary-analysis', 'P2', 'source-analysis'),
  'binaries-native': plan('binary', 'Binaries (native)', 'binary-surveyor, binary-deep-analyzer', 'binary-analysis', 'P3'),
  openapi: plan('contracts', 'OpenAPI spec', 'doc-researcher', 'doc-research', 'P0'),
  graphql: plan('contracts', 'GraphQL schema', 'doc-researcher', 'doc-research', 'P0'),
  protobuf: plan('contracts', 'Protobuf definitions', 'doc-researcher', 'doc-research', 'P1'),
  'other-contracts': plan('contracts', 'Other contracts', 'doc-researcher', 'doc-research', 'P1'),
  'derived-beautified': plan('source', 'Derived: beautified bundles', 'bundle-splitter', 'source-analysis', 'P0'),
  'derived-decompiled': plan('binary', 'Derived: decompiled binaries', 'binary-surveyor', 'binary-analysis', 'P2', 'source-analysis'),
  'git-history': plan('git-history', 'Git history', 'git-archaeologist', 'git-archaeology', 'P2'),
  visual: plan('visual', 'Web UI (visual)', 'visual-explorer', 'visual-exploration', 'P2'),
} satisfies Record<string, RowPlan>;

export type RowId = keyof typeof BUILT_IN_TABLE;
export type DispatchTable = Record<RowId, RowPlan>;
export const ROW_IDS = Object.keys(BUILT_IN_TABLE) as RowId[];

export const BUILT_IN_SUPPLIER: Supplier = {
  plugin: 'greenfield',
  marketplace: 'prime-radiant-marketplace',
  repository: 'prime-radiant-inc/prime-radiant-marketplace',
};

/** Every skill that a table names, with where the built-in table's come from. */
export function skillsOf(table: DispatchTable): WantedSkill[] {
  const named = (rows: DispatchTable): string[] =>
    unique(ROW_IDS.flatMap((id) => present([rows[id].skill, rows[id].handoff])));
  const builtIn = named(BUILT_IN_TABLE);
  return named(table).map((skill) => ({
    name: skill,
    supplier: builtIn.includes(skill) ? BUILT_IN_SUPPLIER : undefined,
  }));
}

export const PRIORITY_MEANINGS: Record<Priority, string> = {
  P0: 'essential: the analysis stands on it',
  P1: 'adds much coverage and confidence',
  P2: 'confirms the others and fills their gaps',
  P3: 'yields little: only if time allows',
};

const name = z.string().check(z.minLength(1));
const overrides = z.record(
  z.string(),
  z.strictObject({
    roles: z.optional(z.array(name).check(z.minLength(1))),
    skill: z.optional(name),
    priority: z.optional(z.enum(PRIORITIES)),
  }),
);

/** The user's table, in JSON or YAML. A key is a source type, or the id or label of a row, which wins over its type. */
export function parseDispatchTable(text: string): DispatchTable {
  const chosen = validated(overrides, parseYaml(text));
  const known = new Set<string>([...SOURCE_TYPES, ...ROW_IDS]);
  const stray = Object.keys(chosen).find(
    (key) => !known.has(key) && !ROW_IDS.some((id) => BUILT_IN_TABLE[id].label === key),
  );
  if (stray !== undefined) throw new Error(`"${stray}" is neither a source type nor a row (${[...known].join(', ')})`);
  const table: DispatchTable = { ...BUILT_IN_TABLE };
  for (const id of ROW_IDS) {
    const { inTurn, handoff, ...builtIn } = BUILT_IN_TABLE[id];
    const own = { ...chosen[builtIn.sourceType], ...chosen[builtIn.label], ...chosen[id] };
    table[id] = { ...builtIn, ...(!own.roles && { inTurn, handoff }), ...own };
  }
  return table;
}

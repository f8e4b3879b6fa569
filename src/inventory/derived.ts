import { BINARY_TYPES } from '../knowledge/binary-types.ts';
import { CONVERTERS, type ConverterJob, SCHEMA_COMMANDS } from '../knowledge/converters.ts';
import type { BuiltAsset, Findings, SchemaSource } from '../survey/files/findings.ts';
import type { MadeSource } from '../survey/made.ts';
import { present, sortedBy } from '../text/lists.ts';
import { shellWord } from '../text/printable.ts';

export type DerivedKind = 'beautify' | 'source-map' | 'decompile' | 'unpack' | 'split-bundle' | 'database-schema';

/** Something that could be made from a file. */
export interface DerivedSource {
  kind: DerivedKind;
  path: string;
  method: string;
  quality: string;
  /** Null when the job needs no tool. */
  tool: string | null;
  toolInstalled: boolean;
  bundler?: string;
  isEntryPoint?: boolean;
  /** Set where `discover make derived` can make it. */
  state?: 'waiting' | 'made';
  /** How an outside tool makes it, typed in the target's folder. */
  command?: string;
}

export function isMakeable(source: DerivedSource): source is DerivedSource & { kind: MadeSource['kind'] } {
  return source.state !== undefined;
}

interface Recipe {
  kind: DerivedKind;
  method: string;
  quality: string;
  job?: ConverterJob;
  isBuiltIn?: boolean;
  command?: string;
}

const SCHEMA_RECIPES: Record<SchemaSource['kind'], Recipe> = {
  migrations: { kind: 'database-schema', method: 'Migration replay', quality: 'Definitive' },
  orm: { kind: 'database-schema', method: 'Reading the ORM definitions', quality: 'High (as declared)' },
  sql: { kind: 'database-schema', method: 'Reading the SQL definitions', quality: 'High (as declared)' },
  sqlite: { kind: 'database-schema', method: 'sqlite3 .schema', quality: 'Definitive', job: 'sqlite' },
};

function assetRecipes({ path, isMinified, bundler, sourceMap }: BuiltAsset): Recipe[] {
  const isCss = /\.css$/i.test(path);
  const mapQuality = sourceMap === 'with-sources' ? 'Near-original' : 'Names and positions only';
  return present<Recipe>([
    isMinified && {
      kind: 'beautify',
      method: isCss ? 'css-beautify' : 'js-beautify',
      quality: 'Lossless formatting',
      isBuiltIn: true,
    },
    sourceMap && {
      kind: 'source-map',
      method: 'Source map extraction',
      quality: mapQuality,
      isBuiltIn: sourceMap === 'with-sources',
    },
    bundler && {
      kind: 'split-bundle',
      method: `Splitting the ${bundler} modules`,
      quality: 'High (module boundaries)',
      job: 'bundle',
    },
  ]);
}

export function derivedSourcesOf(
  { assets, binaries, schemas }: Findings,
  installed: ReadonlySet<string>,
  made: readonly MadeSource[],
): DerivedSource[] {
  const isMade = new Set(made.map(({ kind, from }) => `${kind} ${from}`));
  const assess = (path: string, { kind, method, quality, job, isBuiltIn, command }: Recipe): DerivedSource => {
    const tools = job ? Object.entries(CONVERTERS[job]) : [];
    const [tool = null, template = command] = tools.find(([name]) => installed.has(name)) ?? tools[0] ?? [];
    // Ghidra's own launcher opens a window, and takes no file.
    const line =
      tool === null
        ? template
        : template
          ? `${tool} ${template}`
          : `analyzeHeadless ${CONVERTERS.native.analyzeHeadless}`;
    const file = shellWord(path.replace(/^-/, './-'));
    return {
      kind,
      path,
      method,
      quality,
      tool,
      toolInstalled: tool === null || installed.has(tool),
      ...(isBuiltIn && { state: isMade.has(`${kind} ${path}`) ? 'made' : 'waiting' }),
      ...(line && { command: line.replaceAll('FILE', () => file) }),
    };
  };
  const fromAssets = assets
    .filter(({ role }) => role === 'product')
    .flatMap((asset) =>
      assetRecipes(asset).map((recipe) => ({
        ...assess(asset.path, recipe),
        ...(recipe.kind === 'split-bundle' && { bundler: asset.bundler, isEntryPoint: asset.isEntryPoint ?? false }),
      })),
    );
  const fromBinaries = binaries
    .filter(({ role }) => role === 'product')
    .map(({ path, type }) => assess(path, BINARY_TYPES[type].recipe));
  const fromSchemas = schemas.map(({ path, kind, framework }) => {
    const recipe = SCHEMA_RECIPES[kind];
    return assess(
      path,
      framework
        ? {
            ...recipe,
            method: `${recipe.method} (${framework})`,
            command: kind === 'migrations' ? SCHEMA_COMMANDS[framework] : undefined,
          }
        : recipe,
    );
  });
  return sortedBy([...fromAssets, ...fromBinaries, ...fromSchemas], ({ kind }) => kind);
}

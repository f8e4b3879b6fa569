import { BINARY_TYPES } from '../knowledge/binary-types.ts';
import { CONVERTERS, type ConverterJob } from '../knowledge/converters.ts';
import type { BuiltAsset, Findings, SchemaSource } from '../survey/files/findings.ts';
import { present, sortedBy } from '../text/lists.ts';

export type DerivedKind = 'beautify' | 'source-map' | 'decompile' | 'unpack' | 'split-bundle' | 'database-schema';

/** Something that could be made from a file. We assess it; we make nothing. */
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
}

interface Recipe {
  kind: DerivedKind;
  method: string;
  quality: string;
  job?: ConverterJob;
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
      job: isCss ? 'css' : 'javascript',
    },
    sourceMap && { kind: 'source-map', method: 'Source map extraction', quality: mapQuality },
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
): DerivedSource[] {
  const assess = (path: string, { kind, method, quality, job }: Recipe): DerivedSource => {
    const present = job && CONVERTERS[job].find((name) => installed.has(name));
    return {
      kind,
      path,
      method,
      quality,
      tool: present ?? (job ? CONVERTERS[job][0] : null),
      toolInstalled: !job || present !== undefined,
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
    return assess(path, framework ? { ...recipe, method: `${recipe.method} (${framework})` } : recipe);
  });
  return sortedBy([...fromAssets, ...fromBinaries, ...fromSchemas], ({ kind }) => kind);
}

import type { Reader } from '../../../file-index/reader.ts';
import { type Folder, foldersUnder, type IndexedFile, isOwn, pathOf } from '../../../file-index/tree.ts';
import { rowsOf } from '../../../knowledge/knowledge.ts';
import type { Migrations, Orm } from '../../../knowledge/schema.ts';
import { DDL } from '../../../knowledge/signs.ts';
import { HEAD_BYTES } from '../../../knowledge/tree.ts';
import { cached } from '../../../text/cached.ts';
import { groupBy, words } from '../../../text/lists.ts';
import { isWithin } from '../../../text/paths.ts';
import type { DetectorFactory } from '../detector.ts';
import type { SchemaSource } from '../findings.ts';

const MIGRATION_FOLDER = /^((db|sql|schema|\w+[-_.])?migrat(e|ions?)|versions|changelogs?|drizzle|evolutions)$/i;

/** Liquibase's files may lie in a folder of any name. */
const CHANGE_LOG = /change[-_]?(log|set).*\.(xml|ya?ml|json)$/i;

const MODELS_FOLDER = /^(models?|entit(y|ies)|schemas?)$/i;
const MODELS_FILE = /model|entit|schema|tables|context/i;
/** A program without an ORM keeps its tables as SQL in strings, in a file with such a name. */
const EMBEDDING_FILE =
  /(^|[-_.])([Mm]igrat(e|ions?)|[Ss]chema|[Dd]atabase|db|sql(ite)?|stor(e|age))([-_]\w+|\.(my|pg)?sql(ite)?)?\.\w+$|(DB|Db|Database|SQLite|Sqlite)(Adapter|(Open)?Helper|Manager|Handler|Schema|Store)?\.\w+$|(Schema|Migrations?)\.\w+$/;
/** The table's name is written out, or is a constant that is joined on. */
const EMBEDDED_TABLE =
  /^[^#/*\n]*\b(CREATE TABLE|create table) (IF NOT EXISTS |if not exists )?(["`]?\w+["`]?\s*\(|"\s*\+\s*(\w+\.)*[A-Z_]{4,}\b|\$\{?[A-Z_]{4,}\b)/m;
const EMBEDDING_EXTENSIONS = words('c cc cpp m swift scala lua pl pm');
const SQLITE_EXTENSIONS = words('db db3 s3db sqlite sqlite3 sqlitedb');
const SEARCHED_BYTES = 64 * 1024;
const MIGRATIONS_SAMPLED = 12;

/** The schemas of tests and examples are not the product's. */
function isProducts({ zone, ownZone }: Folder): boolean {
  return isOwn(zone) && ownZone !== 'test' && ownZone !== 'fixture' && ownZone !== 'example';
}

function migrationsIn(folder: Folder, reader: Reader, rows: readonly Migrations[]): SchemaSource | undefined {
  const files = foldersUnder(folder).flatMap((inner) => inner.files.filter(({ zone }) => zone !== 'ignored'));
  // Migrations are numbered, unlike the helpers beside them.
  const isNumbered = (file: IndexedFile): number => Number(/\d/.test(pathOf(file).slice(folder.path.length)));
  const sample = files.sort((a, b) => isNumbered(b) - isNumbered(a)).slice(0, MIGRATIONS_SAMPLED);
  const texts = new Map<IndexedFile, string>();
  const textOf = (file: IndexedFile): string => cached(texts, file, () => reader.text(file, HEAD_BYTES));
  const isNamedPlainly = /migrat|drizzle|evolutions/i.test(folder.name);
  const found = rows.find(
    ({ path, content }) =>
      (content || isNamedPlainly) &&
      sample.some((file) => path.test(pathOf(file)) && (content?.test(textOf(file)) ?? true)),
  );
  return found && { path: folder.path, kind: 'migrations', framework: found.framework };
}

function ormIn(file: IndexedFile, reader: Reader, orms: readonly Orm[]): SchemaSource | undefined {
  const isInModelsFolder = MODELS_FOLDER.test(file.folder.name);
  const isLikely = isInModelsFolder || file.extension === 'prisma' || MODELS_FILE.test(file.name);
  // Elsewhere, look only at the first bytes of files that were opened anyway.
  if (!isLikely && file.bytes < 0) return undefined;
  const text = reader.text(file, isLikely ? SEARCHED_BYTES : HEAD_BYTES);
  const framework = orms.find(({ content }) => content.test(text))?.framework;
  return framework ? { path: isInModelsFolder ? file.folder.path : pathOf(file), kind: 'orm', framework } : undefined;
}

function embeddedIn(file: IndexedFile, reader: Reader): SchemaSource | undefined {
  if (!EMBEDDING_FILE.test(file.name) || !EMBEDDED_TABLE.test(reader.text(file, SEARCHED_BYTES))) return undefined;
  return { path: pathOf(file), kind: /migrat/i.test(file.name) ? 'migrations' : 'sql' };
}

function schemaIn(file: IndexedFile, reader: Reader, orms: readonly Orm[] | undefined): SchemaSource | undefined {
  if (SQLITE_EXTENSIONS.includes(file.extension)) {
    // A hidden database is a tool's own state.
    if (/(^|\/)\./.test(pathOf(file))) return undefined;
    const isSqlite = reader.head(file, 16).toString('latin1') === 'SQLite format 3\0';
    return isSqlite ? { path: pathOf(file), kind: 'sqlite' } : undefined;
  }
  if (file.zone === 'ignored' || file.zone === 'vendored' || file.zone === 'minified' || file.zone === 'test')
    return undefined;
  if (orms) return file.zone === 'docs' ? undefined : (ormIn(file, reader, orms) ?? embeddedIn(file, reader));
  if (EMBEDDING_EXTENSIONS.includes(file.extension)) return embeddedIn(file, reader);
  return DDL.test(reader.text(file, SEARCHED_BYTES)) ? { path: pathOf(file), kind: 'sql' } : undefined;
}

export const detectSchemas: DetectorFactory = ({ reader, knowledge, findings }) => {
  const rows = rowsOf(knowledge, 'migrations').sort((a, b) => Number(!a.framework) - Number(!b.framework));
  const orms = groupBy(
    rowsOf(knowledge, 'orms').flatMap((orm) => orm.extensions.map((extension) => ({ ...orm, extension }))),
    ({ extension }) => extension,
  );
  const candidates: Folder[] = [];
  const others = new Map<string, SchemaSource>();
  return {
    extensions: [...orms.keys(), ...EMBEDDING_EXTENSIONS, ...SQLITE_EXTENSIONS, ...rowsOf(knowledge, 'sqlExtensions')],
    // Schema dumps are generated, and a development database is ignored.
    everywhere: true,
    inspect(file) {
      const source =
        isProducts(file.folder) && !others.has(file.folder.path)
          ? schemaIn(file, reader, orms.get(file.extension))
          : undefined;
      if (source) others.set(source.path, source);
    },
    inspectFolder(folder) {
      if (!isProducts(folder)) return;
      const log = folder.parent && folder.files.find(({ name }) => CHANGE_LOG.test(name));
      if (MIGRATION_FOLDER.test(folder.name) || (log && reader.text(log, HEAD_BYTES).includes('databaseChangeLog')))
        candidates.push(folder);
    },
    finish() {
      const migrations: SchemaSource[] = [];
      const isCovered = (path: string): boolean => migrations.some((outer) => isWithin(path, outer.path));
      for (const folder of candidates) {
        const source = isCovered(folder.path) ? undefined : migrationsIn(folder, reader, rows);
        if (source) migrations.push(source);
      }
      const modelFolders = [...others.keys()].filter((path) => path.endsWith('/'));
      const isListed = (path: string): boolean =>
        isCovered(path) || modelFolders.some((outer) => outer !== path && isWithin(path, outer));
      findings.schemas = [...migrations, ...[...others.values()].filter(({ path }) => !isListed(path))];
    },
  };
};

import type { Reader } from '../../../file-index/reader.ts';
import { type Folder, foldersUnder, type IndexedFile, isOwn, pathOf } from '../../../file-index/tree.ts';
import { HEAD_BYTES } from '../../../knowledge/tree.ts';
import { groupBy, words } from '../../../text/lists.ts';
import { isWithin } from '../../../text/paths.ts';
import type { DetectorFactory } from '../detector.ts';
import type { SchemaSource } from '../findings.ts';

const MIGRATION_FOLDER = /^((db|sql|schema|\w+[-_.])?migrat(e|ions?)|versions|changelogs?|drizzle|evolutions)$/i;
const DDL =
  /\b(create\s+(or\s+replace\s+)?((virtual|unlogged|materialized|unique)\s+)?(table|view|index|type)|alter\s+table)\s/i;

/** The first row that fits a file names the framework. `path` is tested against the whole path. */
const MIGRATIONS: { framework?: string; path: RegExp; content?: RegExp }[] = [
  { framework: 'Alembic', path: /\.py$/, content: /^(down_revision\b|from alembic import op)/m },
  { framework: 'Django', path: /\/\d{4}_\w+\.py$/ },
  { framework: 'Sequel', path: /\.rb$/, content: /Sequel\.migration/ },
  { framework: 'Rails', path: /\/\d+_\w+\.rb$/ },
  { framework: 'Ecto', path: /\/\d+_\w+\.exs$/ },
  { framework: 'Laravel', path: /\/\d{4}_\d\d_\d\d_\w+\.php$/ },
  { framework: 'Doctrine', path: /\/Version\d+\.php$/ },
  { framework: 'Entity Framework', path: /\.cs$/, content: /MigrationBuilder|ModelSnapshot|DbMigration/ },
  { framework: 'FluentMigrator', path: /\.cs$/, content: /FluentMigrator/ },
  { framework: 'Prisma', path: /\/\d\w+\/migration\.sql$/ },
  { framework: 'Flyway', path: /\/[VR][\d._]*__[^/]+\.(sql|java|kt)$/ },
  { framework: 'Liquibase', path: /\.(xml|ya?ml|json|sql)$/, content: /databaseChangeLog|liquibase formatted/ },
  { framework: 'Drizzle', path: /\.sql$/, content: /--> statement-breakpoint/ },
  { framework: 'Goose', path: /\.(sql|go)$/, content: /\+goose Up|goose\.AddMigration/ },
  { framework: 'TypeORM', path: /\.[jt]s$/, content: /MigrationInterface|queryRunner\./ },
  { framework: 'Sequelize', path: /\.c?[jt]s$/, content: /queryInterface/ },
  { framework: 'Knex', path: /\.[cm]?[jt]s$/, content: /knex\.schema/ },
  { framework: 'Kysely', path: /\.[jt]s$/, content: /from ['"]kysely/ },
  { framework: 'SeaORM', path: /\.rs$/, content: /sea_orm_migration/ },
  { framework: 'MikroORM', path: /\.[jt]s$/, content: /@mikro-orm\/migrations/ },
  { framework: 'Lucid', path: /\.[jt]s$/, content: /@adonisjs\/lucid|Adonis\/Lucid/ },
  { framework: 'node-pg-migrate', path: /\.[cm]?[jt]s$/, content: /\bpgm\.\w+\(/ },
  { framework: 'Phinx', path: /\.php$/, content: /Phinx\\Migration/ },
  { framework: 'Yii', path: /\/m\d{6}_\d{6}_\w+\.php$/ },
  { framework: 'dbmate', path: /\.sql$/, content: /^-- migrate:up/m },
  { framework: 'sql-migrate', path: /\.sql$/, content: /^-- \+migrate Up/m },
  { path: /\.(sql|cql)$/ },
  { path: /\.go$/, content: /"(xorm\.io\/xorm|gorm\.io\/gorm|github\.com\/uptrace\/bun)"/ },
  { path: /\/\d[^/]*\.[cm]?[jt]s$/, content: /\b(function up|exports\.up|const up|async up)\b/ },
  { path: /\/[^/]*\d[^/]*\.(go|[cm]?[jt]s|py|php|rs|java|kt|cs|dart)$/, content: DDL },
];

const ORMS: { framework: string; extensions: string; content: RegExp }[] = [
  { framework: 'Prisma', extensions: 'prisma', content: /^(model|datasource) \w+/m },
  { framework: 'Django', extensions: 'py', content: /^class \w+\(.*\bmodels\.Model\b/m },
  { framework: 'SQLModel', extensions: 'py', content: /^class \w+\(.*\btable=True/m },
  { framework: 'SQLAlchemy', extensions: 'py', content: /^ {4}__tablename__\b|^class \w+\(.*\bdb\.Model\b/m },
  {
    framework: 'Rails',
    extensions: 'rb',
    content: /^ActiveRecord::Schema\b|^ *class \S+ < (ApplicationRecord|ActiveRecord::Base)/m,
  },
  { framework: 'Sequel', extensions: 'rb', content: /^ *class \S+ < Sequel::Model/m },
  { framework: 'Ecto', extensions: 'ex', content: /^ {2}schema "\w+" do/m },
  { framework: 'TypeORM', extensions: 'ts js', content: /from ['"]typeorm['"][\s\S]*^@Entity\(/m },
  { framework: 'MikroORM', extensions: 'ts js', content: /from ['"]@mikro-orm[\s\S]*^@Entity\(/m },
  { framework: 'Drizzle', extensions: 'ts js', content: /^export const \w+ = (pg|mysql|sqlite)Table\(/m },
  { framework: 'Sequelize', extensions: 'ts js', content: /\bsequelize\.define\(['"]/ },
  { framework: 'Mongoose', extensions: 'ts js', content: /= new mongoose\.Schema[(<]/ },
  { framework: 'Room', extensions: 'java kt', content: /androidx\.room[\s\S]*^@Entity\b/m },
  { framework: 'JPA', extensions: 'java kt', content: /^@Entity\b/m },
  { framework: 'Entity Framework', extensions: 'cs', content: /^[ \t]*public (virtual |required )*DbSet<\w+> \w+/m },
  { framework: 'GORM', extensions: 'go', content: /^\tgorm\.Model$|^\t\w+ .*`.*\bgorm:"/m },
  { framework: 'Ent', extensions: 'go', content: /^\tent\.Schema$/m },
  { framework: 'Eloquent', extensions: 'php', content: /Illuminate\\Database\\Eloquent\\Model;[\s\S]*extends Model\b/ },
  { framework: 'Doctrine', extensions: 'php', content: /^(#\[| \* @)ORM\\Entity\b/m },
  { framework: 'Diesel', extensions: 'rs', content: /^(diesel::)?table! \{/m },
  { framework: 'Drift', extensions: 'dart', content: /package:drift[\s\S]*extends Table \{/ },
];
const ORMS_BY_EXTENSION = groupBy(
  ORMS.flatMap((orm) => words(orm.extensions).map((extension) => ({ ...orm, extension }))),
  ({ extension }) => extension,
);

const MODELS_FOLDER = /^(models?|entit(y|ies)|schemas?)$/i;
const MODELS_FILE = /model|entit|schema|tables|context/i;
/** A program without an ORM keeps its tables as SQL in strings, in a file with such a name. */
const EMBEDDING_FILE = /^(\w+[-_])?(migrat(e|ions?)|schema|database|db|sqlite)([-_]?helper)?\.\w+$/i;
const EMBEDDED_TABLE = /^[^#/*\n]*\bCREATE TABLE (IF NOT EXISTS )?["`]?\w+["`]?\s*\(/m;
const SQLITE_EXTENSIONS = words('db db3 s3db sqlite sqlite3 sqlitedb');
const SEARCHED_BYTES = 64 * 1024;
const MIGRATIONS_SAMPLED = 12;

/** The schemas of tests and examples are not the product's. */
function isProducts({ zone, ownZone }: Folder): boolean {
  return isOwn(zone) && ownZone !== 'test' && ownZone !== 'fixture' && ownZone !== 'example';
}

function migrationsIn(folder: Folder, reader: Reader): SchemaSource | undefined {
  const files = foldersUnder(folder).flatMap((inner) => inner.files.filter(({ zone }) => zone !== 'ignored'));
  // Migrations are numbered, unlike the helpers beside them.
  const isNumbered = (file: IndexedFile): number => Number(/\d/.test(pathOf(file).slice(folder.path.length)));
  const sample = files.sort((a, b) => isNumbered(b) - isNumbered(a)).slice(0, MIGRATIONS_SAMPLED);
  const texts = new Map<IndexedFile, string>();
  const textOf = (file: IndexedFile): string =>
    texts.get(file) ?? texts.set(file, reader.text(file, HEAD_BYTES)).get(file) ?? '';
  const isNamedPlainly = /migrat|drizzle|evolutions/i.test(folder.name);
  const found = MIGRATIONS.find(
    ({ path, content }) =>
      (content || isNamedPlainly) &&
      sample.some((file) => path.test(pathOf(file)) && (content?.test(textOf(file)) ?? true)),
  );
  return found && { path: folder.path, kind: 'migrations', framework: found.framework };
}

function ormIn(file: IndexedFile, reader: Reader): SchemaSource | undefined {
  const isInModelsFolder = MODELS_FOLDER.test(file.folder.name);
  const isLikely = isInModelsFolder || file.extension === 'prisma' || MODELS_FILE.test(file.name);
  // Elsewhere, look only at the first bytes of files that were opened anyway.
  if (!isLikely && file.bytes < 0) return undefined;
  const text = reader.text(file, isLikely ? SEARCHED_BYTES : HEAD_BYTES);
  const framework = ORMS_BY_EXTENSION.get(file.extension)?.find(({ content }) => content.test(text))?.framework;
  return framework ? { path: isInModelsFolder ? file.folder.path : pathOf(file), kind: 'orm', framework } : undefined;
}

function embeddedIn(file: IndexedFile, reader: Reader): SchemaSource | undefined {
  if (!EMBEDDING_FILE.test(file.name) || !EMBEDDED_TABLE.test(reader.text(file, SEARCHED_BYTES))) return undefined;
  return { path: pathOf(file), kind: /migrat/i.test(file.name) ? 'migrations' : 'sql' };
}

function schemaIn(file: IndexedFile, reader: Reader): SchemaSource | undefined {
  if (SQLITE_EXTENSIONS.includes(file.extension)) {
    const isSqlite = reader.head(file, 16).toString('latin1') === 'SQLite format 3\0';
    return isSqlite ? { path: pathOf(file), kind: 'sqlite' } : undefined;
  }
  if (file.zone === 'ignored' || file.zone === 'vendored' || file.zone === 'minified' || file.zone === 'test')
    return undefined;
  if (ORMS_BY_EXTENSION.has(file.extension))
    return file.zone === 'docs' ? undefined : (ormIn(file, reader) ?? embeddedIn(file, reader));
  return DDL.test(reader.text(file, SEARCHED_BYTES)) ? { path: pathOf(file), kind: 'sql' } : undefined;
}

export const detectSchemas: DetectorFactory = ({ reader, findings }) => {
  const candidates: Folder[] = [];
  const others = new Map<string, SchemaSource>();
  return {
    extensions: [...ORMS_BY_EXTENSION.keys(), ...SQLITE_EXTENSIONS, ...words('sql ddl drift sq')],
    // Schema dumps are generated, and a development database is ignored.
    everywhere: true,
    inspect(file) {
      const source = isProducts(file.folder) && !others.has(file.folder.path) ? schemaIn(file, reader) : undefined;
      if (source) others.set(source.path, source);
    },
    inspectFolder(folder) {
      if (MIGRATION_FOLDER.test(folder.name) && isProducts(folder)) candidates.push(folder);
    },
    finish() {
      const migrations: SchemaSource[] = [];
      const isCovered = (path: string): boolean => migrations.some((outer) => isWithin(path, outer.path));
      for (const folder of candidates) {
        const source = isCovered(folder.path) ? undefined : migrationsIn(folder, reader);
        if (source) migrations.push(source);
      }
      const modelFolders = [...others.keys()].filter((path) => path.endsWith('/'));
      const isListed = (path: string): boolean =>
        isCovered(path) || modelFolders.some((outer) => outer !== path && isWithin(path, outer));
      findings.schemas = [...migrations, ...[...others.values()].filter(({ path }) => !isListed(path))];
    },
  };
};

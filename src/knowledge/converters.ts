/** The programs that can do each job of phase 4, the usual one first, with the arguments that do it. */
export const CONVERTERS = {
  bundle: { webcrack: 'FILE -o split', wakaru: 'unpacker FILE' },
  jvm: {
    cfr: 'FILE --outputdir decompiled',
    'cfr-decompiler': 'FILE --outputdir decompiled',
    procyon: '-o decompiled FILE',
    'procyon-decompiler': '-o decompiled FILE',
    fernflower: 'FILE decompiled',
    vineflower: 'FILE decompiled',
  },
  dotnet: { ilspycmd: '-p -o decompiled FILE' },
  python: { uncompyle6: 'FILE', decompyle3: 'FILE', pycdc: 'FILE' },
  wasm: { wasm2wat: 'FILE' },
  native: {
    ghidra: '',
    ghidraRun: '',
    analyzeHeadless: '. decompiled -import FILE',
    radare2: '-A FILE',
    r2: '-A FILE',
  },
  sqlite: { sqlite3: '-readonly FILE .schema' },
} as const;

export type ConverterJob = keyof typeof CONVERTERS;

/** How a framework turns its migrations into a schema. These run the project's code, and most need a scratch database. */
export const SCHEMA_COMMANDS: Record<string, string> = {
  Alembic: 'alembic upgrade head --sql',
  Diesel: 'diesel migration run && diesel print-schema',
  Django: 'python manage.py migrate && python manage.py inspectdb',
  Doctrine: 'php bin/console doctrine:schema:create --dump-sql',
  Ecto: 'mix ecto.migrate && mix ecto.dump',
  'Entity Framework': 'dotnet ef migrations script',
  Flyway: 'flyway migrate',
  Knex: 'npx knex migrate:latest',
  Laravel: 'php artisan migrate && php artisan schema:dump',
  Liquibase: 'liquibase update-sql',
  Prisma: 'npx prisma migrate diff --from-empty --to-migrations FILE --script',
  Rails: 'bin/rails db:migrate db:schema:dump',
  Sequelize: 'npx sequelize-cli db:migrate',
  dbmate: 'dbmate up && dbmate dump',
};

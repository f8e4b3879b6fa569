import { words } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import type { Pack } from '../../schema.ts';
import { numberedWithSql, PORT_VARIABLE } from '../../signs.ts';
import { FRAMEWORKS } from './frameworks.ts';
import { MANIFESTS } from './manifests.ts';
import { TESTS } from './tests.ts';
import { DRIVERS, TOOLS } from './tools.ts';

export const javascript: Pack = {
  manifests: MANIFESTS,
  tools: TOOLS,
  versionFiles: [
    { runtime: 'node', files: ['.nvmrc', '.node-version'] },
    { runtime: 'bun', files: ['.bun-version'] },
    { runtime: 'deno', files: ['.dvmrc'] },
  ],
  drivers: DRIVERS,
  frameworks: FRAMEWORKS,
  platformHosts: words('react-native expo @capacitor/core'),
  folders: [
    {
      means: 'dependencies',
      names: ['node_modules', 'bower_components', 'jspm_packages', '.pnpm-store', '.yarn', 'elm-stuff'],
    },
    { means: 'cache', names: ['.turbo', '.parcel-cache', '.angular', '.nyc_output', '.nx', '.expo', '.wrangler'] },
    { means: 'generated', names: ['.next', '.nuxt', '.svelte-kit', '.output', '.docusaurus', '.astro', '.wxt'] },
    { means: 'generated', names: ['{build,out}*'], holding: ['asset-manifest.json'] },
    { means: 'fixture', names: ['__snapshots__', '__mocks__'], ignoreCase: true },
    { means: 'test', names: ['__test{,s}__', 'cypress'], ignoreCase: true },
  ],
  outputFolders: ['.next', '.output'],
  languages: [
    { name: 'JavaScript', interpreters: ['node', 'nodejs', 'zx'] },
    { name: 'TypeScript', extensions: ['ts', 'tsx', 'gts'], interpreters: ['bun', 'deno'] },
    { name: 'Vue', extensions: ['vue'] },
    { name: 'Svelte', extensions: ['svelte'] },
    { name: 'Astro', extensions: ['astro'] },
    { name: 'Marko', extensions: ['marko'] },
    { name: 'EJS', extensions: ['ejs'], isScript: true },
    { name: 'Pug', extensions: ['pug', 'jade'], isScript: true },
    { name: 'Handlebars', extensions: ['hbs', 'handlebars'], isScript: true },
    { name: 'Nunjucks', extensions: ['njk'], isScript: true },
  ],
  generatedFiles: ['*_pb.{js,ts,d.ts}', '*.gen.{ts,tsx,js}', '.pnp.*'],
  testFiles: ['*.{cy,e2e,e2e-spec,test-d}.{,c,m}{js,ts}{,x}'],
  buildScripts: ['{[Gg]ulp,[Gg]runt}file.*'],
  buildScriptsAtTop: [/\.conf(ig)?(\.[\w-]+)?\.[cm]?[jt]s$/],
  topMarks: ['package.json'],
  bundlers: [
    // Vite's output has Rollup's and esbuild's marks too.
    {
      name: 'webpack',
      sign: /__webpack_(require|modules|exports)__|webpack(Chunk|Jsonp|Bootstrap|UniversalModuleDefinition)/,
    },
    { name: 'Turbopack', sign: /globalThis\.TURBOPACK|__turbopack_/ },
    { name: 'Parcel', sign: /parcelRequire|\$parcel\$/ },
    { name: 'Vite', sign: /__vite__|__vitePreload|vite:preloadError|supports\(["'`]modulepreload/ },
    {
      name: 'esbuild',
      sign: /var __(commonJS|toESM|toCommonJS|esm|export) ?=|=Object\.defineProperty[;,].{0,80}getOwnPropertyNames/,
    },
    { name: 'Browserify', sign: /"function"==typeof require&&require.{0,200}MODULE_NOT_FOUND/ },
    {
      name: 'Rollup',
      sign: /getDefaultExportFromCjs|_interopNamespace|_mergeNamespaces|typeof globalThis ?!==? ?.undefined. ?\? ?globalThis ?: ?\w+ ?\|\| ?self/,
    },
  ],
  tests: TESTS,
  listenCalls: [
    {
      extensions: words('js mjs cjs ts mts cts'),
      comments: 'slashes',
      call: /\.listen\(\s*(\d{2,5}\b|[^)]{0,80}port)|\b(Bun|Deno)\.serve\(|\.bindAsync\(/i,
      program: /\.listen\(\s*(\{\s*port:\s*)?\d|\bPORT\b|^(const|let|var) port\b|^[\w.]+\.(listen|serve)\(/m,
      ports: [/\.(?:listen|serve)\(\s*(?:\{\s*port:\s*)?(\d{2,5})\b/g, PORT_VARIABLE],
    },
  ],
  portSettings: [
    {
      files: ['{vite,webpack,astro,nuxt}.config.{,c,m}{js,ts}'],
      read: (text) => captures(withoutComments(text, 'slashes'), /\bport:[^,}\n]*?\b(\d{2,5})\b/g),
    },
  ],
  migrations: [
    { framework: 'Prisma', path: /\/\d\w+\/migration\.sql$/ },
    { framework: 'Drizzle', path: /\.sql$/, content: /--> statement-breakpoint/ },
    { framework: 'TypeORM', path: /\.[jt]s$/, content: /MigrationInterface|queryRunner\./ },
    { framework: 'Sequelize', path: /\.c?[jt]s$/, content: /queryInterface/ },
    { framework: 'Knex', path: /\.[cm]?[jt]s$/, content: /knex\.schema/ },
    { framework: 'Kysely', path: /\.[jt]s$/, content: /from ['"]kysely/ },
    { framework: 'MikroORM', path: /\.[jt]s$/, content: /@mikro-orm\/migrations/ },
    { framework: 'Lucid', path: /\.[jt]s$/, content: /@adonisjs\/lucid|Adonis\/Lucid/ },
    { framework: 'node-pg-migrate', path: /\.[cm]?[jt]s$/, content: /\bpgm\.\w+\(/ },
    { path: /\/\d[^/]*\.[cm]?[jt]s$/, content: /\b(function up|exports\.up|const up|async up)\b/ },
    numberedWithSql('[cm]?[jt]s'),
  ],
  orms: [
    { framework: 'Prisma', extensions: ['prisma'], content: /^(model|datasource) \w+/m },
    { framework: 'TypeORM', extensions: ['ts', 'js'], content: /from ['"]typeorm['"][\s\S]*^@Entity\(/m },
    { framework: 'MikroORM', extensions: ['ts', 'js'], content: /from ['"]@mikro-orm[\s\S]*^@Entity\(/m },
    { framework: 'Drizzle', extensions: ['ts', 'js'], content: /^export const \w+ = (pg|mysql|sqlite)Table\(/m },
    { framework: 'Sequelize', extensions: ['ts', 'js'], content: /\bsequelize\.define\(['"]/ },
    { framework: 'Mongoose', extensions: ['ts', 'js'], content: /= new mongoose\.Schema[(<]/ },
  ],
  docsGenerators: [
    { name: 'TypeDoc', sign: /typedoc|\btsd-/i },
    { name: 'JSDoc', sign: /<title>JSDoc/ },
  ],
  shell: [
    {
      commands: {
        test: 'jest, vitest, mocha, playwright test, cypress run',
        lint: 'eslint, biome check, biome lint, oxlint, stylelint, tsc',
        format: 'prettier, biome format',
        build: 'vite build, next build, webpack',
        generate: 'prisma generate, drizzle-kit generate',
        install: 'npm install, npm ci, pnpm install, pnpm add, yarn install, yarn add, bun install, bun add',
        serve: 'next dev, vite',
        database: 'prisma migrate, prisma db push, drizzle-kit push',
      },
      wrappers: {
        'cross-env': '',
        dotenv: '-e',
        npx: '-p --package',
        bunx: '-p --package',
        'npm exec': '-w --workspace --package',
        'pnpm exec': '',
        'pnpm dlx': '',
        'yarn exec': '',
        'yarn dlx': '',
      },
      interpreters: 'node tsx ts-node',
      taskRunners: 'npm pnpm yarn bun deno turbo nx',
      tellingFlags: {
        prettier: '--write --check',
        eslint: '--fix',
        'biome check': '--write',
        'biome format': '--write',
        tsc: '--noEmit',
      },
    },
  ],
  communityTags: words('javascript typescript nodejs node npm'),
};

// Where a program keeps its settings.
import { words } from '../../../text/lists.ts';
import type { CommentSyntax } from '../../comments.ts';
import { matcher } from '../../names.ts';

export const ENV_EXAMPLES = [
  '{,.}env{,.*}[._-]{example,sample,template,dist,defaults}{,.*}',
  '{example,sample,template}.env',
  '*.{env,conf}.{example,sample,template,dist}',
];
export const DOCKERFILES = [
  '{docker,container}file{,[._-]*}',
  '*.dockerfile',
  '!*.{md,js,jsx,ts,tsx,py,go,rb,rs,dockerignore}',
];
export const PIPELINES = matcher(['.github/workflows/*', '.circleci/*', '.{gitlab-ci,woodpecker,drone}.{yml,yaml}']);

const each = (extensions: string, syntax: CommentSyntax): [string, CommentSyntax][] =>
  words(extensions).map((extension) => [extension, syntax]);

export const CODE_COMMENTS = new Map([
  ...each('js mjs cjs ts mts go rs java kt scala cs fs php c cc cpp swift dart prisma', 'slashes'),
  ...each('rb ex exs pl pm cr', 'hash'),
  ...each('py', 'python'),
]);
export const DATA_EXTENSIONS = words('yml yaml toml properties ini conf json xml');

export const SETTINGS_FOLDER = /^(configs?|conf|configuration|settings?|env|environments|initializers)$/i;
export const SETTINGS_CODE =
  /(^|[._-])(config(uration)?s?|conf|settings?|env(ironment|vars)?|options|constants|database|db|repo|knexfile|ormconfig|data-source)[._-]|^\w*(Config|Configuration|Settings|Environment)\.|^Startup\.|Service\w*Extensions\.cs$|\.prisma$/i;
/** Where a program starts, which is where a small one reads its settings. */
export const STARTING_CODE = /^(main|index|server|app|application|program|cli)\.\w+$/i;
export const SETTINGS_DATA = /^(application|appsettings|config|settings|database|parameters|ormconfig)([._-]|$)/i;
/** Settings that hold only when they are asked for, as `application-mysql.properties` does. */
export const PROFILE =
  /^application-(?!default)|[._-](postgres\w*|mysql|mariadb|sqlite|mssql|docker|prod\w*|staging)\./i;
/** Those of a tool that builds or checks the product. */
export const TOOL_SETTINGS =
  /^(?!next|nuxt|drizzle|mikro-orm|app\.|database|db)[\w.-]+\.conf(ig)?\.[cm]?[jt]s$|\.d\.ts$|^(build\.rs|(setup|noxfile)\.py|magefile\.go|mix\.exs|[Gg](ulp|runt)file\.\w+)$/;

/** Code that looks after the project, and is no part of what runs. */
export const UPKEEP_FOLDER =
  /^(?:(?!(?:src|lib|app|internal|pkg)\/)[^/]+\/)*(scripts?|tools?|tooling|hack|extra|dev|build|buildSrc|xtask|bench\w*|\.[^/]+)\//;

/** The port that settings code falls back on. */
export const DEFAULT_PORTS = [
  /\bLISTEN_ADDR(?:ESS)?["'][^"']{0,80}["'][\w.]{0,20}:(\d{2,5})["']/g,
  /(?:env|ENV)[\w.]{0,20}[.([]["']?(?:HTTP_|SERVER_|APP_)?PORT["']?[\])]?\s*(?:,|\|\||\?\?|\{)\s*["']?(\d{2,5})\b/g,
  /\benv:"(?:HTTP_|SERVER_|APP_)?PORT(?:, ?default=|" (?:envDefault|env-default|default):")(\d{2,5})\b/g,
];

/** A client has a default port too, so this one counts only beside an address to listen on. */
export const PORT_CONSTANT = /\bdefault_?(?:http_?|server_?)?port(?: *: *\w+)? *= *["']?(\d{4,5})\b/gi;
export const LISTEN_ADDRESS = /(bind|listen)_?(addr|host)/i;

// How a file names the environment variables that a program reads. Only names are captured.
import { words } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { matcher } from '../../names.ts';

const NAME = '[A-Z][A-Z0-9_]{1,80}';
const spelt = (pattern: RegExp): RegExp => new RegExp(pattern.source.replaceAll('NAME', NAME), 'g');

const READS = [
  // `os.getenv("A")`, `ENV["A"]`, `System.fetch_env!("A")`, `env::var("A")` and a project's own `int_from_env("A")`.
  /(?:env|Env|ENV)(?<!(?:[Ss]et_?|[Pp]ut_?|delete_|[Ss]tub)...)(?!elop)(?:\w{0,30}|\w{0,8}(?:\.|::|->)(?!set|put|pop|del)\w{1,20}|(?<=fetch_env)!)[([]\s*["'](NAME)["'](?!\]\s*=[^=])/,
  // Vite fills in a few names itself.
  /\b(?:process|import\.meta(?!\.env\.(?:MODE|DEV|PROD|SSR|BASE_URL)\b)|Bun)\.env\??\.(NAME)\b(?!\s*=[^=])/,
  /\$ENV\{["']?(NAME)\b/,
  /%env\((?:\w{1,40}:){0,4}(NAME)\)%/,
].map(spelt);

/** A struct's tag, or an option of a command-line parser. */
const TAG = spelt(/\b(?:env|envconfig|envvar|env_var|EnvVars?)\s*[:=]\s*(?:\[\]string\{)?["'](NAME)["',]/);
const TAG_PREFIX = /(?:\bPrefixLookuper\(|\benv\.Options\{\s*Prefix:)\s*"(\w+)"/;
const READ_BY_CONSTANT =
  /\b(?:[Gg]etenv|LookupEnv|env::var(?:_os)?|GetEnvironmentVariable|environ\.get)\(\s*(\w+)\s*[,)]/g;
const CONSTANT = spelt(/\b(\w{1,80})(?:: *&?(?:'static )?\w+)? *= *["'](NAME)["']/);
const PLACEHOLDER = spelt(/\$\{\??(NAME)[:}]/);
const DESTRUCTURING = /\{([^{}]{1,2000})\}\s*=\s*process\.env\b(?![.[])/g;
const SCHEMA_KEY = spelt(/\n[ \t]*(NAME): *(?:z|Joi|joi|v|yup)\s*\./);
const DECOUPLED = spelt(/\bconfig\(\s*["'](NAME)["']/);
const TABLE_KEY = /^[ \t]*(?:case )?"([A-Z][A-Z0-9]*_[A-Z0-9_]+)":/gm;

/** Cheap to look for, and in any code that reads a variable. */
export const MAY_READ = /(?:env|Env|ENV)[\w.:!?>-]{0,30}(?:[([{]| ?[:=] ?["'[]|\.[A-Z])|process\.env|BaseSettings/;

/** Code that takes the whole environment, and looks each name up in a table of its own. */
export const READS_ALL = /\bos\.Environ\(\)|\benv::vars\(\)/;

/** They belong to the system, a runtime or a build tool, and say nothing about the product. */
export const GENERAL_VARIABLES = matcher(
  words(`PATH HOME USER USERNAME USERPROFILE SHELL IFS TERM PWD TMP TEMP TMPDIR HOSTNAME LANG LANGUAGE LC_* CI APPDATA
    LOCALAPPDATA XDG_* SSL_CERT_{DIR,FILE} DEBIAN_FRONTEND DEBCONF_* LD_{LIBRARY_PATH,PRELOAD} PKG_CONFIG_* CC CXX {C,CXX,LD}FLAGS PYTHON* PIP_* UV_* POETRY_* VIRTUAL_ENV
    GO{PATH,OS,ARCH,FLAGS,PROXY,ROOT,111MODULE} CGO_* CARGO_* RUSTUP_* RUSTFLAGS OUT_DIR BUNDLE_* GEM_* NPM_* PNPM_* YARN_*
    COREPACK_* COMPOSER_* COMPOSE_* JAVA_HOME S6_* *_TELEMETRY_DISABLED`),
);

/** The fields of a Pydantic settings class, which are read under their own names. */
function settingsFields(code: string): string[] {
  return captures(code, /^class \w+\([\w., ]*\bBaseSettings\b.*\n((?:[ \t].*\n|\n)*)/gm).flatMap((body) => {
    const prefix = /\benv_prefix\s*=\s*["'](\w*)["']/.exec(body)?.[1] ?? '';
    return captures(body, /^ {4}(?!model_config)([A-Za-z]\w*): (?!.*(?:alias|env)=|ClassVar)/gm).map((field) =>
      (prefix + field).toUpperCase(),
    );
  });
}

function namedByConstants(code: string): string[] {
  const read = captures(code, READ_BY_CONSTANT);
  if (read.length === 0) return [];
  return [...code.matchAll(CONSTANT)].flatMap(([, constant = '', name = '']) => (read.includes(constant) ? name : []));
}

/** In code or settings without their comments. A name that ends in `_` is only a prefix. */
export function variablesRead(code: string): string[] {
  return [
    ...(/env|Env|ENV/.test(code) ? readThroughEnv(code) : []),
    ...(/^from (decouple|starlette\.config) import/m.test(code) ? captures(code, DECOUPLED) : []),
    ...settingsFields(code),
  ].filter((name) => !name.endsWith('_'));
}

function readThroughEnv(code: string): string[] {
  const prefix = TAG_PREFIX.exec(code)?.[1] ?? '';
  return [
    ...READS.flatMap((pattern) => captures(code, pattern)),
    ...captures(code, TAG).map((name) => prefix + name),
    ...namedByConstants(code),
    ...captures(code, DESTRUCTURING).flatMap((list) => captures(list, /(?:^|,)\s*([A-Z][A-Z0-9_]+)\b/g)),
    ...(/\bprocess\.env\b|\bcreateEnv\b/.test(code) ? captures(code, SCHEMA_KEY) : []),
  ];
}

export const placeholdersIn = (settings: string): string[] => captures(settings, PLACEHOLDER);
export const tableKeysIn = (code: string): string[] => captures(code, TABLE_KEY);

/** In an example of an env file, where a line that is commented out still documents a variable. */
export function variablesListed(text: string): string[] {
  // The lines of a quoted value, such as a key in Base64, may look like assignments.
  const lines = text.replace(/="[^"]*"|='[^']*'|-----BEGIN[\s\S]{0,8000}?-----END/g, '=');
  return captures(lines, /^[ \t]*(?:#+[ \t]*)?(?:export[ \t]+)?([A-Z][A-Z0-9_]{1,80})[ \t]*=(?!=)/gm);
}

/** Those that the finished image sets: its last stage's, and those of the stages that it is made from. */
export function variablesOfImage(dockerfile: string): string[] {
  const code = dockerfile.replace(/^[ \t]*#.*\n/gm, '').replace(/\\[ \t]*\n/g, ' ');
  const stages = new Map<string | undefined, string[]>();
  let names: string[] = [];
  for (const stage of code.split(/^[ \t]*FROM\s+(?:--\S+\s+)?/im).slice(1)) {
    const [, base = '', alias] = /^(\S+)(?:[ \t]+AS[ \t]+(\S+))?/i.exec(stage) ?? [];
    const own = captures(stage, /^[ \t]*ENV[ \t]+(.*)/gim).flatMap((line) =>
      captures(line.replace(/"[^"]*"|'[^']*'/g, ''), /^\w+=/.test(line) ? /(?:^|\s)([A-Z]\w+)=/g : /^([A-Z]\w+)\s/g),
    );
    names = [...(stages.get(base) ?? []), ...own];
    stages.set(alias, names);
  }
  return names;
}

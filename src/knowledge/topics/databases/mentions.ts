// How settings name the store that they connect to.
import { words } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import { softwareOf } from './software.ts';

/** A program keeps its tables in one of these, so that to choose one is to leave the others. */
export const RELATIONAL = words('postgres mysql sqlite h2 sqlserver oracle cockroachdb');
/** They run inside the program, and so work with nothing set up. */
export const EMBEDDED = words('sqlite h2');
/** Job queues that cannot start without Redis. */
export const REDIS_QUEUES = words('sidekiq resque bull bullmq rq django-rq arq laravel/horizon');

const DIALECTS = new Map(
  Object.entries({
    postgres: 'pg pgsql pgx npgsql postgresql_psycopg2',
    mysql: 'mysql2 mysqli trilogy myxql',
    sqlite: 'sqlite sqlite3 better-sqlite3',
    h2: 'h2',
    sqlserver: 'sqlsrv tds',
    redis: 'rediss',
    rabbitmq: 'amqp amqps',
  }).flatMap(([software, dialects]) => words(dialects).map((dialect) => [dialect, software])),
);

const ADDRESS = /\b([a-z][a-z\d]{1,12})(?:\+\w{1,20})?:\/\/(?!["'`)])/g;
const MENTIONS = [
  /\bjdbc:(\w+):/g,
  ADDRESS,
  /\.db\.backends\.(\w+)/g,
  /^database *= *(\w+) *$/gm,
  /\btype["']? *(?:=>|[:=]) *["'](sqlite3?|postgres(?:ql)?|pgsql|mysql|mariadb)["']/g,
  /\bEcto\.Adapters\.(\w+)/g,
  /\.Use(Sqlite|Npgsql|MySql|MySQL|SqlServer|Oracle)\(/g,
  /(?:adapter|driver|dialect|provider|(?:db|database)[_.]?(?:connection|type|engine|client|backend))["'\]]{0,2}(?:\.presence)? *(?:=>|[:=,]|\|\||\?\?)[ -]*["':]?(?:pdo_)?([\w-]+)/gi,
];

/** The database that a schema is written for, as in `schema.pgsql.sql` or `db/mysql/`. */
export function dialectsIn(path: string): string[] {
  const spellings = captures(path.toLowerCase(), /(?<![a-z])(sqlite|postgres|pgsql|mysql)(?:ql)?(?![a-z])/g);
  return spellings.map((spelling) => DIALECTS.get(spelling) ?? spelling);
}

/** What follows is taken when a variable is not set. */
const FALLBACK =
  /env.{0,120}(?:\|\||\?\?|\bor\b)|env[\w.]{0,30}\(\s*["']\w+["']\s*(?:,|\)\s*\{)|\$\{[\w.]+:|default\w{0,30}["']?\s*[:=(]|unwrap_or/i;
const LOOK_BACK = 200;

/** Each store that the text names, and whether it is what its line falls back on. */
export function storesIn(text: string): { software: string; isFallback: boolean }[] {
  // The search for an address stops at every word.
  const patterns = MENTIONS.filter((pattern) => pattern !== ADDRESS || text.includes('://'));
  return patterns
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .flatMap(({ 0: whole, 1: spelling = '', index }) => {
      const software = DIALECTS.get(spelling.toLowerCase()) ?? softwareOf(spelling);
      if (!software) return [];
      const start = index + whole.lastIndexOf(spelling);
      const before = text.slice(Math.max(0, start - LOOK_BACK), start);
      return { software, isFallback: FALLBACK.test(before.slice(before.lastIndexOf('\n') + 1)) };
    });
}

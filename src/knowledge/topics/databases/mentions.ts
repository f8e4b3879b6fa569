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

const MENTIONS = [
  /\bjdbc:(\w+):/g,
  /\b([a-z][a-z\d]{1,12})(?:\+\w{1,20})?:\/\/(?!["'`)])/g,
  /\.db\.backends\.(\w+)/g,
  /^database *= *(\w+)\s*$/g,
  /\bEcto\.Adapters\.(\w+)/g,
  /\.Use(Sqlite|Npgsql|MySql|MySQL|SqlServer|Oracle)\(/g,
  /(?:adapter|driver|dialect|provider|(?:db|database)[_.]?(?:connection|type|engine|client|backend))["'\]]{0,2}(?:\.presence)?\s*(?:=>|[:=,]|\|\||\?\?)[\s-]*["':]?(?:pdo_)?([\w-]+)/gi,
];

/** What follows is taken when a variable is not set. */
const FALLBACK =
  /env.{0,120}(?:\|\||\?\?|\bor\b)|env[\w.]{0,30}\(\s*["']\w+["']\s*(?:,|\)\s*\{)|\$\{[\w.]+:|default\w{0,30}["']?\s*[:=(]|unwrap_or/i;
const LONGEST_LINE = 400;

/** Each store that a line names, and whether it is what the line falls back on. */
export function storesIn(text: string): { software: string; isFallback: boolean }[] {
  return text.split('\n').flatMap((whole) => {
    const line = whole.slice(0, LONGEST_LINE);
    return MENTIONS.flatMap((pattern) => captures(line, pattern)).flatMap((spelling) => {
      const software = DIALECTS.get(spelling.toLowerCase()) ?? softwareOf(spelling);
      return software ? { software, isFallback: FALLBACK.test(line.slice(0, line.lastIndexOf(spelling))) } : [];
    });
  });
}

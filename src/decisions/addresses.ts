// Finds the hosts and ports in the ways that people name a server. No message repeats the text: it may hold a password.
import { isIP, isIPv6 } from '../system/addresses.ts';
import { ArgumentError } from '../system/errors.ts';
import { type Exclusion, isLocalHost, portExclusion } from './decisions.ts';

/** By URL scheme. */
const DEFAULT_PORTS = new Map(
  Object.entries({
    amqp: 5672,
    amqps: 5671,
    bolt: 7687,
    cassandra: 9042,
    clickhouse: 9000,
    cockroachdb: 26_257,
    db2: 50_000,
    kafka: 9092,
    mariadb: 3306,
    memcached: 11_211,
    mongodb: 27_017,
    mqtt: 1883,
    mssql: 1433,
    mysql: 3306,
    mysql2: 3306,
    nats: 4222,
    neo4j: 7687,
    oracle: 1521,
    postgis: 5432,
    postgres: 5432,
    postgresql: 5432,
    redis: 6379,
    rediss: 6379,
    sqlserver: 1433,
    valkey: 6379,
  }),
);

const SECRET_PAIR = /(?:^|[;,&?\s])[\w ]{0,40}(?:password|pwd|secret|token|(?:account|access|api) ?key)\s*=/i;
const USER_AND_PASSWORD = /^(?![a-z]:[\\/])[^\s:/]*:.*@/is;
const PAIR = /(?:^|[;&?\s])([a-z][\w ]{0,40}?)\s*=\s*("[^"]*"|'(?:\\.|[^'\\])*'|\{[^}]*\}|[^;&\s]*)/gi;
const HOST_KEY = /^(host|hostaddr|hostname|server|servername|data ?source|addr|address|network address|endpoint)$/;

export function mayHoldPassword(text: string): boolean {
  return SECRET_PAIR.test(text) || USER_AND_PASSWORD.test(text);
}

/** For a message about what was typed. */
export function quotedUnlessSecret(text: string): string {
  return mayHoldPassword(text) ? 'that text' : `"${text}"`;
}

function unreadable(): ArgumentError {
  return new ArgumentError(
    'An item looks like the address of a server, but its host or port cannot be told. Write it as HOST:PORT, with a port from 1 to 65535.',
  );
}

/** `HOST` or `HOST:PORT`. A port of this machine is the same exclusion by whatever name. */
export function parseHost(text: string, defaultPort?: number): Exclusion {
  const [, name, digits] =
    /^(\[[\da-f:.]+\]|[\p{L}\d_.-]*|\*)(?::(\d+))?$/iu.exec(isIPv6(text) ? `[${text}]` : text) ?? [];
  const url = `http://${name === '' || name === '*' || name === '.' ? 'localhost' : name}`;
  const port = digits === undefined ? defaultPort : Number(digits);
  if (name === undefined || !URL.canParse(url) || (port !== undefined && !(port >= 1 && port <= 65_535)))
    throw unreadable();
  const host = new URL(url).hostname.replace(/\.$/, '');
  if (!isLocalHost(host)) return { kind: 'host', item: port ? `${host}:${port}` : host, reason: '' };
  if (!port) throw unreadable();
  return portExclusion(port);
}

function pairsIn(text: string): Map<string, string> {
  return new Map(
    [...text.matchAll(PAIR)].map(([, key = '', value = '']) => [
      key.toLowerCase(),
      value.replace(/^["'{]|["'}]$/g, ''),
    ]),
  );
}

function hostIn(pairs: Map<string, string>): [key: string, value: string] | undefined {
  return [...pairs].find(([key]) => HOST_KEY.test(key));
}

/** What follows a scheme: `user:password@one:1,two/name?key=value`. */
function fromAuthority(text: string, defaultPort?: number): Exclusion[] {
  const start = text.search(/[?;,][\w ]+=|$/);
  const [before, pairs] = [text.slice(0, start), pairsIn(text.slice(start))];
  const place = before.slice(before.lastIndexOf('@') + 1).replace(/^tcp\((.*)\)|^\/\//, '$1');
  // Oracle's form ends in `:SID`.
  const hosts = place.replace(/[/\\?;].*/s, '').replace(/(:\d+):[a-z]\w*$/i, '$1');
  const port = Number(pairs.get('port') ?? pairs.get('portnumber')) || defaultPort;
  const named = hosts || (hostIn(pairs)?.[1].replace(/^(\/|%2f).*/i, '') ?? '');
  return named.split(',').map((host) => parseHost(host.trim(), port));
}

/** `Server=tcp:db,1433;Password=…`, or `host=one,two port=5432 password=…` */
function fromPairs(pairs: Map<string, string>, [key, value]: [string, string]): Exclusion[] {
  const hosts = value
    .replace(/^tcp:|^\w+:\/\/?/i, '')
    .replace(/[\\/][^,]*/, '')
    .replace(/,(?=\d+$)/, ':')
    .replace(/^\(local\)/i, 'localhost');
  const ports = pairs.get('port')?.split(',').map(Number) ?? [];
  // The keys only hint at the engine, so another machine is closed whole.
  const usual = key.startsWith('host') ? [5432] : pairs.has('uid') ? [1433, 3306] : [1433];
  return hosts.split(',').flatMap((host, index) => {
    const port = ports[index] ?? ports[0];
    const isLocal = /^\.?$/.test(host) || isLocalHost(host.toLowerCase());
    return port === undefined && isLocal ? usual.map((each) => parseHost(host, each)) : parseHost(host, port);
  });
}

/** Undefined when the text names no server, or is the URL of a page. */
export function parseAddress(typed: string): Exclusion[] | undefined {
  const text = typed.replace(/^\w+=["']?(?=[\w+:]+:\/)(?!.*;\w+=)(.*?)["']?$/, '$1');
  const [, driver, scheme = '', variant = '', rest = ''] =
    /^(jdbc:|r2dbc:)?([a-z][a-z\d]+)([+:][\w+:-]*?)?:(?:\/\/|(?<=thin:|oci:))(.*)$/is.exec(text) ?? [];
  const defaultPort = DEFAULT_PORTS.get(scheme.toLowerCase());
  // The ports behind a `+srv` name are known only to DNS.
  if (driver || defaultPort) return fromAuthority(rest, variant === '+srv' ? undefined : defaultPort);
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(typed) && !/;.*=/.test(typed)) return undefined;
  if (scheme && mayHoldPassword(text)) return fromAuthority(rest);

  const pairs = pairsIn(text);
  const host = hostIn(pairs);
  if (host && (pairs.size > 1 || !/[/*]/.test(text))) return fromPairs(pairs, host);
  const isHostAndPort = /^([\w.-]+@)?(\[[\da-f:.]+\]|[\p{L}\d_.-]*|\*):-?\d+(,|\/?$)/iu.test(text);
  if (isHostAndPort || USER_AND_PASSWORD.test(text)) return fromAuthority(text, /@tcp\(/.test(text) ? 3306 : undefined);
  if (SECRET_PAIR.test(text) && !/^[\w ]+=[^;\s]*[/*]$/.test(text)) throw unreadable();
  // Without brackets, the last group of an IPv6 address may be meant as a port.
  const localPort = /^::1?:(\d+)$/.exec(text)?.[1];
  if (localPort) return [parseHost(`:${localPort}`)];
  return isIP(text) ? [parseHost(text)] : undefined;
}

import { posix } from 'node:path';
import { scopeOf } from '../../decisions/scope.ts';
import { looksSecret } from '../../file-index/secrets.ts';
import type { Assessment } from '../../inventory/assess.ts';
import { attempt } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { absolutePath } from '../../target/target.ts';
import { nameOf, parentOf } from '../../text/paths.ts';
import type { Reason } from './left-out.ts';
import { isArchive, namesInArchive, namesInSourceMaps } from './listings.ts';
import type { CopyRules } from './rules.ts';
import type { CopySource } from './sources.ts';
import type { Twins } from './twins.ts';

const HEAD_BYTES = 16 * 1024;
const PACKED = /\.(gz|bz2|xz|zst)$/i;
const DATABASE =
  /\.(sqlite3?|s3db|db3?|duckdb|mdb|accdb|[mln]df|ibd|myd|rdb|aof|realm|bson|dump|dmp|pgdump|bacpac)(-(wal|shm|journal))?(\.(gz|bz2|xz|zst|zip))?$|\.sql\.(gz|bz2|xz|zst|zip)$/i;
const DATABASE_START = /^(SQLite format 3\0|PGDMP|REDIS\d{4}|[\s\S]{8}DUCK)/;
const DUMP_TEXT =
  /^-- (MySQL|MariaDB|PostgreSQL database( cluster)?|phpMyAdmin SQL) dump|^COPY .* FROM stdin|^INSERT INTO [^;]{0,2000}?VALUES\s*\(\s*['\d]/im;
/** SQL that a person has written, or that holds no rows. */
const WRITTEN_SQL = /migrat|seed|fixture|schema|structure|(^|[^a-z])(tests?|examples?|init)[^a-z]/i;
const GIT_START = /^(# v\d git bundle\n|PACK\0\0\0)/;

const withoutDigits = (path: string): string => path.replace(/\d+/g, '0');

export interface Candidate extends CopySource {
  isTracked: boolean;
  /** The survey took it for a program's source. */
  isCode: boolean;
  /** The dispatch mapping names it. */
  isDispatched: boolean;
}

/** Why a file that git would track, and that is not off-limits itself, stays out of the copy all the same. */
export class Doubts {
  private readonly closed: string[];
  private readonly closedFolders: string[];
  private readonly series: Set<string>;

  constructor(
    private readonly system: System,
    { target, decisions, offLimits, materials }: Assessment,
    private readonly rules: CopyRules,
    private readonly twins: Twins,
  ) {
    // Last month's dump may be gone by now. `api/v1/` says nothing of `api/v2/`, but a folder with a date does.
    const named = [...scopeOf(decisions, target).paths, ...offLimits.paths];
    this.series = new Set(named.filter((path) => (path.endsWith('/') ? /\d{4}/ : /\d/).test(path)).map(withoutDigits));
    this.closed = [...named, ...materials.closed];
    this.closedFolders = offLimits.paths.filter((path) => path.endsWith('/')).map((path) => absolutePath(target, path));
  }

  isInSeries(path: string): boolean {
    return this.series.size > 0 && this.series.has(withoutDigits(path));
  }

  async about(file: Candidate): Promise<Reason | undefined> {
    const { path, location } = file;
    if (this.isInSeries(path)) return 'series';
    if (this.twins.hasAny && this.twins.has(file)) return 'twin';
    const kind = this.byKind(file);
    if (kind) return kind;
    if (isArchive(path)) return (await this.holdsWithheld(file)) ? 'holder' : undefined;
    if (!this.rules.closesAnything) return undefined;
    const names = PACKED.test(path)
      ? [nameOf(path).replace(PACKED, '')]
      : (attempt(() => namesInSourceMaps(this.system, location, path)) ?? []);
    return names.some((name) => this.namesClosed(path, name)) ? 'holder' : undefined;
  }

  private byKind({ path, location, isTracked, isCode }: Candidate): Reason | undefined {
    const head = (): string =>
      attempt(() => this.system.files.read(location, HEAD_BYTES).bytes.toString('latin1')) ?? '';
    if (isTracked) return /\.(bundle|pack)$/.test(path) && GIT_START.test(head()) ? 'history' : undefined;
    if (DATABASE.test(path)) return 'data';
    if (/\.sql$/i.test(path)) return !WRITTEN_SQL.test(path) && DUMP_TEXT.test(head()) ? 'data' : undefined;
    const start = isCode ? '' : head();
    if (GIT_START.test(start)) return 'history';
    return DATABASE_START.test(start) ? 'data' : undefined;
  }

  /** A listed name starts from wherever its holder was made, so each of its ends is tried. */
  private namesClosed(holder: string, listed: string): boolean {
    const name = listed.replaceAll('\\', '/');
    const parts = name.split('/').filter((part) => !/^\.{0,2}$/.test(part));
    if (parts.includes('node_modules')) return false;
    const ends = parts.map((_, at) => parts.slice(at).join('/'));
    if ([posix.join(parentOf(holder), name), ...ends].some((path) => this.rules.closes(path))) return true;
    // One that was made from a subfolder lacks the start of the path.
    const whole = parts.join('/');
    return parts.length > 1 && this.closed.some((path) => path.endsWith(`/${parts[0]}/`) || path.endsWith(`/${whole}`));
  }

  private async holdsWithheld({ path, location, isDispatched, isTracked }: Candidate): Promise<boolean> {
    const { closesAnything } = this.rules;
    // A product or a committed fixture may well carry a certificate.
    const mindsSecrets = !isDispatched && !isTracked;
    if (!closesAnything && !mindsSecrets) return false;
    const isInClosedFolder = (name: string): boolean =>
      this.closedFolders.some((folder) => this.system.files.stat(folder + name)?.isFile());
    try {
      for await (const name of namesInArchive(this.system, location)) {
        if (/(^|\/)\.git\/objects\//.test(name) || (mindsSecrets && looksSecret(name))) return true;
        if (this.namesClosed(path, name) || isInClosedFolder(name)) return true;
        if (this.closed.some((closed) => closed.endsWith(`/${name}`))) return true;
      }
      return false;
    } catch {
      return closesAnything;
    }
  }
}

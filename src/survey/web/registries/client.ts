import type { Environment } from '../../../system/programs.ts';
import { present, unique } from '../../../text/lists.ts';
import { textAt } from '../../../text/loose-data.ts';
import { isForge, repositoryId, webUrl } from '../../../text/urls.ts';
import type { Reply, WebClient, WebRequest } from '../ask.ts';
import type { PublicRecord } from '../public-record.ts';

type Downloads = NonNullable<PublicRecord['downloads']>;

export interface Links {
  /** Each as `host/owner/name`. */
  repositories: string[];
  /** Its other links, such as the home page. */
  sites: string[];
  /** Set when the links are in another document, which could not be read. */
  whyNoLinks?: string;
}

/** What a registry says of a package, before anyone has checked that it is the target's. */
export interface PackageListing extends Links {
  url: string | undefined;
  /** The latest stable one, or the latest of all when none is stable. */
  version: string;
  published: string | undefined;
  downloads?: Downloads;
}

export interface SearchHit {
  name: string;
  description?: string;
  keywords: string[];
  url: string;
  language: string;
  /** `host/owner/name` */
  repository?: string;
}

/** One version's file, and the digest that the registry gives for it. */
export interface Release {
  fileName: string;
  question: WebRequest;
  /** Undefined when the registry gives none. */
  digest: { algorithm: string; hex: string } | undefined;
}

export const MOST_HITS = 50;

export interface RegistryClient {
  label: string;
  /** The names that it can hold. No other is put into an address. */
  names: RegExp;
  /** What it means that the registry has no such package, where that is less than "not published". */
  whyAbsent?: string;
  /** The hits on a full page of its search, where that is not `MOST_HITS`. */
  pageSize?: number;
  /** Everyone who is sent a package's name, where that is more than the label says. */
  recipients?(env: Environment): string[];
  /** A reason, in the user's settings or in the name, to keep a name from the registry. */
  whyWithheld?(name: string, env: Environment): string | undefined;
  /** The variables that `whyWithheld` reads, with those that are saved in the tool's own files. */
  settings?(web: WebClient): Environment;
  /** Where a name is itself an address, and so cannot be a stranger's. */
  repositoryOf?(name: string): string;
  find(web: WebClient, name: string): Promise<Reply<PackageListing>>;
  /** Without a version, the latest. */
  findRelease?(web: WebClient, name: string, version: string | undefined): Promise<Reply<Release>>;
  /** For counts that take a request of their own. */
  countDownloads?(web: WebClient, name: string): Promise<Reply<Downloads>>;
  search?(web: WebClient, words: string): Promise<Reply<SearchHit[]>>;
}

export function dayOf(time: string | undefined): string | undefined {
  return time?.match(/^\d{4}-\d\d-\d\d/)?.[0];
}

export function downloadsOf(count: number | undefined, period: string): Downloads | undefined {
  return count === undefined || count < 0 ? undefined : { count, period };
}

/** Encodes each part of a path and keeps its slashes. */
export function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

/** A source link may be on any host. Another link counts as a repository only on a known forge. */
export function linksOf(sources: (string | undefined)[], others: (string | undefined)[]): Links {
  const sites = present(others.map(webUrl));
  const repositories = present([...sources.map(repositoryId), ...sites.map(repositoryId).filter(isForge)]);
  return { repositories: unique(repositories), sites };
}

/** For registries whose publishers make up their own labels. */
export function labelledLinks(entries: [string, unknown][]): Links {
  const urls = (isWanted: (label: string) => boolean): (string | undefined)[] =>
    entries.filter(([label]) => isWanted(label)).map(([, url]) => webUrl(textAt(url)));
  return linksOf(
    urls((label) => /\b(source|repo|repository|code|git(hub|lab)?)\b/i.test(label) && !/conduct|sponsor/i.test(label)),
    urls((label) => !/fund|donat|sponsor|conduct/i.test(label)),
  );
}

/** Undefined when the reply holds no list, which is not the same as an empty one. */
export function hitsOf(list: unknown, describe: (item: unknown) => SearchHit | undefined): SearchHit[] | undefined {
  return Array.isArray(list) ? present(list.slice(0, MOST_HITS).map(describe)) : undefined;
}

/** Finds something out once for each round of look-ups. */
export function oncePerRound<Value>(find: (web: WebClient) => Value): (web: WebClient) => Value {
  const found = new WeakMap<WebClient, Value>();
  return (web) => {
    const value = found.get(web) ?? find(web);
    found.set(web, value);
    return value;
  };
}

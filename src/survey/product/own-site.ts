import { words } from '../../text/lists.ts';
import { isBeneathUrl, isForge, repositoryId } from '../../text/urls.ts';
import { nameKey } from './names.ts';

export interface ProductIdentity {
  names: string[];
  /** `host/owner/name` */
  repository: string | undefined;
  homepage: string | undefined;
}

/** What is put around a name when the plain domain is taken. */
const BEFORE = words('get use try join go the py docs');
const AFTER = words('app project js py rs lang hq io dev db docs doc framework');
/** A repository of such a name is a part of the product that its owner is named after. */
const PART = /\/(server|core|app|backend|frontend|web|api|platform)$/;
/** These publish any package's reference under its name. */
const REFERENCE_HOST =
  /(^|\.)(docs\.rs|hexdocs\.pm|pkg\.go\.dev|godoc\.org|rubydoc\.info|javadoc\.io|pub\.dev|hackage\.haskell\.org|metacpan\.org|swiftpackageindex\.com|cljdoc\.org|jsr\.io)$/;

function spells(label: string, name: string): boolean {
  if (!label.includes(name)) return false;
  return ['', ...BEFORE].some((before) => ['', ...AFTER].some((after) => label === before + name + after));
}

/** Whether the address itself shows that the page is the product's. A README also links to what the product uses. */
export function isOwnSite(url: string, { names, repository, homepage }: ProductIdentity): boolean {
  if (!URL.canParse(url)) return false;
  if (isForge(repositoryId(url))) return repositoryId(url) === repository;
  const { hostname, pathname } = new URL(url);
  if (homepage && [url, url.replace(/\/\/docs?\./, '//')].some((page) => isBeneathUrl(page, homepage))) return true;

  const keys = names.map(nameKey).filter(Boolean);
  const parts = hostname.split('.');
  // The ending may be part of the name, as in `socket.io`.
  const labels = [...parts.slice(0, -1), parts.slice(-2).join('')].map(nameKey);
  if (labels.some((label) => keys.some((key) => spells(label, key)))) return true;
  // A domain that had to be longer than the name, as in `wiki.kilnworks.com`.
  if (parts[0] === 'wiki' && keys.some((key) => key.length > 3 && labels[1]?.startsWith(key))) return true;

  const segments = pathname.split('/').map(nameKey).filter(Boolean);
  if (REFERENCE_HOST.test(hostname)) return segments.some((segment) => keys.includes(segment));
  if (keys.includes(segments[0] ?? '')) return true;

  // An owner's site covers all its products, so the owner or the page has to be named after this one.
  const owner = nameKey(repository?.split('/')[1] ?? '');
  if (!owner || !labels.some((label) => spells(label, owner))) return false;
  return (
    PART.test(repository ?? '') ||
    keys.some((key) => owner.includes(key) || segments.some((segment) => [segment, owner + segment].includes(key)))
  );
}

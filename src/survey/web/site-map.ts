import { unique } from '../../text/lists.ts';
import { captures } from '../../text/loose-data.ts';

/** What a site says about its own pages. */
export interface SiteMap {
  pages: string[];
  /** Further sitemaps. */
  parts: string[];
}

/** Undefined for anything else, such as the page that many sites give for every path. A cut file reads up to the cut. */
export function readSitemap(text: string): SiteMap | undefined {
  const kind = /<(?:\w+:)?(urlset|sitemapindex)[\s>/]/.exec(text.slice(0, 4000))?.[1];
  if (!kind) return undefined;
  const addresses = captures(text, /<loc>\s*(?:<!\[CDATA\[)?([^<\]\s]+)/g).map((address) =>
    address.replaceAll('&amp;', '&'),
  );
  return kind === 'urlset' ? { pages: addresses, parts: [] } : { pages: [], parts: addresses };
}

export function readLlmsText(text: string): SiteMap | undefined {
  if (!/^\s*# \S/.test(text)) return undefined;
  return { pages: captures(text, /\]\(([^()\s]{1,2000})\)/g), parts: [] };
}

export function readRobots(text: string): SiteMap {
  return { pages: [], parts: captures(text, /^sitemap:[ \t]*(\S+)/gim) };
}

/** The folder that holds the documentation, from a link to any page of it. */
export function documentationRoot(link: URL): string {
  const segments = link.pathname.split('/').filter((segment) => segment !== '' && !/\.(html?|md|php)$/.test(segment));
  const named = segments.findIndex((segment) => /^(docs?|documentation|manual|guides?|reference|wiki)$/i.test(segment));
  const isVersion = /^([a-z]{2}(-\w+)?|latest|stable|v?\d[\w.]*)$/i.test(segments[0] ?? '');
  const kept =
    named === -1 ? segments.slice(0, isVersion ? 0 : segments[0] === 'projects' ? 2 : 1) : segments.slice(0, named + 1);
  return ['', ...kept, ''].join('/');
}

/** Undefined when the list says nothing about the pages beneath the root. */
export function countPages(pages: readonly string[], root: URL): number | undefined {
  const paths = unique(pages.flatMap((page) => (URL.canParse(page, root.href) ? new URL(page, root).pathname : [])));
  const beneath = paths.filter((path) => `${path}/`.startsWith(root.pathname));
  // Read the Docs lists one address for each version, however many pages there are.
  const listsVersions = beneath.every((path) =>
    /\/[a-z]{2}(-\w+)?\/(latest|stable|main|master|dev\w*|v?\d[\w.-]*)\/$/i.test(path),
  );
  return listsVersions ? undefined : beneath.length;
}

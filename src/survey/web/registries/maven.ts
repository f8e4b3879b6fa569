import { parseXml } from '../../../text/formats.ts';
import { present } from '../../../text/lists.ts';
import { at, textAt, textsAt } from '../../../text/loose-data.ts';
import type { WebClient, WebResponse } from '../ask.ts';
import {
  encodePath,
  hitsOf,
  type Links,
  linksOf,
  MOST_HITS,
  type PackageListing,
  type RegistryClient,
  type SearchHit,
} from './client.ts';
import { compareReleases, latestStable } from './versions.ts';

const COORDINATES = /^[\w-]+(\.[\w-]+)*:\w[\w.-]*$/;
const VERSION = /^\w[\w.+-]*$/;
const MOST_PARENTS = 3;

// A suffix alone does not make a preview: `-jre` and `.Final` are releases.
const isPreview = (version: string): boolean =>
  /(?<![a-z])(alpha|beta|rc|cr|ea|dev|pre|preview|milestone|snapshot|[abm]\d+)(?![a-z])/i.test(version);
// Old versions such as `20030203.000550` and `r09` would outrank all that came after them.
const schemeOf = (version: string): string =>
  /^v?\d{1,3}(\D|$)/.test(version) ? 'number' : /^\d/.test(version) ? 'date' : 'word';
const pageOf = (name: string): string => `https://central.sonatype.com/artifact/${encodePath(name.replace(':', '/'))}`;
const ownerOf = (name: string): string | undefined => /^((io|com)\.github|[^.:]+)(\.[^.:]+)?/.exec(name)?.[0];

function folderOf(name: string): string {
  const [group = '', artifact] = name.split(':');
  return `https://repo1.maven.org/maven2/${encodePath(`${group.replaceAll('.', '/')}/${artifact}`)}`;
}

function readMetadata({ body }: WebResponse): Pick<PackageListing, 'version' | 'published'> | undefined {
  const versioning = at(parseXml(body), 'metadata', 'versioning');
  const versions = textsAt(versioning, 'versions', 'version');
  const newest = textAt(versioning, 'release') ?? textAt(versioning, 'latest') ?? versions.at(-1);
  if (!newest) return undefined;
  // `release` is only the last upload, which may be a backport.
  const highest = latestStable(
    [...versions, newest].filter((it) => schemeOf(it) === schemeOf(newest)),
    isPreview,
  );
  const isNewest = !highest || (compareReleases(highest, newest) === 0 && isPreview(highest) === isPreview(newest));
  const version = isNewest ? newest : highest;
  // The file's one date is that of the newest upload.
  const day = version === newest ? textAt(versioning, 'lastUpdated')?.match(/^(\d{4})(\d\d)(\d\d)/) : undefined;
  return { version, published: day?.slice(1).join('-') };
}

/** Takes a package's POM and then its parents'. The nearest one that has a field decides. */
function inheritedLinks(poms: unknown[]): Links {
  const nearest = (...path: string[]): string | undefined => present(poms.map((pom) => textAt(pom, ...path)))[0];
  const link = (...path: string[]): string | undefined =>
    nearest(...path)?.replace(
      /\$\{([^}]+)\}/g,
      (whole, key: string) => nearest('properties', key) ?? nearest(key.replace(/^project\./, '')) ?? whole,
    );
  return linksOf([link('scm', 'url'), link('scm', 'connection')], [link('url'), link('issueManagement', 'url')]);
}

async function findLinks(web: WebClient, name: string, version: string, children: unknown[] = []): Promise<Links> {
  if (!COORDINATES.test(name) || !VERSION.test(version)) return inheritedLinks(children);
  const url = `${folderOf(name)}/${encodePath(`${version}/${name.split(':')[1]}-${version}.pom`)}`;
  const reply = await web.ask({ service: 'maven', url }, ({ body }) => at(parseXml(body), 'project'));
  if (reply.status === 'unknown') return { ...inheritedLinks(children), whyNoLinks: reply.reason };
  if (reply.status === 'absent') return inheritedLinks(children);
  const poms = [...children, reply.value];
  const links = inheritedLinks(poms);
  const parent = (field: string): string => textAt(reply.value, 'parent', field) ?? '';
  const parentName = `${parent('groupId')}:${parent('artifactId')}`;
  // Another organisation's parent, such as a framework's, leads to that organisation's repository.
  const isOwnParent = ownerOf(parentName) === ownerOf(name);
  if (links.repositories.length > 0 || !isOwnParent || children.length === MOST_PARENTS) return links;
  return findLinks(web, parentName, parent('version'), poms);
}

function readHit(hit: unknown): SearchHit | undefined {
  const [group, artifact] = [textAt(hit, 'g'), textAt(hit, 'a')];
  const name = `${group}:${artifact}`;
  return group && artifact ? { name, keywords: [], url: pageOf(name), language: 'Java' } : undefined;
}

export const maven: RegistryClient = {
  label: 'Maven Central',
  names: COORDINATES,
  async find(web, name) {
    const reply = await web.ask({ service: 'maven', url: `${folderOf(name)}/maven-metadata.xml` }, readMetadata);
    if (reply.status !== 'answered') return reply;
    const links = await findLinks(web, name, reply.value.version);
    return { status: 'answered', value: { url: pageOf(name), ...reply.value, ...links } };
  },
  search(web, words) {
    const url = `https://central.sonatype.com/solrsearch/select?q=${encodeURIComponent(words)}&rows=${MOST_HITS}&wt=json`;
    return web.ask({ service: 'maven', url, isAlwaysThere: true }, ({ data }) =>
      hitsOf(at(data, 'response', 'docs'), readHit),
    );
  },
};

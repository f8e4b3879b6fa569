import { present, uniqueBy } from '../../text/lists.ts';
import { isAbsolutePath, shallowFirst } from '../../text/paths.ts';
import { isForge, repositoryId, webUrl } from '../../text/urls.ts';
import { type Findings, type Manifest, packageFolderOf, type Registry } from '../files/findings.ts';
import {
  isPlaceholder,
  nameInTitle,
  nameKey,
  shortName,
  soundsLikeWrapper,
  spokenName,
  unwrappedName,
} from './names.ts';
import { isOwnSite, type ProductIdentity } from './own-site.ts';

/** What can give the name, apart from a file. These are stored, so they never change. */
export const NAMED_BY = { remote: 'the git remote', folder: "the folder's name", user: 'you' } as const;

export interface Product {
  name: string;
  aliases: string[];
  /** What gave the name: a path, `the git remote`, `the folder's name` or `you`. */
  namedBy: string;
  description: string | undefined;
  /** `host/owner/name` */
  repository: string | undefined;
  links: Manifest['links'];
  /** What it publishes, the main package first. None of them is marked private. */
  packages: { registry: Registry; name: string; repository: string | undefined }[];
  /** It has packages, and all that speak for it are marked private. */
  isPrivate: boolean;
}

interface ProductEvidence {
  findings: Findings;
  folderName: string;
  /** Of the git remote, as `host/owner/name`. */
  repository: string | undefined;
  chosenName: string | undefined;
}

interface Naming {
  name: string;
  namedBy: string;
}

const isAtRoot = ({ path }: { path: string }): boolean => packageFolderOf({ path }) === '';
/** Only the root's README is read for links, and it may itself be a link to a deeper file. */
const isFrontPage = (doc: Findings['docs'][number]): boolean =>
  isAtRoot(doc) ? doc.type === 'readme' : doc.documentationUrls !== undefined && !isAbsolutePath(doc.path);
const isWrapper = (manifest: Manifest): boolean =>
  manifest.isWrapper || (manifest.isPrivate && soundsLikeWrapper(manifest));

function declaredRepository(links: Manifest['links']): string | undefined {
  return repositoryId(links.repository) ?? [links.homepage, links.issues].map(repositoryId).find(isForge);
}

/** Names that the target goes by apart from its packages, the most trusted first. */
function outsideNames({ findings, folderName, repository }: ProductEvidence, manifests: Manifest[]): Naming[] {
  const wrappers = manifests.filter((manifest) => isAtRoot(manifest) && isWrapper(manifest));
  const readmes = findings.docs.filter(isFrontPage);
  return [
    { name: repository?.split('/').at(-1) ?? '', namedBy: NAMED_BY.remote },
    ...wrappers.map((wrapper) => ({ name: unwrappedName(wrapper), namedBy: wrapper.path })),
    ...readmes.map(({ title, path }) => ({ name: nameInTitle(title) ?? '', namedBy: path })),
    { name: folderName, namedBy: NAMED_BY.folder },
  ].filter(({ name }) => !isPlaceholder(name));
}

/** The package that stands for the whole target, if one does. */
function mainPackage(manifests: Manifest[], outside: Naming[]): Manifest | undefined {
  const agreement = (manifest: Manifest): number => {
    const keys = [manifest.name ?? '', shortName(manifest), spokenName(manifest)].map(nameKey);
    return outside.filter(({ name, namedBy }) => namedBy !== manifest.path && keys.includes(nameKey(name))).length;
  };
  const ranked = manifests
    .filter((manifest) => !isPlaceholder(spokenName(manifest)))
    .sort((a, b) => agreement(b) - agreement(a) || Number(a.isPrivate) - Number(b.isPrivate));
  // At the root of an application in another language, a private npm package only builds its assets.
  const buildsAssets = (manifest: Manifest): boolean =>
    manifest.registry === 'npm' &&
    manifest.isPrivate &&
    isAtRoot(manifest) &&
    agreement(manifest) === 0 &&
    manifests.some(
      (other) =>
        isAtRoot(other) && other.registry !== 'npm' && (other.kind === 'server' || other.ecosystem === 'dotnet'),
    );
  const packages = ranked.filter((manifest) => !isWrapper(manifest) && !buildsAssets(manifest));
  const agreeing = packages.filter((manifest) => agreement(manifest) > 0);
  const isOnlyPackage = manifests.filter((manifest) => !isWrapper(manifest)).length === 1;
  return (
    agreeing.find((manifest) => isAtRoot(manifest) && !manifest.isPrivate) ??
    agreeing.find(({ isPrivate }) => !isPrivate) ??
    packages.find(isAtRoot) ??
    // A workspace's root may be a package as well.
    ranked.find((manifest) => isAtRoot(manifest) && !manifest.isPrivate && agreement(manifest) > 0) ??
    agreeing[0] ??
    packages.find(({ isPrivate }) => isOnlyPackage && !isPrivate)
  );
}

/** The name on which two of the README's title, its first sentence and the remote agree. */
function presentedName({ findings, repository }: ProductEvidence): Naming | undefined {
  const readme = findings.docs.find(isFrontPage);
  const names = present([repository?.split('/').at(-1), nameInTitle(readme?.title), readme?.definition?.subject]);
  const name = names.find((one, place) => names.slice(place + 1).some((other) => nameKey(other) === nameKey(one)));
  return readme && name && !isPlaceholder(name) ? { name, namedBy: readme.path } : undefined;
}

function resembles({ name = '' }: Manifest, other: string): boolean {
  const [own, key] = [nameKey(name), nameKey(other)];
  return own !== '' && (own.includes(key) || key.includes(own));
}

function declaredLinks(
  speakers: Manifest[],
  findings: Findings,
  identity: Omit<ProductIdentity, 'homepage'>,
): Manifest['links'] {
  const first = (kind: keyof Manifest['links']): string | undefined =>
    present(speakers.map(({ links }) => webUrl(links[kind])))[0];
  const repository = present(speakers.map(({ links }) => repositoryId(links.repository)))[0];
  const readmes = findings.docs.filter(isAtRoot);
  const site = present(readmes.map(({ siteUrl }) => siteUrl)).find(
    (url) => !isForge(repositoryId(url)) && isOwnSite(url, { ...identity, homepage: undefined }),
  );
  const homepage = first('homepage') ?? site;
  const linkedByReadme = readmes
    .flatMap(({ documentationUrls = [] }) => present(documentationUrls.map(webUrl)))
    .filter((url) => isOwnSite(url, { ...identity, homepage }))
    // A product with a site of its own keeps its manual there, whatever else its forge's wiki holds.
    .find(
      (url) => !(isForge(repositoryId(url)) && /\/wikis?$/.test(url) && homepage && !isForge(repositoryId(homepage))),
    );
  const links = {
    repository: repository && `https://${repository}`,
    homepage,
    documentation: first('documentation') ?? linkedByReadme,
    issues: first('issues'),
  };
  return Object.fromEntries(Object.entries(links).filter(([, url]) => url));
}

/** What a project generator writes until someone says better. */
const STOCK_DESCRIPTION =
  /^(todo\b|add your description|a new flutter|demo project for spring boot|the skeleton application for|my electron application|an? (short|brief) description|description$|your collection description|[<[!#]|\$\{)/i;

/** A manifest that only serves the product, as one for its formatter does, describes itself and not the product. */
function descriptionOf(speakers: Manifest[], findings: Findings, names: string[]): string | undefined {
  const keys = ['', ...names.map(nameKey)];
  const definitions = present(findings.docs.filter(isFrontPage).map(({ definition }) => definition));
  const isAlone = new Set(speakers.map(({ ecosystem }) => ecosystem)).size === 1;
  const declared = (some: Manifest[]): string | undefined =>
    present(some.map(({ description }) => description)).find((text) => !STOCK_DESCRIPTION.test(text));
  return (
    declared(speakers.filter((manifest) => names.some((name) => resembles(manifest, name)))) ??
    definitions.find(({ subject }) => keys.includes(nameKey(subject)))?.sentence ??
    (isAlone ? declared(speakers) : undefined)
  );
}

function isKeptBack({ isPrivate, isBoundElsewhere = false }: Manifest): boolean {
  return isPrivate || isBoundElsewhere;
}

function publishedPackages(manifests: Manifest[], main: Manifest | undefined): Product['packages'] {
  const id = ({ registry, name }: Manifest): string => `${registry} ${name}`;
  const privateIds = new Set(manifests.filter((manifest) => isKeptBack(manifest) && !isWrapper(manifest)).map(id));
  const candidates = present([main, ...manifests.filter((manifest) => !isWrapper(manifest))]);
  const publishable = candidates.filter((manifest) => !isKeptBack(manifest) && !privateIds.has(id(manifest)));
  return uniqueBy(publishable, id).flatMap(({ registry, name, links }) =>
    registry && name && !isPlaceholder(name) ? { registry, name, repository: declaredRepository(links) } : [],
  );
}

/** Names the target after what it publishes. Fixtures, examples and added folders have no say. */
export function identifyProduct(evidence: ProductEvidence): Product {
  const { findings, folderName, chosenName } = evidence;
  const manifests = shallowFirst(
    findings.manifests.filter(({ zone, path }) => zone === 'shipped' && !isAbsolutePath(path)),
  );
  const outside = outsideNames(evidence, manifests);
  const main = mainPackage(manifests, outside);
  const presented = presentedName(evidence);
  // A build's own name for the product, or a helper's, gives way to the one that its readers are told.
  const overruling = main && presented && !resembles(main, presented.name) ? presented : undefined;
  const detected =
    overruling ??
    (main
      ? { name: spokenName(main), namedBy: main.path }
      : (outside[0] ?? { name: folderName, namedBy: NAMED_BY.folder }));
  const { name, namedBy } = chosenName?.trim() ? { name: chosenName.trim(), namedBy: NAMED_BY.user } : detected;
  // A folder is called whatever its owner typed, so a teammate's run would not agree on it.
  const otherNames = outside.filter((naming) => naming.namedBy !== NAMED_BY.folder).map((naming) => naming.name);
  const spellings = present([main?.name, main && spokenName(main), main && shortName(main), ...otherNames]);
  const speakers = present([main, ...manifests.filter(isAtRoot)]);
  const packages = publishedPackages(manifests, main);
  const names = [detected.name, name, ...spellings].filter((spelling) => !isPlaceholder(spelling));
  const repository = present(speakers.map(({ links }) => declaredRepository(links)))[0] ?? evidence.repository;
  return {
    name,
    aliases: uniqueBy([name, ...spellings.filter((alias) => !isPlaceholder(alias))], (alias) =>
      alias.toLowerCase(),
    ).slice(1),
    namedBy,
    description: descriptionOf(
      speakers.filter((one) => !overruling || resembles(one, overruling.name)),
      findings,
      names,
    ),
    repository,
    links: declaredLinks(speakers, findings, { names, repository }),
    packages,
    isPrivate: main ? isKeptBack(main) : packages.length === 0 && manifests.some(isKeptBack),
  };
}

import { causeOf } from '../../system/errors.ts';
import type { Environment } from '../../system/programs.ts';
import type { System } from '../../system/system.ts';
import { groupBy, present, unique } from '../../text/lists.ts';
import { isForge, repositoryId } from '../../text/urls.ts';
import { judgeKinship } from './namesake.ts';
import type { Product } from './product.ts';
import type { PublicCategory, PublicRecord } from './public-record.ts';
import type { RegistryClient } from './registries/client.ts';
import { REGISTRIES } from './registries/registries.ts';
import { searchesFor } from './searches.ts';

type Package = Product['packages'][number];

/** A monorepo may publish hundreds, and pypistats allows five requests a second. */
export const MOST_PACKAGES_PER_REGISTRY = 5;
const PHASE_SECONDS = 18;

function packagesToLookUp({ packages }: Product): Package[] {
  const askable = packages.filter(({ registry }) => REGISTRIES[registry].service);
  const byRegistry = groupBy(askable, ({ registry }) => registry);
  return [...byRegistry.values()].flatMap((group) => group.slice(0, MOST_PACKAGES_PER_REGISTRY));
}

function declaredRecords({ links }: Product): PublicRecord[] {
  const declared = (category: PublicCategory, url: string | undefined, note: string): PublicRecord | undefined =>
    url ? { category, source: 'declared', status: 'unconfirmed', url, note } : undefined;
  // A home page on a forge is only the README again.
  const homepage = isForge(repositoryId(links.homepage)) ? undefined : links.homepage;
  return present([
    declared('docs', links.documentation, 'declared by the project, not visited') ??
      declared('docs', homepage, 'its declared home page, not visited'),
    declared('issues', links.issues, 'declared by the project, not visited'),
  ]);
}

function registryRecord({ registry, name }: Package, status: PublicRecord['status'], note: string): PublicRecord {
  return { category: 'registry', source: registry, status, name, note };
}

function allRecords(product: Product, recordOf: (published: Package) => PublicRecord): PublicRecord[] {
  const searches = searchesFor(product.name).map(
    ({ category, queries }): PublicRecord => ({ category, source: 'search', status: 'not-checked', queries }),
  );
  return [...product.packages.map(recordOf), ...declaredRecords(product), ...searches];
}

/** What is reported when no look-up ran. */
export function uncheckedRecords(product: Product): PublicRecord[] {
  return allRecords(product, (published) => registryRecord(published, 'not-checked', 'not looked up'));
}

/** The services that `lookUp` would send a name to, for the user to agree to. */
export function servicesToAsk(product: Product, env: Environment): string[] {
  return unique(
    packagesToLookUp(product).flatMap(({ registry }) => REGISTRIES[registry].service?.recipients(env) ?? []),
  );
}

async function lookUpPackage(
  client: RegistryClient,
  product: Product,
  published: Package,
  report: (record: PublicRecord) => void,
): Promise<void> {
  const { label } = REGISTRIES[published.registry];
  const answer = await client.find(published.name);
  if (answer.status === 'absent') return report(registryRecord(published, 'absent', `not published on ${label}`));
  if (answer.status === 'unknown')
    return report(registryRecord(published, 'unknown', `could not ask ${label}: ${answer.reason}`));
  const { status, note } = judgeKinship(answer, product, published.repository);
  const record = { ...registryRecord(published, status, note), ...(answer.url && { url: answer.url }) };
  // A stranger's version and downloads say nothing about the target.
  if (status === 'namesake') return report(record);
  const listed = { ...record, version: answer.version, ...(answer.published && { published: answer.published }) };
  report(listed);
  const downloads = await client.countDownloads(published.name);
  if (downloads) report({ ...listed, downloads });
}

/** Calls `onRecords` with the whole list, in one order, as answers arrive. When stopped it returns what it has. */
export async function lookUp(
  system: System,
  product: Product,
  signal: AbortSignal,
  onRecords: (records: PublicRecord[]) => void,
): Promise<PublicRecord[]> {
  const wanted = packagesToLookUp(product);
  const answers = new Map<Package, PublicRecord>();
  const whyUnchecked = (published: Package): string => {
    const { label, service } = REGISTRIES[published.registry];
    if (!service) return `discover cannot ask ${label}`;
    if (wanted.includes(published)) return signal.aborted ? 'stopped before an answer came' : 'waiting for an answer';
    return `only the first ${MOST_PACKAGES_PER_REGISTRY} packages are looked up on ${label}`;
  };
  const records = (): PublicRecord[] =>
    allRecords(product, (each) => answers.get(each) ?? registryRecord(each, 'not-checked', whyUnchecked(each)));
  const deadline = AbortSignal.timeout(PHASE_SECONDS * 1000);

  const lookUps = [...groupBy(wanted, ({ registry }) => registry)].flatMap(([registry, packages]) => {
    const client = REGISTRIES[registry].service?.open({ system, signal: AbortSignal.any([signal, deadline]) });
    if (!client) return [];
    return packages.map(async (published) => {
      const report = (record: PublicRecord): void => {
        if (signal.aborted) return;
        answers.set(published, record);
        onRecords(records());
      };
      await lookUpPackage(client, product, published, report).catch((error: unknown) => {
        answers.set(published, registryRecord(published, 'unknown', `the look-up failed: ${causeOf(error)}`));
      });
    });
  });
  await Promise.all(lookUps);
  return records();
}

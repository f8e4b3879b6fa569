// Which of the stores that a product can use it does use when nothing is configured.
import { dialectsIn, EMBEDDED, REDIS_QUEUES, RELATIONAL } from '../../knowledge/topics/databases/mentions.ts';
import { groupBy, unique } from '../../text/lists.ts';
import { nameOf, parentOf } from '../../text/paths.ts';
import { type Findings, type Manifest, packageFolderOf, type StoreSign, type Workload } from '../files/findings.ts';

export interface PlacedSign extends StoreSign {
  path: string;
  /** Of the package whose settings they are. */
  folder: string;
}

const PLAIN_STACK = /^((docker|podman)-)?compose\.ya?ml$/;
const isRelational = (software: string): boolean => RELATIONAL.includes(software);
const softwareIn = (items: readonly { software?: string }[]): string[] =>
  unique(items.flatMap(({ software }) => software ?? []));

/** What the settings of programs say, and what pipelines start. A library's settings only say what it supports. */
export function storeSignsOf(
  { settings, schemas, manifests, serverSigns }: Findings,
  programs: readonly Manifest[],
): PlacedSign[] {
  const [packages, running] = [new Set(manifests.map(packageFolderOf)), new Set(programs.map(packageFolderOf))];
  if (serverSigns.some(({ path }) => !path.includes('/'))) running.add('');
  const written = schemas.map(({ path, kind }) => ({
    path,
    kind,
    stores: kind === 'sql' ? dialectsIn(path).map((software): StoreSign => ({ software, says: 'offered' })) : [],
  }));
  return [...settings, ...written].flatMap(({ path, kind, stores }) => {
    let folder = parentOf(path);
    while (!packages.has(folder) && folder !== '' && folder !== parentOf(folder)) folder = parentOf(folder);
    const counts = kind === 'pipeline' || kind === 'example' || running.has(folder) || !packages.has(folder);
    return counts ? stores.map((store) => ({ ...store, path, folder })) : [];
  });
}

/** The firmest kind of sign decides. Among several databases, only an embedded one works with nothing configured. */
function chosenBy(signs: readonly PlacedSign[]): string[] {
  for (const firmness of ['fallback', 'set', 'named']) {
    const named = softwareIn(signs.filter(({ says }) => says === firmness)).filter(isRelational);
    const chosen = named.length > 1 ? named.filter((software) => EMBEDDED.includes(software)) : named;
    if (chosen.length === 1) return chosen;
  }
  return [];
}

/** The ways to start the product: its plainly named Compose file, or else each of the others, or else each platform. */
function stacksOf(workloads: readonly Workload[]): Workload[][] {
  // A chart's dependencies are switched on and off by its values.
  const started = workloads.filter(({ platform, isOnRequest }) => platform !== 'helm' && !isOnRequest);
  const composed = started.filter(({ platform }) => platform === 'compose');
  if (composed.length === 0) return [...groupBy(started, ({ platform }) => platform).values()];
  const plain = composed.filter(({ path }) => PLAIN_STACK.test(nameOf(path)));
  const atTop = plain.filter(({ path }) => !path.includes('/'));
  const telling = [atTop, plain].find((some) => some.length > 0) ?? composed;
  return [...groupBy(telling, ({ path }) => path).values()];
}

interface Evidence {
  signs: readonly PlacedSign[];
  /** Without those of tests and of the edge. */
  workloads: readonly Workload[];
  programs: readonly Manifest[];
  /** The software that a driver is always installed for. */
  driven: readonly string[];
  hasSchema: boolean;
  variables: readonly string[];
}

export function defaultSoftware({ signs, workloads, programs, driven, hasSchema, variables }: Evidence): string[] {
  const chosen = [...groupBy(signs, ({ folder }) => folder).values()].flatMap(chosenBy);
  const stacks = stacksOf(workloads);
  const always = softwareIn(stacks.flat()).filter((one) => stacks.every((stack) => softwareIn(stack).includes(one)));
  const built = unique(stacks.flat().flatMap(({ build, software }) => (software ? [] : (build?.context ?? []))));
  // Several databases for one program are there to choose from.
  const isMenu = built.length < 2 && always.filter(isRelational).length > 1;
  const isOverruled = (software: string): boolean => isRelational(software) && chosen.length > 0 && built.length < 2;
  const found = [...chosen, ...(isMenu ? [] : always.filter((software) => !isOverruled(software)))];
  if (programs.some(({ runtimeDependencies }) => runtimeDependencies.some((name) => REDIS_QUEUES.includes(name))))
    found.push('redis');
  // What has a switch to turn it off is on.
  const hasSwitch = (name: string): boolean =>
    variables.some((variable) => new RegExp(`(^|_)(DISABLE_${name}|${name}_DISABLED?)$`, 'i').test(variable));
  found.push(...driven.filter((software) => !isRelational(software) && hasSwitch(software)));

  const isDatabase = (software: string): boolean => isRelational(software) || software === 'mongodb';
  if (found.some(isDatabase)) return found;
  const isStartedAlone = built.length > 0 && !softwareIn(stacks.flat()).some(isDatabase);
  if (isStartedAlone && hasSchema && [...driven, ...softwareIn(signs)].includes('sqlite')) return [...found, 'sqlite'];
  // The product is started with another store, and has no tables for this one.
  if (found.length > 0 && !hasSchema) return found;
  const said = signs.filter(({ says }) => says !== 'tested' && says !== 'hinted');
  const databases = unique([...driven, ...softwareIn([...workloads, ...said])]).filter(isDatabase);
  const isUsed = (software: string): boolean =>
    driven.includes(software) || said.some((sign) => sign.software === software && sign.says !== 'offered');
  // Where nothing starts or names a database, only the embedded one can work.
  const isUnprovided = !softwareIn([...workloads, ...said]).some((one) => isDatabase(one) && one !== 'sqlite');
  if (isUnprovided && hasSchema && driven.includes('sqlite')) return [...found, 'sqlite'];
  return databases.length === 1 ? [...found, ...databases.filter(isUsed)] : found;
}

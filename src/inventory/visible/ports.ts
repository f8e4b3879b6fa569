import { imageName } from '../../knowledge/topics/databases/software.ts';
import { type Findings, type Manifest, packageFolderOf, type Workload } from '../../survey/files/findings.ts';
import { groupBy, present, unique } from '../../text/lists.ts';
import { nameOf, parentOf } from '../../text/paths.ts';

// It is built from a component, but what it opens is the runner's report.
export const TEST_RUNNER = /(^|[-_])(tests?|e2e|playwright|cypress)$/i;

function innermost(path: string, folders: ReadonlySet<string>): string | undefined {
  if (folders.has(path)) return path;
  return path === '' || parentOf(path) === path ? undefined : innermost(parentOf(path), folders);
}

/** A workspace runs nothing itself, so its image is of the server beneath it, where nothing else there serves. */
function imagedIn(folder: string, manifests: readonly Manifest[], folders: ReadonlySet<string>): string {
  const beneath = manifests.filter((one) => one.path.startsWith(folder) && folders.has(packageFolderOf(one)));
  if (beneath.some((one) => packageFolderOf(one) === folder && !one.isWrapper)) return folder;
  const serving = beneath.filter(({ kind }) => kind === 'server' || kind === 'web-ui');
  const [only, ...others] = unique(serving.map(packageFolderOf));
  return others.length === 0 && serving.some(({ kind }) => kind === 'server') ? (only ?? folder) : folder;
}

/** A Dockerfile in a folder of its own, other than one for packaging, makes an image of something else. */
export function holderOf(
  path: string,
  manifests: readonly Manifest[],
  folders: ReadonlySet<string>,
): string | undefined {
  const folder = innermost(path, folders);
  if (folder === undefined || !/(docker|container)file/i.test(nameOf(path))) return folder;
  const way = parentOf(path).slice(folder.length);
  return /^$|docker|container|packag|deploy|build/i.test(way) ? imagedIn(folder, manifests, folders) : undefined;
}

/** Tells the folder of the component that a workload runs, if it runs one. */
export function workloadOwners(
  { manifests, workloads }: Findings,
  componentFolders: Iterable<string>,
): (workload: Workload) => string | undefined {
  const folders = new Set(componentFolders);
  const plain = (name: string): string => imageName(name).replace(/[-_.]/g, '');
  const names = manifests
    .filter((manifest) => folders.has(packageFolderOf(manifest)) && manifest.kind !== 'infrastructure')
    .flatMap((manifest) => {
      const folder = packageFolderOf(manifest);
      const spellings = present([nameOf(folder), manifest.name?.split(':').at(-1)]);
      return spellings.map((name) => ({ name: plain(name), folder }));
    });
  const byName = groupBy(names, ({ name }) => name);
  const named = (name: string | undefined): string | undefined => {
    const found = unique((byName.get(plain(name ?? '')) ?? []).map(({ folder }) => folder));
    return found.length === 1 ? found[0] : undefined;
  };
  const ownerOf = ({ name, image, label, software, build }: Workload): string | undefined => {
    if (software || TEST_RUNNER.test(name)) return undefined;
    // A service's name is no evidence against the image that it runs.
    if (!build) return image && !image.includes('{') ? named(image) : (named(name) ?? named(label));
    const { context, dockerfile } = build;
    const beside = dockerfile === undefined ? undefined : innermost(dockerfile, folders);
    if (beside !== undefined && beside.length > context.length && beside.startsWith(context)) return beside;
    const inside = named(name);
    if (inside?.startsWith(context)) return inside;
    return dockerfile !== undefined && folders.has(context) ? imagedIn(context, manifests, folders) : undefined;
  };
  return (workload) => {
    if (workload.build || workload.image) return ownerOf(workload);
    // An override, or a Kubernetes Service, only adds to a workload that is declared elsewhere.
    const whole = workloads.find(
      ({ platform, name, label, build, image }) =>
        platform === workload.platform &&
        (build || image) &&
        (name === workload.name || (label && label === workload.label)),
    );
    return ownerOf(whole ?? workload);
  };
}

/** By component folder. The port of a backing service, or of an image that is made elsewhere, is no component's. */
export function portsByComponent(findings: Findings, componentFolders: Iterable<string>): Map<string, number[]> {
  const folders = new Set(componentFolders);
  const ownerOf = workloadOwners(findings, folders);
  const inFile = groupBy(findings.workloads, ({ path }) => path);
  const builds = groupBy(findings.workloads, ({ build }) => build?.dockerfile);
  const owned = findings.ports.map(({ path, port, workload: name }) => {
    const workload = inFile.get(path)?.find((it) => it.name === name) ?? builds.get(path)?.[0];
    return { port, folder: workload ? ownerOf(workload) : holderOf(path, findings.manifests, folders) };
  });
  return new Map(
    [...groupBy(owned, ({ folder }) => folder)].flatMap(([folder, group]) =>
      folder === undefined ? [] : [[folder, unique(group.map(({ port }) => port)).sort((a, b) => a - b)]],
    ),
  );
}

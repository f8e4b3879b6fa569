import { GENERAL_VARIABLES } from '../../knowledge/topics/settings/variables.ts';
import { type Findings, packageFolderOf, type SettingsFile, type Workload } from '../../survey/files/findings.ts';
import { present, sortedBy, uniqueBy } from '../../text/lists.ts';
import { nameOf } from '../../text/paths.ts';
import { holderOf, TEST_RUNNER, workloadOwners } from './ports.ts';

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

/** Each variable that the product reads, with the file that explains it best. */
export function environmentOf(
  findings: Findings,
  product: { name: string; repository?: string },
): { name: string; path: string }[] {
  const shipped = findings.manifests.filter(({ zone }) => zone === 'shipped');
  const folders = new Set(['', ...shipped.map(packageFolderOf)]);
  const ownerOf = workloadOwners(findings, folders);
  const names = present([product.name, nameOf(product.repository ?? '')]).map(plain);
  const runsProduct = (workload: Workload): boolean => {
    const { software, isRig, isAtEdge, image } = workload;
    if (software || isRig || isAtEdge || TEST_RUNNER.test(workload.name)) return false;
    const isNamedSo = names.includes(plain(nameOf(image?.replace(/@.*|:[^/]*$/, '') ?? '')));
    return isNamedSo || ownerOf(workload) !== undefined;
  };
  const ofKind = (wanted: SettingsFile['kind']): SettingsFile[] =>
    findings.settings.filter(({ kind }) => kind === wanted);
  const sources = [
    ofKind('example'),
    ofKind('code'),
    ofKind('data'),
    findings.workloads.filter((workload) => workload.variables?.length && runsProduct(workload)),
    ofKind('image').filter(({ path }) => holderOf(path, shipped, folders) !== undefined),
  ].flat();
  const all = sources.flatMap(({ path, variables = [] }) => variables.map((name) => ({ name, path })));
  const own = uniqueBy(all, ({ name }) => name).filter(({ name }) => !GENERAL_VARIABLES.test(name));
  return sortedBy(own, ({ name }) => name);
}

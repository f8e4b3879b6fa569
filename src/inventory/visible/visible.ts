import { basename } from 'node:path';
import { type Addition, type Decisions, isSourceType, itemsOf, type SourceType } from '../../decisions/decisions.ts';
import { roleOf } from '../../decisions/items.ts';
import { scopeOf } from '../../decisions/scope.ts';
import { type Findings, visibleFindings } from '../../survey/files/findings.ts';
import { identifyProduct } from '../../survey/product/product.ts';
import { type RunningServices, withoutPorts } from '../../survey/runtime/services.ts';
import type { Survey } from '../../survey/survey.ts';
import type { Subject } from '../../survey/web/inquiry.ts';
import { uncheckedRecords } from '../../survey/web/look-up.ts';
import type { PublicRecord } from '../../survey/web/public-record.ts';
import { inventoryPath } from '../../target/target.ts';
import { isBeneathUrl } from '../../text/urls.ts';
import { type Component, componentsOf } from './components.ts';
import { OffLimits } from './off-limits.ts';
import { type Tally, talliesOf } from './tallies.ts';

/** The survey as the user's decisions leave it: without the paths, ports and URLs that are off-limits. */
export interface VisibleSurvey {
  survey: Survey;
  offLimits: OffLimits;
  excludedTypes: ReadonlySet<SourceType>;
  findings: Findings;
  tallies: Tally[];
  components: Component[];
  product: Subject;
  publicRecords: PublicRecord[];
  services: RunningServices | undefined;
  /** With inventory paths, and with a role on every URL. */
  additions: Addition[];
  /** Added folders that are no longer there. */
  missingFolders: string[];
  isPortOffLimits(port: number): boolean;
}

export function visibleSurvey(survey: Survey, decisions: Decisions): VisibleSurvey {
  const { target, trees, history } = survey;
  const scope = scopeOf(decisions, target);
  const offLimits = new OffLimits(trees, scope);
  const isHidden = (path: string): boolean => offLimits.boundary.hides(path);
  const isUrlHidden = (url: string | undefined): boolean =>
    url !== undefined && scope.urls.some((outer) => isBeneathUrl(url, outer));
  const isPortOffLimits = (port: number): boolean => scope.ports.includes(port);

  const findings = visibleFindings(
    trees.map((tree) => tree.findings),
    isHidden,
  );
  const tallies = trees.flatMap((tree) => talliesOf(tree, offLimits.nodesIn(tree)));
  const identified = identifyProduct({
    findings,
    folderName: basename(target.path) || target.path,
    repository: history.status === 'found' ? history.repository : undefined,
    chosenName: decisions.name,
  });
  const additions = decisions.additions
    .map((addition) => ({
      ...addition,
      role: roleOf(addition),
      item: addition.kind === 'path' ? inventoryPath(target, addition.item) : addition.item,
    }))
    .filter(({ kind, item }) => !(kind === 'path' ? isHidden(item) : isUrlHidden(item)));
  const addedUrls = additions.filter(({ kind, item }) => kind === 'url' && URL.canParse(item));
  const product: Subject = {
    ...identified,
    repository: isUrlHidden(`https://${identified.repository}`) ? undefined : identified.repository,
    links: Object.fromEntries(Object.entries(identified.links).filter(([, url]) => !isUrlHidden(url))),
    // A site behind a credential is left to the agents, as its value is never read.
    addedSites: addedUrls.filter(({ role, credential }) => role === 'docs' && !credential).map(({ item }) => item),
    urlRules: {
      added: addedUrls.map(({ item }) => item),
      offLimits: [...scope.urls, ...scope.ports.map((port) => `http://localhost:${port}/`)],
    },
  };
  const types = itemsOf(decisions, 'type').filter(isSourceType);

  return {
    survey,
    offLimits,
    excludedTypes: new Set(scope.readsHistory ? types : [...types, 'git-history']),
    findings,
    tallies,
    components: componentsOf(findings.manifests, tallies, product.name, isHidden),
    product,
    publicRecords: (survey.publicRecords ?? uncheckedRecords(product)).filter(({ url }) => !isUrlHidden(url)),
    services: survey.services && withoutPorts(survey.services, isPortOffLimits),
    additions,
    missingFolders: survey.missingFolders.filter((path) => !isHidden(inventoryPath(target, path))),
    isPortOffLimits,
  };
}

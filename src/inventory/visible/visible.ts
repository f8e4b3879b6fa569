import { basename } from 'node:path';
import { addedPath, originOf, roleOf } from '../../decisions/additions.ts';
import { type Addition, type Decisions, isSourceType, itemsOf, type SourceType } from '../../decisions/decisions.ts';
import { scopeOf } from '../../decisions/scope.ts';
import type { DeclaredLimit } from '../../survey/declared-limits.ts';
import { type Findings, tasksByFolder, visibleFindings } from '../../survey/files/findings.ts';
import { notUtf8Notices } from '../../survey/files/not-utf8.ts';
import { identifyProduct } from '../../survey/product/product.ts';
import { type RunningServices, withoutPorts } from '../../survey/runtime/services.ts';
import type { Survey } from '../../survey/survey.ts';
import type { LookUpSubject } from '../../survey/web/inquiry.ts';
import { uncheckedRecords } from '../../survey/web/look-up.ts';
import type { PublicRecord } from '../../survey/web/public-record.ts';
import { inventoryPath } from '../../target/target.ts';
import { present } from '../../text/lists.ts';
import { isBeneathUrl } from '../../text/urls.ts';
import { commandFinder } from './commands.ts';
import { type Component, componentsOf } from './components.ts';
import { type NamedExclusion, namedExclusions } from './exclusions.ts';
import { type FileCount, fileCountsOf } from './file-counts.ts';
import { VisibleFiles } from './files.ts';
import { type VisibleMade, visibleMade } from './made.ts';
import { type ExclusionMatches, exclusionMatchesOf } from './matches.ts';
import { OffLimits } from './off-limits.ts';
import { pipelineRuns } from './pipeline-runs.ts';
import { type VisibleServices, visibleServices } from './services.ts';
import { type SetupStep, setupOf } from './setup.ts';
import { recordsStillAllowed } from './withdrawn-look-ups.ts';

export interface VisibleAddition extends Addition {
  /** What the path was fetched or unpacked from. */
  origin?: string;
}

/**
 * The survey as the user's decisions leave it: without the paths, ports and URLs that are off-limits. It has no way
 * back to the survey itself, so that nothing which is derived from it can forget an exclusion.
 */
export interface VisibleSurvey extends Pick<Survey, 'target' | 'date' | 'phases' | 'history' | 'converters'> {
  /** As they may be named. */
  exclusions: NamedExclusion[];
  matches: ExclusionMatches;
  offLimits: Omit<OffLimits, 'nodesIn'>;
  files: VisibleFiles;
  /** Of the added folders that were walked. */
  addedLocations: string[];
  /** The fetched files whose content Git LFS holds. */
  lfsPointers: string[];
  /** The locations whose catch-all ignore rule was disregarded. */
  withoutCatchAll: string[];
  /** About how the figures were made. */
  notices: string[];
  /** Those that close something which is not off-limits. */
  declaredLimits: DeclaredLimit[];
  /** The target is what a project publishes, and no checkout. */
  isPackage: boolean;
  made: VisibleMade;
  wasLookedUp: boolean;
  excludedTypes: ReadonlySet<SourceType>;
  findings: Findings;
  fileCounts: FileCount[];
  components: Component[];
  setup: SetupStep[];
  backingServices: VisibleServices['backingServices'];
  closedServices: VisibleServices['closed'];
  product: LookUpSubject;
  publicRecords: PublicRecord[];
  services: RunningServices | undefined;
  /** With inventory paths, and with a role on every URL. */
  additions: VisibleAddition[];
  /** Added folders that are no longer there. */
  missingFolders: string[];
  isPortOffLimits(port: number): boolean;
}

export function visibleSurvey(survey: Survey, decisions: Decisions): VisibleSurvey {
  const { target, date, trees, history, converters, lookUp } = survey;
  // While the files are scanned again, the last scan stands, so that no gap comes and goes under the cursor.
  const isScanned = trees.length > 0 && trees.every(({ isComplete }) => isComplete);
  const phases: Survey['phases'] = isScanned ? { ...survey.phases, filesystem: 'done' } : survey.phases;
  const scope = scopeOf(decisions, target);
  const offLimits = new OffLimits(trees, scope);
  const isHidden = (path: string): boolean => offLimits.boundary.hides(path);
  const isUrlHidden = (url: string | undefined): boolean =>
    url !== undefined && scope.urls.some((outer) => isBeneathUrl(url, outer));

  const inOpenPaths = visibleFindings(
    trees.map((tree) => tree.findings),
    isHidden,
  );
  const { findings, backingServices, closed, isContainerClosed, linked } = visibleServices(
    inOpenPaths,
    scope.services,
    offLimits.paths,
    scope.ports,
  );
  const closedPorts = [...scope.ports, ...closed.ports];
  const isPortOffLimits = (port: number): boolean => closedPorts.includes(port);
  const fileCounts = trees.flatMap((tree) => fileCountsOf(tree, offLimits.nodesIn(tree)));
  const identified = identifyProduct({
    findings,
    folderName: basename(target.path) || target.path,
    repository: history.status === 'found' ? history.repository : undefined,
    chosenName: decisions.name,
  });
  const additions = decisions.additions.flatMap((addition): VisibleAddition[] => {
    const [path, role] = [addedPath(target, addition), roleOf(addition)];
    if (path === undefined) return isUrlHidden(addition.item) ? [] : [{ ...addition, role }];
    const item = inventoryPath(target, path);
    const origin = addition.kind === 'origin' ? originOf(target, addition)?.text : undefined;
    if (isHidden(item) || !scope.addedFolders.includes(path)) return [];
    return [{ ...addition, kind: 'path', item, role, ...(origin && { origin }) }];
  });
  const addedUrls = additions.filter(({ kind, item }) => kind === 'url' && URL.canParse(item));
  const product: LookUpSubject = {
    ...identified,
    repository: isUrlHidden(`https://${identified.repository}`) ? undefined : identified.repository,
    links: Object.fromEntries(Object.entries(identified.links).filter(([, url]) => !isUrlHidden(url))),
    // A site behind a credential is left to the agents, as its value is never read.
    addedSites: addedUrls.filter(({ role, credential }) => role === 'docs' && !credential).map(({ item }) => item),
    urlRules: {
      added: addedUrls.map(({ item }) => item),
      offLimits: [...scope.urls, ...closedPorts.map((port) => `http://localhost:${port}/`)],
    },
  };
  const types = itemsOf(decisions, 'type').filter(isSourceType);

  const matches = exclusionMatchesOf(survey, decisions.exclusions, offLimits);
  const flagged = decisions.exclusions.map(
    (exclusion): NamedExclusion => (matches.gone.includes(exclusion) ? { ...exclusion, isGone: true } : exclusion),
  );
  const runs = pipelineRuns(findings, isHidden);
  const components = linked(componentsOf(findings, fileCounts, product.name, commandFinder(findings, runs, isHidden)));
  const answers = lookUp && recordsStillAllowed(lookUp, product);
  return {
    target,
    date,
    phases: lookUp && !answers && phases.web !== 'running' ? { ...phases, web: 'skipped' } : phases,
    history,
    converters,
    exclusions: namedExclusions(flagged, target, offLimits),
    matches,
    offLimits,
    files: new VisibleFiles(
      trees.map(({ root }) => root),
      offLimits.boundary,
    ),
    addedLocations: trees.slice(1).map(({ location }) => location),
    withoutCatchAll: trees.flatMap((tree) => (tree.withoutCatchAll ? tree.location : [])),
    lfsPointers: (target.lfsPointers ?? [])
      .map((path) => inventoryPath(target, path))
      .filter((path) => !isHidden(path)),
    notices: present([
      ...(target.notices ?? []),
      ...trees.flatMap(({ notices }) => notices),
      ...notUtf8Notices(findings),
      history.status === 'found' && history.notice,
      ...(survey.declared?.unread ?? []).map(
        ({ file, reason }) =>
          !isHidden(inventoryPath(target, file)) && `What ${file} closes to agents is not known: ${reason}.`,
      ),
      trees.some(({ hasEstimatedSizes }) => hasEstimatedSizes) &&
        'File sizes, and so the token figures, are estimated from a sample. File counts are exact.',
    ]),
    declaredLimits: (survey.declared?.limits ?? [])
      .map((limit) => ({ ...limit, paths: limit.paths.filter((path) => !isHidden(path)) }))
      .filter(({ file, paths }) => paths.length > 0 && !isHidden(inventoryPath(target, file))),
    isPackage: trees[0]?.isPackage ?? false,
    made: visibleMade(survey.made, target, offLimits.boundary, new Set(types)),
    wasLookedUp: answers !== undefined,
    excludedTypes: new Set(scope.readsHistory ? types : [...types, 'git-history']),
    findings,
    fileCounts,
    components,
    setup: setupOf(runs, components, tasksByFolder(findings)),
    backingServices,
    closedServices: closed,
    product,
    publicRecords: (answers ?? uncheckedRecords(product)).filter(({ url }) => !isUrlHidden(url)),
    services: survey.services && withoutPorts(survey.services, isPortOffLimits, isContainerClosed),
    additions,
    missingFolders: survey.missingFolders.filter((path) => !isHidden(inventoryPath(target, path))),
    isPortOffLimits,
  };
}

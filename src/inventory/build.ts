import type { SourceType } from '../decisions/decisions.ts';
import { packageFolderOf } from '../survey/files/findings.ts';
import type { PhaseState } from '../survey/survey.ts';
import { groupBy, present, sortedBy, unique } from '../text/lists.ts';
import { shownPath } from '../text/paths.ts';
import { redactAll } from '../text/secrets/redact.ts';
import { shortList } from '../text/wording.ts';
import type { AnsweredGap, Assessment } from './assess.ts';
import { belongsInInventory } from './gaps/gap.ts';
import type { GapState, Inventory } from './inventory.ts';
import { withoutEdge } from './own-tools.ts';
import { runtimesOf, toolchainOf } from './toolchain.ts';
import { fileCount, languagesOf, suitesOf } from './visible/code.ts';
import { environmentOf } from './visible/environment.ts';

export function gapStateOf({ answer }: AnsweredGap): GapState {
  return answer === 'dispatched' ? 'kept' : (answer ?? 'open');
}

function settled(state: PhaseState): Inventory['phases']['web'] {
  return state === 'running' ? 'partial' : state === 'waiting' ? 'skipped' : state;
}

function docsOf({ findings, fileCounts }: Assessment): Inventory['docs'] {
  const prose = groupBy(
    fileCounts.filter(({ language, suite }) => !language && !suite),
    ({ area }) => area,
  );
  return findings.docs.map(({ type, path, lines, generator }) => {
    const files = prose.get(path);
    return { type, path, lines, generator, files: files && fileCount(files) };
  });
}

function servicesOf({ findings, services }: Assessment): Inventory['services'] {
  const ports = unique(findings.ports.map(({ port }) => port));
  return {
    isServer: findings.serverSigns.length > 0 || (services?.listening.some(({ owner }) => owner === 'target') ?? false),
    declaredPorts: ports.sort((a, b) => a - b),
    listening: services?.listening ?? [],
    processes: services?.processes ?? [],
    containers: services?.containers ?? { docker: null, podman: null, compose: null, running: [], stopped: [] },
    composeFiles: findings.composeFiles,
  };
}

function unknownsOf({
  findings,
  history,
  phases,
  services,
  excludedTypes,
  missingFolders,
  lfsPointers,
}: Assessment): Inventory['unknown'] {
  return present([
    phases.filesystem === 'partial' && {
      subject: './',
      reason: 'the scan was stopped before it had read every folder',
    },
    ...findings.unknown.map(({ path, ...why }) => ({ subject: shownPath(path), ...why })),
    lfsPointers.length > 0 && {
      subject: shortList(lfsPointers.map(shownPath), 5),
      reason:
        'only Git LFS pointers were fetched; for the content, run `git lfs pull` in a clone of your own, and survey that',
    },
    ...missingFolders.map((subject) => ({ subject, reason: 'added, but no longer there' })),
    history.status === 'unknown' &&
      !excludedTypes.has('git-history') && { subject: 'git history', reason: history.reason },
    ...(services?.unknown ?? []),
  ]);
}

function licenceOf({ findings }: Assessment): string | null {
  const isAtRoot = ({ path }: { path: string }): boolean => packageFolderOf({ path }) === '';
  const declared = findings.manifests.filter(isAtRoot).find(({ licence }) => licence)?.licence;
  const files = findings.licences.filter(isAtRoot);
  const named = unique(files.map(({ name }) => name)).join(', ');
  // A manifest's field is often a tool's default, so a licence file that we recognise comes first.
  return (files[0]?.isRecognised === false ? declared : undefined) ?? (named || declared) ?? null;
}

function packageFactsOf({
  isPackage,
  findings,
  product,
}: Assessment): Pick<Inventory['target'], 'version' | 'programs'> {
  const manifest = isPackage ? findings.manifests.find(({ path }) => path === product.namedBy) : undefined;
  return { version: manifest?.version, programs: manifest?.programs };
}

function statusesOf({ availability }: Assessment): Inventory['availability'] {
  const entries = Object.entries(availability).map(([type, { status, why, certainty }]) => [
    type,
    { status, why, checked: certainty !== 'not-checked' },
  ]);
  return Object.fromEntries(entries);
}

export function buildInventory(assessment: Assessment): Inventory {
  const { date, target, phases, history, findings, fileCounts, product, excludedTypes } = assessment;
  const unless = <T>(type: SourceType, items: T[]): T[] => (excludedTypes.has(type) ? [] : items);
  const languages = unless('source', languagesOf(fileCounts));
  const binaries = [...groupBy(findings.binaries, ({ type, role }) => `${type} ${role}`).values()].map((group) => ({
    type: group[0].type,
    role: group[0].role,
    paths: group.map(({ path }) => path),
  }));
  const { name, aliases, namedBy, description, links } = product;
  const own = withoutEdge(findings, languages[0]?.name);
  return redactAll<Inventory>(
    {
      formatVersion: 1,
      date,
      target: {
        name,
        aliases,
        path: target.path,
        origin: target.origin?.text,
        ...packageFactsOf(assessment),
        namedBy,
        description,
        licence: licenceOf(assessment),
        links,
      },
      phases: {
        filesystem: settled(phases.filesystem),
        web: settled(phases.web),
        services: settled(phases.services),
        derived: settled(phases.derived),
      },
      primaryLanguage: languages[0]?.name ?? null,
      languages,
      setAside: findings.setAside,
      binaries: unless(
        'binary',
        sortedBy(binaries, ({ type, role }) => `${type} ${role}`),
      ),
      tests: unless('tests', suitesOf(fileCounts)),
      docs: unless('docs', docsOf(assessment)),
      config: findings.config,
      contracts: unless('contracts', findings.contracts),
      versionControl: history.status === 'found' && !excludedTypes.has('git-history') ? history.versionControl : null,
      components: assessment.components,
      setup: assessment.setup,
      toolchain: toolchainOf(own),
      runtimes: runtimesOf(own),
      backingServices: assessment.backingServices,
      environment: environmentOf(assessment.findings, assessment.product),
      sensitive: findings.sensitive.map(({ path }) => path),
      agentFiles: findings.agentFiles.map(({ kind, path }) => ({ kind, path })),
      publicInformation: assessment.publicRecords,
      services: servicesOf(assessment),
      derived: assessment.derived,
      unknown: unknownsOf(assessment),
      notices: assessment.notices,
      availability: statusesOf(assessment),
      gaps: assessment.gaps.filter(belongsInInventory).map((gap) => ({
        id: gap.id,
        kind: gap.kind,
        title: gap.title,
        state: gapStateOf(gap),
        ...(gap.consequence === 'none' && { isUsual: true as const }),
      })),
      additions: assessment.additions,
      notes: assessment.decisions.notes ?? [],
      exclusions: assessment.exclusions,
      exclusionTrail: assessment.matches.trail,
      dispatch: assessment.rows.filter(({ state }) => state === 'on').map(({ row }) => row),
      switchedOff: assessment.rows
        .filter(({ state }) => state === 'off')
        .map(({ row: { id, label } }) => ({ id, label })),
    },
    'path',
  );
}

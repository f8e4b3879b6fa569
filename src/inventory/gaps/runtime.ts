import type { Gap, GapFacts } from './gap.ts';

export function runtimeGaps({ availability, services, findings, phases, additions }: GapFacts): Gap[] {
  if (availability.runtime.status !== 'available') return [];
  if (phases.services === 'skipped') {
    const why = 'A running instance can be observed directly, without being built first.';
    return [
      {
        id: 'services-unchecked',
        kind: 'not-checked',
        title: 'Running services not checked',
        why,
        evidence: ['Phase 3 was skipped.'],
        closedBy: 'instance',
      },
    ];
  }
  if (!services) return [];
  const gaps: Gap[] = [];
  const isReachable =
    services.listening.some(({ owner }) => owner === 'target') || additions.some(({ role }) => role === 'instance');
  if (findings.serverSigns.length > 0 && !isReachable && services.unknown.length === 0) {
    gaps.push({
      id: 'not-running',
      kind: 'missing-source',
      title: 'The server is not running',
      why: 'Agents have to start it before they can observe it.',
      evidence: findings.serverSigns.map(({ path, sign }) => `${path}: ${sign}`),
      advice: 'Start it and run discover again.',
      recheck: 'services',
      closedBy: 'instance',
    });
  }
  const { docker, podman } = services.containers;
  if (docker !== 'available' && podman !== 'available') {
    gaps.push({
      id: 'no-container-engine',
      kind: 'missing-tool',
      title: 'No container engine',
      why: 'Runtime agents expect to start the product in a container, away from this machine.',
      evidence: [`Docker: ${docker}`, `Podman: ${podman}`],
      advice: [docker, podman].includes('not-responding')
        ? 'Start the engine and run discover again.'
        : 'Install Docker or Podman.',
      hampers: 'runtime',
      closedBy: 'instance',
    });
  }
  return gaps;
}

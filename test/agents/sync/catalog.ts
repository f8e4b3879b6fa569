import { CLAUDE_CODE, UNIVERSAL } from '../../../src/agents/catalog/artifact.ts';

/** A catalog of the given names, by kind. */
export function catalogOf(names, project = '/project') {
  const entries = Object.entries(names).flatMap(([kind, list]) =>
    list.map((name) => ({
      kind,
      name,
      description: 'Does it. In detail.',
      scope: 'project',
      tool: CLAUDE_CODE,
      group: name.startsWith('django-') ? 'django' : UNIVERSAL,
      inner: { isInstalled: true, callNames: [name] },
    })),
  );
  return { project, entries, unknown: [], ignoredAmong: async () => ({ ignored: new Set(), isCertain: true }) };
}

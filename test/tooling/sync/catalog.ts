import { UNIVERSAL } from '../../../src/tooling/catalog/artifact.ts';

/** A catalog of the given names, by kind. */
export function catalogOf(names, project = '/project') {
  const entries = Object.entries(names).flatMap(([kind, list]) =>
    list.map((name) => ({
      kind,
      name,
      description: 'Does it. In detail.',
      scope: 'project',
      group: name.startsWith('django-') ? 'django' : UNIVERSAL,
      inner: { agent: 'claude-code', isInstalled: true, callNames: [name] },
    })),
  );
  return {
    project,
    entries,
    unknown: [],
    hidden: [],
    notCheckedOut: [],
    ignoredAmong: async () => ({ ignored: new Set(), isCertain: true }),
  };
}

export const ARTIFACT_KINDS = [
  'skill',
  'agent',
  'command',
  'partial',
  'hook',
  'mcp-server',
  'rule',
  'instructions',
  'settings',
  'memory',
  'plugin',
  'marketplace',
  'lsp',
  'local-config',
] as const;
export type ArtifactKind = (typeof ARTIFACT_KINDS)[number];

/** Whether it is a kind that is called by name. */
export function isCallable({ kind }: { kind: ArtifactKind }): boolean {
  return kind === 'skill' || kind === 'agent' || kind === 'command';
}

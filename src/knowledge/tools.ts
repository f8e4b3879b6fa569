import type { Knowledge } from './knowledge.ts';
import type { Tool } from './schema.ts';

export type KnownTool = Tool & { files: readonly string[]; ecosystem?: string };

/** A tool of a pack with no manifests, such as a team's own, belongs to every ecosystem. */
export function toolsOf(knowledge: Knowledge): KnownTool[] {
  return Object.entries(knowledge).flatMap(([id, { tools = [], manifests }]) =>
    tools.map((tool) => ({ ...tool, files: tool.files ?? [], ecosystem: manifests ? id : undefined })),
  );
}

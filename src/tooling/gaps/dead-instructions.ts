import { join } from 'node:path';
import { PLACES_IN_PROJECT } from '../../agents/agents.ts';
import { foldersUnder } from '../../file-index/tree.ts';
import type { Gap } from '../../inventory/gaps/gap.ts';
import type { System } from '../../system/system.ts';
import { counted } from '../../text/wording.ts';
import { readCatalog } from '../catalog/catalog.ts';
import type { ToolingRequest } from './review.ts';

/** What lies in a project that instructs any agent. */
const SIGNS = new Set([
  'CLAUDE.md',
  '.claude',
  ...PLACES_IN_PROJECT.filter(({ kind }) => ['instructions', 'rule', 'skill'].includes(kind)).map(({ pattern }) =>
    pattern.replace(/^\*\*\/|\/\*.*/g, ''),
  ),
]);

export async function deadInstructionGaps(
  system: System,
  { project, isOffLimits, readsHistory, walked }: ToolingRequest,
): Promise<Gap[]> {
  // The check walks the tree, which most projects can be spared.
  const isInstructed =
    [...SIGNS].some((sign) => system.files.stat(join(project, sign))) ||
    (walked && foldersUnder(walked.root).some(({ files }) => files.some(({ name }) => SIGNS.has(name))));
  if (project === system.home || !isInstructed) return [];
  const { checkInstructions } = await import('../instructions/check.ts');
  const findings = await checkInstructions(
    system,
    readCatalog(system, project, { withUser: false, isOffLimits }),
    readsHistory,
  );
  if (findings.length === 0) return [];
  return [
    {
      id: 'dead-instructions',
      kind: 'tooling',
      title: `${counted(findings.length, 'dead instruction')} for agents`,
      why: 'Every agent that starts here is told of commands or files that the project does not have.',
      evidence: findings.map(({ path, line, message, mend }) => `${path}:${line}: ${message} ${mend}`),
      advice: 'Mend the lines that the evidence names. discover tools --check keeps them true in CI.',
      recheck: 'tooling',
    },
  ];
}

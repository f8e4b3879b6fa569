import { isTestKey } from '../../file-index/secrets.ts';
import { savedPath } from '../../target/target.ts';
import { counted } from '../../text/wording.ts';
import type { Gap, GapFacts } from './gap.ts';

export const SECRET_REASON = 'Looks like a secret';

export function exposedSecrets({ findings, target }: GapFacts): Gap[] {
  const paths = findings.sensitive.map(({ path }) => path).filter((path) => !isTestKey(path));
  if (paths.length === 0) return [];
  return [
    {
      id: 'exposed-secrets',
      kind: 'boundary',
      title: `${counted(paths.length, 'likely secret')} not off-limits`,
      why: 'discover never opens such files, but nothing keeps an agent from reading them.',
      evidence: paths,
      exposed: paths.map((path) => ({ kind: 'path', item: savedPath(target, path), reason: SECRET_REASON })),
    },
  ];
}

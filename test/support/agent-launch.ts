import type { Launch } from '../../src/agents/launcher.ts';
import type { Restriction } from '../../src/agents/restriction.ts';

export const closedPaths = (...paths: string[]): Restriction[] => paths.map((path) => ({ kind: 'path', path }));

export const aLaunch = (changes = {}): Launch => ({
  cwd: '/home/me/app',
  isInPlace: true,
  restrictions: [],
  findings: '/home/me/app/workspace/findings',
  readable: [],
  rulesFolder: '/rules',
  prompt: undefined,
  args: [],
  ...changes,
});

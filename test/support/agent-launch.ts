import type { Closure } from '../../src/agents/closure.ts';
import type { Launch } from '../../src/agents/launcher.ts';

export const closedPaths = (...paths: string[]): Closure[] => paths.map((path) => ({ kind: 'path', path }));

export const aLaunch = (changes = {}): Launch => ({
  cwd: '/home/me/app',
  isInPlace: true,
  closures: [],
  findings: '/home/me/app/workspace/findings',
  readable: [],
  rulesFolder: '/rules',
  prompt: undefined,
  args: [],
  ...changes,
});

import type { Launch } from '../../src/agents/launcher.ts';

export const aLaunch = (changes = {}): Launch => ({
  cwd: '/home/me/app',
  isInPlace: true,
  isSandboxed: true,
  restrictions: [],
  findings: '/home/me/app/workspace/findings',
  readable: [],
  rulesFolder: '/rules',
  prompt: undefined,
  args: [],
  ...changes,
});

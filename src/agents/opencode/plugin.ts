import { addressPatterns, commandPatterns, findingPattern, pathPatterns, REFUSAL } from '../call-patterns.ts';
import type { Launch } from '../launcher.ts';

const HOOKS = String.raw`
const matcher = (patterns) => {
  const expressions = patterns.map((pattern) => new RegExp('^' + pattern));
  return (text) => typeof text === 'string' && expressions.some((each) => each.test(JSON.stringify(text)));
};
const [isPath, isFinding, isCommand, isAddress] = [paths, [finding], commands, addresses].map(matcher);

function real(path) {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(real(dirname(path)), basename(path));
  }
}

function isClosed(path) {
  if (typeof path !== 'string') return false;
  const absolute = resolve(cwd, path);
  const spellings = [absolute, real(absolute)].map((each) => each.split(sep).join('/'));
  return spellings.some((each) => isPath(each) && !isFinding(each));
}

export const Boundary = async () => ({
  'tool.execute.before': async ({ tool }, { args }) => {
    const patched = String(args?.patchText ?? '').match(/(?<=^\*\*\* (?:\w+ File|Move to):).+/gm) ?? [];
    const named = [args?.filePath, args?.path, args?.workdir, ...patched.map((path) => path.trim())];
    if (named.some(isClosed) || (tool === 'bash' && isCommand(args.command)) || isAddress(args?.url)) {
      throw new Error(refusal);
    }
  },
  'tool.execute.after': async ({ tool }, result) => {
    if (tool !== 'grep' && tool !== 'glob') return;
    // A file's path stands on a line of its own, with its matches indented beneath it.
    const parts = result.output.split(/\n(?! )/);
    const kept = parts.filter((part) => !isClosed(part.split('\n')[0].replace(/:$/, '')));
    if (kept.length === parts.length) return;
    const rest = kept.filter((part) => !/^Found \d/.test(part)).join('\n');
    result.output = rest.replace(/\n{3,}/g, '\n\n').trim() || 'No files found';
  },
});
`;

/**
 * The source of a plugin that keeps OpenCode's tools from what is closed. Its `permission` rules cannot: they miss links
 * and searches, and an agent's own rules outrank them.
 */
export function boundaryPlugin(launch: Launch, home: string): string {
  const rules = {
    cwd: launch.cwd,
    paths: pathPatterns(launch, home),
    finding: findingPattern(launch),
    commands: commandPatterns(launch, home),
    addresses: addressPatterns(launch),
    refusal: REFUSAL,
  };
  return `import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

const { ${Object.keys(rules).join(', ')} } = ${JSON.stringify(rules, null, 2)};
${HOOKS}`;
}

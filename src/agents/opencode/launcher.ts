import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ArgumentError } from '../../system/errors.ts';
import type { System } from '../../system/system.ts';
import { parseJson } from '../../text/formats.ts';
import { at, entriesAt, listAt } from '../../text/loose-data.ts';
import { addressPatterns } from '../address-patterns.ts';
import type { Launch, Launcher } from '../launcher.ts';
import { boundaryPlugin } from './plugin.ts';

const PLUGIN = 'opencode-boundary.mjs';
const HEADLESS = 'run --format json --print-logs --log-level ERROR'.split(' ');

function usersContent({ env }: System): unknown {
  try {
    return parseJson(env.OPENCODE_CONFIG_CONTENT || '{}');
  } catch (error) {
    throw new ArgumentError(`OPENCODE_CONFIG_CONTENT is ${(error as Error).message}. Mend it, or unset it.`);
  }
}

/** OpenCode lays this over the user's settings files, and adds up the plugins of all. */
function config(system: System, { findings, readable, rulesFolder, isHeadless }: Launch, hasPlugin: boolean): string {
  const own = usersContent(system);
  const permission = at(own, 'permission');
  const folders = [findings, ...readable].map((folder) => [join(folder, '*'), 'allow']);
  return JSON.stringify({
    ...Object.fromEntries(entriesAt(own)),
    // Nobody answers its questions, and the first refusal would end the work.
    ...(isHeadless && {
      experimental: { ...Object.fromEntries(entriesAt(own, 'experimental')), continue_loop_on_deny: true },
    }),
    plugin: [...listAt(own, 'plugin'), ...(hasPlugin ? [pathToFileURL(join(rulesFolder, PLUGIN)).href] : [])],
    permission: {
      ...(typeof permission === 'string' ? { '*': permission } : Object.fromEntries(entriesAt(permission))),
      // The star makes it a key of its own. Under the plain name it would replace a user's `"deny"`.
      'external_directory*': Object.fromEntries(folders),
    },
  });
}

export const launchOpenCode: Launcher = (system, launch) => {
  const { args, isInPlace, prompt } = launch;
  const patterns = addressPatterns(launch.restrictions);
  const hasPlugin = patterns.length > 0;
  if (hasPlugin && (args.includes('--pure') || /^(1|true)$/i.test(system.env.OPENCODE_PURE ?? ''))) {
    throw new ArgumentError(
      'OpenCode is kept from off-limits addresses by a plugin. Launch it without --pure or OPENCODE_PURE, which turn plugins off.',
    );
  }
  return {
    args: [...(launch.isHeadless ? HEADLESS : []), ...args, ...(prompt === undefined ? [] : [`--prompt=${prompt}`])],
    env: {
      OPENCODE_CONFIG_CONTENT: config(system, launch, hasPlugin),
      ...(!isInPlace && { OPENCODE_DISABLE_PROJECT_CONFIG: '1' }),
    },
    files: { ...(hasPlugin && { [PLUGIN]: boundaryPlugin(patterns) }) },
    open: [],
  };
};

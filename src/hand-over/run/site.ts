// The copy, the sandbox and the command, which all packets of a run share.
import { randomUUID } from 'node:crypto';
import { dirname, join } from 'node:path';
import type { EventReader } from '../../agents/events.ts';
import type { Launch, Launcher } from '../../agents/launcher.ts';
import type { Resurvey } from '../../session/resurvey.ts';
import { cacheFolder } from '../../system/cache-folder.ts';
import { attempt } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { unique } from '../../text/lists.ts';
import { makeFindingsFolder } from '../../workspace/findings.ts';
import { restrictionsOf } from '../../workspace/restrictions.ts';
import { OURS_IN_COPY, refreshCopy } from '../copy/command.ts';
import { protect } from '../launch/protection.ts';
import type { Packets } from '../packets/briefs.ts';
import { enclosureOf } from '../sandbox/enclosure.ts';
import { claim, isHeld } from './claims.ts';
import type { RunOptions } from './options.ts';

/** An agent, or any program. */
export interface Worker {
  program: string;
  args: string[];
  launch: Launcher;
  ownPaths(system: System): string[];
  /** Missing for a program whose output means nothing to us. */
  eventReader?: () => EventReader;
  startsAlone?: boolean;
}

export interface Site {
  command: string[];
  cwd: string;
  env: Record<string, string>;
  /** The folder of the briefs and findings, as the agents see it. */
  home: string;
  /** Agents write here, so that only a finding which is whole reaches the workspace. */
  drafts: string;
  /** Settles once the first agent is up, or has ended. */
  firstStart?: Promise<void>;
  clear(): void;
}

export async function prepareSite(
  surveyed: Resurvey,
  packets: Packets,
  worker: Worker,
  options: RunOptions,
): Promise<Site> {
  const { plan, assessment } = surveyed;
  const { system, workspace } = plan;
  const { files } = system;
  const copy = await refreshCopy(surveyed, packets);
  const [cwd, home, key] = [copy.path, join(copy.path, OURS_IN_COPY), randomUUID().slice(0, 8)];
  const [drafts, rulesFolder] = [join(home, 'drafts', key), join(cacheFolder(system), 'runs', key)];
  const runs = join(cacheFolder(system), 'run-claims');
  const release = await claim(files, runs, key);
  const clearAfter = (run: string): void => {
    for (const folder of [drafts, rulesFolder]) attempt(() => files.removeTree(join(dirname(folder), run)));
  };
  const clear = (): void => {
    clearAfter(key);
    release?.();
  };
  // What a run that was killed has left.
  for (const { name } of attempt(() => files.list(dirname(drafts))) ?? []) {
    if (isHeld(files, join(runs, name))) continue;
    clearAfter(name);
    attempt(() => files.remove(join(runs, name)));
  }
  try {
    for (const folder of [drafts, rulesFolder]) files.makeFolder(folder);
    const findings = makeFindingsFolder(files, workspace);
    const skills = unique([...assessment.skillFiles.values()].map((file) => dirname(file)));
    const launch: Launch = {
      cwd,
      isInPlace: false,
      isSandboxed: true,
      isHeadless: true,
      restrictions: restrictionsOf(assessment),
      findings: drafts,
      readable: [...skills, findings],
      rulesFolder,
      prompt: undefined,
      args: worker.args,
    };
    const occupant = { program: worker.program, ownPaths: worker.ownPaths(system) };
    const enclosure = enclosureOf(surveyed, { ...launch, findings, readable: skills, readOnly: [findings] }, occupant);
    const { prefix, open } = await protect(system, assessment, launch, enclosure, {
      noSandbox: options.noSandbox ?? false,
      hasMasks: copy.masked.length > 0 || copy.hasMasksInHistory,
    });
    const start = worker.launch(system, { ...launch, isSandboxed: prefix.length > 0 });
    replaceFiles(
      files,
      Object.entries(start.files).map(([name, content]) => ({ path: join(rulesFolder, name), content })),
    );
    if (open.length + start.open.length > 0) plan.notify(`Not stopped: ${[...open, ...start.open].join(' ')}`);
    return {
      command: [...prefix, worker.program, ...start.args],
      cwd,
      env: { PWD: cwd, ...start.env },
      home,
      drafts,
      clear,
    };
  } catch (error) {
    clear();
    throw error;
  }
}

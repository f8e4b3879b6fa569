import { posix } from 'node:path';
import { type Commands, JOBS, type Job } from '../../knowledge/manifest.ts';
import type { Findings, Manifest, ToolSign } from '../../survey/files/findings.ts';
import { groupBy, present, unique, words } from '../../text/lists.ts';
import { parentOf } from '../../text/paths.ts';

/** Takes a folder's manifests by ecosystem, the main one first. Gives the folder's commands, and each ecosystem's. */
export type CommandFinder = (folder: string, ecosystems: Manifest[][]) => { all: Commands; each: Commands[] };

function byJob(commandFor: (job: Job) => string | undefined): Commands {
  return Object.fromEntries(JOBS.map((job) => [job, commandFor(job)]).filter(([, command]) => command));
}

function toolCommands(signs: ToolSign[], manifests: Manifest[]): Commands[] {
  const runner = manifests.find((manifest) => manifest.runner)?.runner ?? '';
  const own = signs.filter(({ ecosystem }) => ecosystem === undefined || ecosystem === manifests[0]?.ecosystem);
  // The ecosystem's own linter says more about the code than one for its Markdown.
  const ranked = own.toSorted((a, b) => Number(!a.ecosystem) - Number(!b.ecosystem));
  return ranked.map(({ commands = {}, ecosystem, isFromPipeline }) =>
    isFromPipeline || !ecosystem ? commands : byJob((job) => commands[job] && runner + commands[job]),
  );
}

/** The project's own task comes first, then its ecosystem's default, then a tool's. */
export function commandFinder({ taskFiles, tools }: Findings, isHidden: (path: string) => boolean): CommandFinder {
  const taskFilesIn = groupBy(taskFiles, ({ path }) => parentOf(path));
  const toolsIn = groupBy(tools, ({ folder }) => folder);
  return (folder, ecosystems) => {
    const namesHidden = (command: string): boolean =>
      words(command).some((word) =>
        [word, `${word}/`].some((path) => /[./]/.test(word) && isHidden(posix.join(folder, path))),
      );
    const firstOf = (sources: Commands[]): Commands =>
      byJob((job) => sources.map((commands) => commands[job]).find((command) => command && !namesHidden(command)));
    const each = ecosystems.map((manifests) =>
      firstOf([
        ...manifests.map(({ tasks }) => tasks),
        ...manifests.map(({ commands }) => commands),
        ...toolCommands(toolsIn.get(folder) ?? [], manifests),
      ]),
    );
    const install = unique(present(each.map((commands) => commands.install))).join(' && ');
    const own = [
      ...(ecosystems[0] ?? []).map(({ tasks }) => tasks),
      ...(taskFilesIn.get(folder) ?? []).map(({ commands }) => commands),
    ];
    // Another ecosystem's way to run, such as a watcher of assets, does not run the component.
    const others = each.slice(1).map(({ run: _, ...commands }) => commands);
    return { all: firstOf([...own, { install }, ...each.slice(0, 1), ...others]), each };
  };
}

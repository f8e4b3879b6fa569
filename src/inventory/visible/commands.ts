import { type Commands, JOBS, type Job } from '../../knowledge/manifest.ts';
import { cargoFeaturesIn, gistOf, isAimedElsewhere, isInContainer } from '../../knowledge/pipelines/step-kinds.ts';
import { judge } from '../../knowledge/tasks/judge.ts';
import { type Findings, type Manifest, type ToolSign, tasksByFolder } from '../../survey/files/findings.ts';
import { groupBy, present, unique, uniqueBy } from '../../text/lists.ts';
import { parentOf } from '../../text/paths.ts';
import type { CommandSource } from './components.ts';
import { type JudgedStep, namesHidden } from './pipeline-runs.ts';

type ByJob<Value> = { [Name in Job]?: Value };
type Choice = CommandSource & { command: string };

/** Takes a folder's manifests by ecosystem, the main one first. Gives the folder's commands, and each ecosystem's. */
export type CommandFinder = (
  folder: string,
  ecosystems: Manifest[][],
) => { all: Commands; sources: ByJob<CommandSource>; each: Commands[] };

function byJob<Value>(valueFor: (job: Job) => Value | undefined): ByJob<Value> {
  return Object.fromEntries(JOBS.map((job) => [job, valueFor(job)]).filter(([, value]) => value));
}

function choices(commands: Commands, basis: CommandSource['basis'], path: string, runner = ''): ByJob<Choice> {
  return byJob((job) => (commands[job] ? { command: runner + commands[job], basis, path } : undefined));
}

const commandsOf = (chosen: ByJob<Choice>): Commands => byJob((job) => chosen[job]?.command);

function toolChoices(signs: ToolSign[], manifests: Manifest[]): ByJob<Choice>[] {
  const runner = manifests.find((manifest) => manifest.runner)?.runner;
  const own = signs.filter(({ ecosystem }) => ecosystem === undefined || ecosystem === manifests[0]?.ecosystem);
  // The ecosystem's own linter says more about the code than one for its Markdown.
  const ranked = own.toSorted((a, b) => Number(!a.ecosystem) - Number(!b.ecosystem));
  return ranked.map(({ commands = {}, ecosystem, path }) => choices(commands, 'convention', path, ecosystem && runner));
}

/** Several commands as one, which rests on no more than the weakest of them. */
function joined(parts: Choice[]): Choice | undefined {
  const weakest =
    parts.find(({ basis }) => basis === 'convention') ?? parts.find(({ basis }) => basis === 'task') ?? parts[0];
  return weakest && { ...weakest, command: unique(parts.map(({ command }) => command)).join(' && ') };
}

/** What the pipelines make of a command. `runs` hold only the steps of its folder and ecosystem. */
function asPipelinesHaveIt(job: Job, usual: Choice | undefined, runs: JudgedStep[][]): Choice | undefined {
  const run = ({ command, path }: JudgedStep): Choice => ({ command, basis: 'ci', path });
  const all = runs.flat();
  const steps = all.filter(
    ({ does, isOnly, command }) => does === job && isOnly && (job === 'install' || !/\binstall\b/.test(command)),
  );
  const same =
    usual && (usual.basis === 'task' ? all : steps).find(({ command }) => gistOf(command) === gistOf(usual.command));
  if (same && usual.basis === 'task') return { ...usual, basis: 'ci', path: same.path };
  const exact = all.find(({ command }) => command === usual?.command);
  if (exact) return run(exact);
  if (job === 'install') {
    const first = runs.find((one) => one.some((step) => steps.includes(step))) ?? [];
    return joined(first.filter((step) => steps.includes(step)).map(run)) ?? usual;
  }
  // A pipeline's build is often for another machine, and one of several checks is only a part of the project's own task.
  const areSeveral = uniqueBy(steps, ({ command }) => gistOf(command)).length > 1;
  const isPart = job === 'build' ? usual || areSeveral : job !== 'test' && usual?.basis === 'task' && areSeveral;
  const step = (job !== 'build' && same) || (!isPart && steps[0]);
  if (step) return run(step);
  const featured = all.find(({ command }) => cargoFeaturesIn(command));
  if (!featured || !usual || !/^cargo (build|test|run|check|clippy)( --[\w-]+)*$/.test(usual.command)) return usual;
  return { command: usual.command + cargoFeaturesIn(featured.command), basis: 'convention', path: featured.path };
}

/** What a pipeline runs comes first, then the project's own task, then its ecosystem's default, then a tool's. */
export function commandFinder(
  { taskFiles, tools, tasks, manifests: everyManifest }: Findings,
  runs: readonly JudgedStep[][],
  isHidden: (path: string) => boolean,
): CommandFinder {
  const taskFilesIn = groupBy(taskFiles, ({ path }) => parentOf(path));
  const toolsIn = groupBy(tools, ({ folder }) => folder);
  const pipedFolders = new Set(runs.flat().map(({ folder }) => folder));
  const tasksIn = tasksByFolder({ tasks });
  const hasTestedParts = everyManifest.some(
    ({ path, zone, tasks, commands }) => zone === 'shipped' && parentOf(path) !== '' && (tasks.test || commands.test),
  );
  /** The root's tasks often call those of its packages, and a browser suite does not stand for their tests. */
  function misleadsAtRoot(job: Job, command: string): boolean {
    if (job === 'lint') return judge(command, tasksIn).rewrites;
    return job === 'test' && hasTestedParts && judge(command, tasksIn).isBrowserSuite;
  }
  return (folder, ecosystems) => {
    const isFit = (job: Job, { command }: Choice): boolean =>
      !namesHidden(command, folder, isHidden) && (folder !== '' || !misleadsAtRoot(job, command));
    const firstOf = (sources: ByJob<Choice>[]): ByJob<Choice> =>
      byJob((job) => sources.map((one) => one[job]).find((one) => one && isFit(job, one)));
    const piped = (usual: ByJob<Choice>, fits: (step: JudgedStep) => boolean): ByJob<Choice> => {
      if (!pipedFolders.has(folder)) return usual;
      const own = runs.map((run) =>
        run.filter(
          (step) =>
            step.folder === folder && !isInContainer(step.command) && !isAimedElsewhere(step.command) && fits(step),
        ),
      );
      return byJob((job) => asPipelinesHaveIt(job, usual[job], own));
    };
    const tasksOf = (manifests: Manifest[]): ByJob<Choice>[] =>
      manifests.map(({ tasks, path }) => choices(tasks, 'task', path));
    const usual = ecosystems.map((manifests) =>
      firstOf([
        ...tasksOf(manifests),
        ...manifests.map(({ commands, path }) => choices(commands, 'convention', path)),
        ...toolChoices(toolsIn.get(folder) ?? [], manifests),
      ]),
    );
    const each = usual.map((one, place) =>
      piped(one, ({ ecosystem }) => ecosystem === ecosystems[place]?.[0]?.ecosystem),
    );
    const own = firstOf([
      ...tasksOf(ecosystems[0] ?? []),
      ...(taskFilesIn.get(folder) ?? []).map(({ commands, path }) => choices(commands, 'task', path)),
    ]);
    const main = piped(firstOf([own, ...usual.slice(0, 1)]), ({ ecosystem, isTask }) =>
      ecosystem ? ecosystem === ecosystems[0]?.[0]?.ecosystem : isTask,
    );
    // A task runner's install is for the whole folder.
    const isWhole = own.install && main.install?.command === own.install.command;
    const install = isWhole ? main.install : joined(present([main, ...each.slice(1)].map((one) => one.install)));
    // Another ecosystem's way to run, such as a watcher of assets, does not run the component.
    const all = firstOf([{ install }, main, ...each.slice(1).map(({ run: _, ...others }) => others)]);
    return {
      all: commandsOf(all),
      sources: byJob((job) => all[job] && { basis: all[job].basis, path: all[job].path }),
      each: each.map(commandsOf),
    };
  };
}

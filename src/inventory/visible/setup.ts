// The steps from a fresh checkout to passing tests.
import { ecosystemOfCommand, gistOf, NEEDS_INSTALL } from '../../knowledge/pipelines/step-kinds.ts';
import { judge } from '../../knowledge/tasks/judge.ts';
import type { TasksIn } from '../../knowledge/tasks/task.ts';
import { uniqueBy } from '../../text/lists.ts';
import { isWithin } from '../../text/paths.ts';
import { shellWord } from '../../text/printable.ts';
import type { CommandSource, Component } from './components.ts';
import type { JudgedStep } from './pipeline-runs.ts';

export interface SetupStep extends CommandSource {
  /** As it is typed in the target's root. */
  command: string;
}

type Step = SetupStep & Pick<JudgedStep, 'folder' | 'does' | 'ecosystem'>;

const MOST_PARTS = 8;
const RUNS_WHAT_WAS_BUILT = /^(ctest|meson test|make)\b/;
const CONFIGURES = /configure|cmake|meson/;

const folderOf = ({ path }: Component): string => (path === './' ? '' : path);

const hasTests = (folder: string, components: readonly Component[]): boolean =>
  components.some((one) => one.tests.length > 0 && isWithin(folderOf(one), folder));

function declared(component: Component, job: 'install' | 'build' | 'test'): Step[] {
  const [command, source] = [component.commands[job], component.commandSources[job]];
  if (!command || !source) return [];
  return [{ command, ...source, folder: folderOf(component), does: job, ecosystem: ecosystemOfCommand(command) }];
}

/** The plainest job for each folder and ecosystem that is tested, up to its last test. */
function fromPipelines(runs: readonly JudgedStep[][], components: readonly Component[]): Step[] {
  const chosen: Step[][] = [];
  const tested: JudgedStep[] = [];
  const isAlike = (a: Step | JudgedStep, b: JudgedStep): boolean =>
    !a.ecosystem || !b.ecosystem || a.ecosystem === b.ecosystem;
  for (const run of runs) {
    const isNew = (step: JudgedStep): boolean =>
      !tested.some((test) => test.folder === step.folder && isAlike(test, step));
    const tests = uniqueBy(
      run.filter((step) => step.does === 'test' && isNew(step) && (step.isOnly || hasTests(step.folder, components))),
      ({ folder, command }) => `${folder} ${gistOf(command)}`,
    );
    const last = tests.at(-1);
    if (!last || chosen.length === MOST_PARTS) continue;
    tested.push(...tests);
    const steps = run
      .slice(0, run.indexOf(last) + 1)
      .filter((step) => /^(install|prepare|build)$/.test(step.does) || tests.includes(step))
      .map((step): Step => ({ ...step, basis: 'ci' }));
    // The pipeline may get its packages from an image, a cache or an action that we do not know.
    const lacking = tests.filter(
      (test) =>
        NEEDS_INSTALL.has(test.ecosystem) && !steps.some((step) => step.does === 'install' && isAlike(step, test)),
    );
    const installs = lacking.flatMap(({ folder }) =>
      components
        .filter((one) => isWithin(folder, one.path))
        .slice(-1)
        .flatMap((one) => declared(one, 'install')),
    );
    chosen.push([...installs, ...steps]);
  }
  return chosen.flat();
}

/** A component stands for those beneath it whose commands are of the same ecosystem. */
function outermost(all: Component[]): Component[] {
  const ecosystems = new Map(
    all.map((one) => [one, ecosystemOfCommand(one.commands.test ?? one.commands.build ?? one.commands.install ?? '')]),
  );
  const holds = (outer: Component, inner: Component): boolean =>
    isWithin(folderOf(inner), outer.path) &&
    (ecosystems.get(outer) ? ecosystems.get(outer) === ecosystems.get(inner) : outer.language === inner.language);
  return all.filter((one) => !all.some((outer) => outer !== one && holds(outer, one))).slice(0, MOST_PARTS);
}

/** The tested components that no pipeline's test reaches. */
function fromTasks(components: readonly Component[], piped: Step[], tasksIn: TasksIn): Step[] {
  const folders = new Set(components.map(folderOf));
  const isReached = (part: Component): boolean =>
    piped.some(({ does, folder, ecosystem, command }) => {
      const own = ecosystemOfCommand(part.commands.test ?? '');
      const isHere = isWithin(folderOf(part), folder) || (isWithin(folder, part.path) && !folders.has(folder));
      return does === 'test' && (isHere || command === part.commands.test) && (!own || !ecosystem || own === ecosystem);
    });
  const tested = components.filter((one) => one.commands.test && hasTests(folderOf(one), components));
  const plain = tested.filter((one) => !judge(one.commands.test ?? '', tasksIn, folderOf(one)).isBrowserSuite);
  return outermost(plain.length + piped.length > 0 ? plain : tested)
    .filter((part) => !isReached(part))
    .flatMap((part) => {
      const isBuiltFirst =
        RUNS_WHAT_WAS_BUILT.test(part.commands.test ?? '') && CONFIGURES.test(part.commands.build ?? '');
      return [
        ...declared(part, 'install'),
        ...(isBuiltFirst ? declared(part, 'build') : []),
        ...declared(part, 'test'),
      ];
    });
}

/** Where nothing is tested, the way ends at a build. Python's only packs an archive. */
function toBuild(components: readonly Component[]): Step[] {
  return outermost(components.filter(({ commands }) => commands.install || commands.build)).flatMap((part) => [
    ...declared(part, 'install'),
    ...declared(part, 'build').filter(({ ecosystem }) => ecosystem !== 'python'),
  ]);
}

/** A root that is built but not tested, such as the pages of a server beneath it, still needs its packages. */
function rootInstall(components: readonly Component[], steps: Step[]): Step[] {
  const root = components.find(({ path, commands }) => path === './' && commands.build);
  if (!root || steps.some(({ folder }) => folder === '')) return [];
  return declared(root, 'install').filter(
    ({ ecosystem }) => NEEDS_INSTALL.has(ecosystem) && !steps.some((step) => step.ecosystem === ecosystem),
  );
}

export function setupOf(
  runs: readonly JudgedStep[][],
  components: readonly Component[],
  tasksIn: TasksIn,
): SetupStep[] {
  const piped = fromPipelines(runs, components);
  const toTests = [...piped, ...fromTasks(components, piped, tasksIn)];
  const way = toTests.length > 0 ? [...rootInstall(components, toTests), ...toTests] : toBuild(components);
  const steps = way.map(({ command, folder, basis, path }) => ({
    command: folder === '' ? command : `(cd ${shellWord(folder.replace(/^-/, './-').slice(0, -1))} && ${command})`,
    basis,
    path,
  }));
  return uniqueBy(steps, ({ command }) => command);
}

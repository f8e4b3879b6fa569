// The steps from a fresh checkout to passing tests.
import { ecosystemOfCommand, gistOf, NEEDS_INSTALL } from '../../knowledge/pipelines/step-kinds.ts';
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

const folderOf = ({ path }: Component): string => (path === './' ? '' : path);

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
      run.filter((step) => step.does === 'test' && isNew(step)),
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

/** A component's tests cover those beneath it that are in its language. Where nothing is tested, the way ends at a build. */
function fromComponents(components: readonly Component[]): Step[] {
  const holds = (outer: Component, inner: Component): boolean =>
    isWithin(folderOf(inner), outer.path) && outer.language === inner.language;
  const outermost = (all: Component[]): Component[] =>
    all.filter((one) => !all.some((outer) => outer !== one && holds(outer, one)));
  const tested = components.filter(
    (one) =>
      one.commands.test && components.some((inner) => isWithin(folderOf(inner), one.path) && inner.tests.length > 0),
  );
  const parts = outermost(
    tested.length > 0 ? tested : components.filter(({ commands }) => commands.install || commands.build),
  );
  return parts.slice(0, MOST_PARTS).flatMap((part) => {
    // These run what a build made, and make nothing themselves.
    const needsBuild =
      tested.length === 0 ||
      (/^(ctest|meson test|make\b)/.test(part.commands.test ?? '') &&
        /configure|cmake|meson/.test(part.commands.build ?? ''));
    return [
      ...declared(part, 'install'),
      ...(needsBuild ? declared(part, 'build') : []),
      ...(tested.length > 0 ? declared(part, 'test') : []),
    ];
  });
}

export function setupOf(runs: readonly JudgedStep[][], components: readonly Component[]): SetupStep[] {
  const piped = fromPipelines(runs, components);
  const steps = (piped.length > 0 ? piped : fromComponents(components)).map(({ command, folder, basis, path }) => ({
    command: folder === '' ? command : `(cd ${shellWord(folder.replace(/^-/, './-').slice(0, -1))} && ${command})`,
    basis,
    path,
  }));
  return uniqueBy(steps, ({ command }) => command);
}

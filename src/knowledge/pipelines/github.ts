// GitHub Actions, whose format Forgejo and Gitea share.
import { posix } from 'node:path';
import { present } from '../../text/lists.ts';
import { at, entriesAt, isRecord, keysAt, listAt, textAt, textsAt } from '../../text/loose-data.ts';
import { type Contexts, filledIn, mayRun } from './github-expressions.ts';
import {
  DEEPEST_CALL,
  MOST_STEPS,
  OTHER_SYSTEM,
  type PipelineJob,
  type PipelineSource,
  type PipelineStep,
} from './pipeline.ts';
import { folderAfter, stepsOfScript, type Variables, variablesOf } from './shell.ts';

type Inputs = (name: string) => string | undefined;

/** The command that an action stands for, by its inputs. */
const ACTIONS: Record<string, (input: Inputs) => string | false | undefined> = {
  'actions/checkout': (input) =>
    /^(true|recursive)$/.test(input('submodules') ?? '') && 'git submodule update --init --recursive',
  'ruby/setup-ruby': (input) => input('bundler-cache') === 'true' && 'bundle install',
  'ramsey/composer-install': () => 'composer install',
  'php-actions/composer': (input) => `composer ${input('command') ?? 'install'}`,
  'pnpm/action-setup': (input) => (input('run_install') ?? 'false') !== 'false' && 'pnpm install',
  'borales/actions-yarn': (input) => `yarn ${input('cmd') ?? 'install'}`,
  'actions-rs/cargo': (input) => `cargo ${input('command')} ${input('args') ?? ''}`,
  'gradle/gradle-build-action': (input) => input('arguments') && `./gradlew ${input('arguments')}`,
  'nick-fields/retry': (input) => input('command'),
  'nick-invision/retry': (input) => input('command'),
  'coactions/setup-xvfb': (input) => input('run'),
};

const MOST_ENTRIES = 8;

/** The first entry of a matrix that runs on Linux, and one more for each folder or task that the matrix lists. */
function matrixEntries(job: unknown): (Record<string, unknown> | undefined)[] {
  const matrix = at(job, 'strategy', 'matrix');
  if (!isRecord(matrix)) return [undefined];
  const usual = (values: unknown[]): unknown =>
    values.find((one) => !OTHER_SYSTEM.test(JSON.stringify(one))) ?? values[0];
  const axes = entriesAt(matrix).filter(([name]) => name !== 'include' && name !== 'exclude');
  const first = Object.fromEntries(axes.map(([name, values]) => [name, usual(listAt(values))]));
  const included = listAt(matrix, 'include').filter(isRecord);
  const fitting = included.filter((entry) => axes.every(([name]) => !(name in entry) || entry[name] === first[name]));
  const base = Object.assign({}, ...(axes.length > 0 ? fitting : [usual(included)]), first);
  const placing = JSON.stringify(job).match(/(working-directory":"|\bcd )[^"]{0,80}?matrix\.([\w-]+)/)?.[2];
  if (!placing) return [base];
  const others = axes.length > 0 ? listAt(matrix, placing).map((value) => ({ ...base, [placing]: value })) : included;
  return others.length > 0 ? others.slice(0, MOST_ENTRIES) : [base];
}

function inputsFor(declared: unknown, caller: unknown, contexts: Contexts): Record<string, unknown> {
  const defaults = entriesAt(declared).map(([name, input]) => [name, at(input, 'default')]);
  const given = entriesAt(caller, 'with').map(([name, value]) => [
    name,
    typeof value === 'string' ? filledIn(value, contexts) : value,
  ]);
  return Object.fromEntries([...defaults, ...given]);
}

function withEnvironment(owner: unknown, contexts: Contexts): Contexts & { env: Variables } {
  const own = variablesOf(at(owner, 'env'), (text) => filledIn(text, contexts));
  return { ...contexts, env: { ...(contexts.env as Variables | undefined), ...own } };
}

export function readGithubWorkflow({ path, document, open }: PipelineSource): PipelineJob[] {
  let stepsLeft = MOST_STEPS * 20;

  function stepsOf(
    steps: unknown[],
    path: string,
    outer: Contexts,
    usualFolder: string,
    depth: number,
  ): PipelineStep[] {
    return steps.flatMap((step) => {
      const contexts = withEnvironment(step, outer);
      if (stepsLeft-- <= 0 || !mayRun(step, contexts)) return [];
      const uses = textAt(step, 'uses');
      if (uses?.startsWith('./')) {
        const files = depth < DEEPEST_CALL ? ['action.yml', 'action.yaml'].map((name) => posix.join(uses, name)) : [];
        const file = files.find(open);
        if (!file) return [];
        const inputs = inputsFor(at(open(file), 'inputs'), step, contexts);
        return stepsOf(listAt(open(file), 'runs', 'steps'), file, { ...contexts, inputs }, '.', depth + 1);
      }
      const input: Inputs = (name) => at(step, 'with', name)?.toString();
      const action = uses?.split('@')[0]?.toLowerCase() ?? '';
      const script = Object.hasOwn(ACTIONS, action) ? ACTIONS[action]?.(input) : textAt(step, 'run');
      if (!script || /^(python|node|ruby|perl)/.test(textAt(step, 'shell') ?? '')) return [];
      const place = uses ? (input('working-directory') ?? '.') : (textAt(step, 'working-directory') ?? usualFolder);
      const folder = folderAfter('', withinCheckout(filledIn(place, contexts), outer.checkout));
      return stepsOfScript(filledIn(script, contexts), path, { folder, variables: contexts.env });
    });
  }

  function jobsOf(workflow: unknown, path: string, inputs: unknown, depth: number): PipelineJob[] {
    const ownSteps = (job: unknown, contexts: Contexts): PipelineStep[] => {
      const [place = '.'] = present([job, workflow].map((one) => textAt(one, 'defaults', 'run', 'working-directory')));
      const own = listAt(job, 'steps').find(
        (step) => textAt(step, 'uses')?.startsWith('actions/checkout') && !at(step, 'with', 'repository'),
      );
      const checkout = textAt(own, 'with', 'path');
      const steps = stepsOf(listAt(job, 'steps'), path, { ...withEnvironment(job, contexts), checkout }, place, 0);
      // Commands that reach into a checkout from outside it would be wrong when typed in it.
      return checkout ? steps.filter(({ command }) => !command.includes(checkout)) : steps;
    };
    return entriesAt(workflow, 'jobs').flatMap(([name, job]) =>
      matrixEntries(job).flatMap((matrix) => {
        const machine = filledIn(textsAt(job, 'runs-on').join(' '), { matrix, inputs });
        const os = /windows/i.test(machine) ? 'Windows' : /macos/i.test(machine) ? 'macOS' : 'Linux';
        const contexts = withEnvironment(workflow, { matrix, inputs, runner: { os } });
        if (stepsLeft-- <= 0 || !mayRun(job, contexts)) return [];
        const called = textAt(job, 'uses')?.match(/^\.\/(.+)/)?.[1];
        if (called) {
          const given = inputsFor(at(open(called), 'on', 'workflow_call', 'inputs'), job, contexts);
          return depth < DEEPEST_CALL ? jobsOf(open(called), called, given, depth + 1) : [];
        }
        // What it downloads was made by the jobs that it waits for.
        const takesOver = listAt(job, 'steps').some((step) => textAt(step, 'uses')?.includes('/download-artifact'));
        const earlier = (takesOver ? textsAt(job, 'needs') : []).map((need) => at(workflow, 'jobs', need));
        const steps = [
          ...earlier.flatMap((one) => ownSteps(one, { ...contexts, matrix: matrixEntries(one)[0] })),
          ...ownSteps(job, contexts),
        ];
        return [{ path, name, steps, isOccasional: os !== 'Linux' }];
      }),
    );
  }

  const events = [...textsAt(document, 'on'), ...keysAt(document, 'on')];
  const isForTags = at(document, 'on', 'push', 'tags') && !at(document, 'on', 'push', 'branches');
  const isOnChange = events.some(
    (event) => /^(pull_request|merge_group)/.test(event) || (event === 'push' && !isForTags),
  );
  // A reusable workflow is read where it is called.
  if (!isOnChange && (isForTags || events.some((event) => /^(release|workflow_call)$/.test(event)))) return [];
  return jobsOf(document, path, undefined, 0).map((job) => ({ ...job, isOccasional: job.isOccasional || !isOnChange }));
}

/** A workflow may check the repository out into a folder, from which its other paths then start. */
function withinCheckout(place: string, checkout: unknown): string {
  return typeof checkout === 'string' ? posix.relative(posix.join('/', checkout), posix.join('/', place)) : place;
}

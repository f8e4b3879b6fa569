// The pipelines whose jobs are little more than lists of scripts.
import { at, entriesAt, isRecord, listAt, textAt, textsAt } from '../../text/loose-data.ts';
import {
  DEEPEST_CALL,
  MOST_STEPS,
  OTHER_SYSTEM,
  type PipelineJob,
  type PipelineSource,
  type PipelineStep,
} from './pipeline.ts';
import { CHECKOUT, folderAfter, stepsOfScript, UNKNOWN, variablesOf } from './shell.ts';

const jobOf = (path: string, name: string, steps: PipelineStep[], machine: unknown = ''): PipelineJob => ({
  path,
  name,
  steps,
  isOccasional: OTHER_SYSTEM.test(JSON.stringify(machine)),
});

function inOneShell(path: string, lines: string[], environment?: unknown, place = '.'): PipelineStep[] {
  const script = lines.join('\n').replace(/\$\{\{.{0,200}?\}\}|<<.{0,200}?>>/g, UNKNOWN);
  return stepsOfScript(script, path, { folder: folderAfter('', place), variables: variablesOf(environment) });
}

/** Every mapping that has one of the keys, with the key that it lies under. */
function holders(value: unknown, keys: string[], name = ''): [string, unknown][] {
  if (Array.isArray(value)) return value.flatMap((item) => holders(item, keys, name));
  if (isRecord(value) && keys.some((key) => key in value)) return [[name, value]];
  return entriesAt(value).flatMap(([key, inner]) => holders(inner, keys, key));
}

const ORB_COMMANDS: Record<string, string> = {
  'ruby/install-deps': 'bundle install',
  'ruby/rspec-test': 'bundle exec rspec',
};

export function readCircleConfig({ path, document }: PipelineSource): PipelineJob[] {
  let stepsLeft = MOST_STEPS * 20;
  const stepsOf = (owner: unknown, job: unknown, depth: number): PipelineStep[] =>
    listAt(owner, 'steps').flatMap((step) => {
      const name = textAt(step) ?? entriesAt(step)[0]?.[0] ?? '';
      const reused = at(document, 'commands', name);
      if (stepsLeft-- <= 0) return [];
      if (reused) return depth < DEEPEST_CALL ? stepsOf(reused, job, depth + 1) : [];
      const script = textAt(step, 'run') ?? textAt(step, 'run', 'command') ?? textAt(ORB_COMMANDS, name);
      const environment = Object.assign(
        {},
        ...[job, at(step, 'run')].map((one) => variablesOf(at(one, 'environment'))),
      );
      // The first folder under the home is the checkout.
      const place = (textAt(step, 'run', 'working_directory') ?? '.').replace(/^~\/[^/]+/, CHECKOUT);
      const home = at(job, 'steps') && listAt(job, 'steps').some((one) => at(one, 'checkout', 'path'));
      const base = home ? textAt(job, 'working_directory')?.replace(/^~\/[^/]+/, CHECKOUT) : undefined;
      return script ? inOneShell(path, [script], environment, place === '.' ? base : place) : [];
    });
  return entriesAt(document, 'jobs').map(([name, job]) =>
    jobOf(path, name, stepsOf(job, job, 0), at(job, 'macos') ? 'macos' : at(job, 'executor')),
  );
}

export function readAzurePipeline({ path, document }: PipelineSource): PipelineJob[] {
  return holders(document, ['steps']).map(([, job]) => {
    const steps = listAt(job, 'steps').flatMap((step) => {
      const script = textAt(step, 'script') ?? textAt(step, 'bash') ?? textAt(step, 'inputs', 'script') ?? '';
      const inShell = (text: string): string =>
        text
          .replace(/\$\((Build\.SourcesDirectory|System\.DefaultWorkingDirectory)\)/g, CHECKOUT)
          .replace(/\$\((\w+)\)/g, '$${$1}');
      const variables = { ...variablesOf(at(document, 'variables')), ...variablesOf(at(job, 'variables')) };
      return inOneShell(path, [inShell(script)], variables, inShell(textAt(step, 'workingDirectory') ?? '.'));
    });
    return jobOf(path, textAt(job, 'job') ?? '', steps, at(job, 'pool') ?? at(document, 'pool'));
  });
}

export function readTravisConfig({ path, document }: PipelineSource): PipelineJob[] {
  const jobs = [document, ...listAt(document, 'jobs', 'include'), ...listAt(document, 'matrix', 'include')];
  return jobs.slice(0, MOST_STEPS).map((job) => {
    const phases = ['before_install', 'install', 'before_script', 'script'];
    const lines = phases.flatMap((phase) => textsAt(at(job, phase) ?? at(document, phase)));
    return jobOf(
      path,
      textAt(job, 'name') ?? '',
      inOneShell(path, lines, at(document, 'env', 'global')),
      at(job, 'os'),
    );
  });
}

/** Each mapping with one of the keys is a job, and runs the scripts under them in that order. */
export function jobsUnder(...keys: string[]): (source: PipelineSource) => PipelineJob[] {
  return ({ path, document }) =>
    holders(document, keys).map(([key, job]) => {
      const lines = keys.flatMap((one) => textsAt(job, one));
      const name = textAt(job, 'name') ?? textAt(job, 'label') ?? key;
      return jobOf(path, name, inOneShell(path, lines, at(job, 'environment') ?? at(job, 'env')));
    });
}

/** It runs on Windows unless it names another image. */
export function readAppveyorConfig(source: PipelineSource): PipelineJob[] {
  const isOccasional = !textsAt(source.document, 'image').some((image) => /ubuntu/i.test(image));
  const read = jobsUnder('install', 'before_build', 'build_script', 'before_test', 'test_script');
  return read(source).map((job) => ({ ...job, isOccasional }));
}

/** Where the steps share one checkout, the whole file is one job. */
export function stepsUnder(...keys: string[]): (source: PipelineSource) => PipelineJob[] {
  return (source) => [
    jobOf(
      source.path,
      '',
      jobsUnder(...keys)(source).flatMap(({ steps }) => steps),
    ),
  ];
}

import { at, entriesAt, isRecord, listAt, textAt, textsAt } from '../../text/loose-data.ts';
import {
  DEEPEST_CALL,
  MOST_STEPS,
  OTHER_SYSTEM,
  type PipelineJob,
  type PipelineSource,
  type PipelineStep,
} from './pipeline.ts';
import { stepsOfScript, variablesOf } from './shell.ts';

const USUAL_STAGES = ['.pre', 'build', 'test', 'deploy', '.post'];

export function readGitlabPipeline({ path, document, open }: PipelineSource): PipelineJob[] {
  const entries = new Map<string, { path: string; body: unknown }>();
  const variables = {};
  const seen = new Set<string>();
  function include(path: string, document: unknown): void {
    if (seen.has(path)) return;
    seen.add(path);
    for (const item of listAt(document, 'include')) {
      const local = (textAt(item) ?? textAt(item, 'local'))?.replace(/^\.?\//, '');
      if (local) include(local, open(local));
    }
    for (const [name, body] of entriesAt(document)) entries.set(name, { path, body });
    Object.assign(variables, variablesOf(at(document, 'variables')));
  }
  include(path, document);
  const named = (name: string): unknown => entries.get(name)?.body;

  /** The job and what it extends, the one that wins first. */
  const lineage = (job: unknown, depth = 0): unknown[] => [
    job,
    ...(depth > DEEPEST_CALL ? [] : textsAt(job, 'extends').slice(-5).reverse()).flatMap((name) =>
      lineage(named(name), depth + 1),
    ),
  ];
  const setting = (job: unknown, key: string): unknown =>
    [...lineage(job).map((one) => at(one, key)), at(named('default'), key), named(key)].find(
      (one) => one !== undefined,
    );

  function linesOf(script: unknown, depth = 0): string[] {
    if (!Array.isArray(script)) return textsAt(script);
    const [first, ...keys] = textsAt(script);
    // `!reference [.setup, script]` is parsed as a plain list.
    const referred = first && keys.length > 0 ? at(named(first), ...keys) : undefined;
    if (depth > DEEPEST_CALL) return [];
    return listAt(referred ?? script)
      .slice(0, MOST_STEPS)
      .flatMap((line) => linesOf(line, depth + 1))
      .slice(0, MOST_STEPS);
  }

  function stepsOf({ path, body }: { path: string; body: unknown }): PipelineStep[] {
    const matrix = entriesAt(setting(body, 'parallel'), 'matrix', 0).map(([name, values]) => [name, listAt(values)[0]]);
    const own = lineage(body)
      .reverse()
      .map((one) => variablesOf(at(one, 'variables')));
    const script = ['before_script', 'script'].flatMap((key) => linesOf(setting(body, key))).join('\n');
    const all = Object.assign({}, variables, ...own, variablesOf(Object.fromEntries(matrix)));
    return stepsOfScript(script, path, { folder: '', variables: all });
  }

  const stages = named('stages') ? ['.pre', ...textsAt(named('stages'))] : USUAL_STAGES;
  const stageOf = (job: unknown): number => stages.indexOf(textAt(setting(job, 'stage')) ?? 'test');
  const jobs = [...entries]
    .filter(([name, { body }]) => !name.startsWith('.') && isRecord(body) && setting(body, 'script'))
    .filter(([, { body }]) => !setting(body, 'environment') && textsAt(setting(body, 'only')).join() !== 'tags')
    .slice(0, MOST_STEPS)
    .map(([name, entry]) => ({ name, ...entry, steps: stepsOf(entry), stage: stageOf(entry.body) }));
  const makers = jobs.filter(({ body }) => at(setting(body, 'artifacts'), 'paths')).sort((a, b) => a.stage - b.stage);
  return jobs.map(({ name, path, body, steps, stage }) => {
    // A job starts with the files that earlier ones kept.
    const needs = setting(body, 'dependencies') ?? setting(body, 'needs');
    const wanted = listAt(needs).map((need) => textAt(need) ?? textAt(need, 'job'));
    const earlier = makers.filter((maker) => (needs ? wanted.includes(maker.name) : maker.stage < stage));
    return {
      path,
      name,
      steps: [...earlier.flatMap((maker) => maker.steps), ...steps],
      isOccasional: setting(body, 'when') === 'manual' || OTHER_SYSTEM.test(textsAt(setting(body, 'tags')).join(' ')),
    };
  });
}

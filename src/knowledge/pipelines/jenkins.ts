import type { Call } from '../build-code/call.ts';
import { scanCalls } from '../build-code/scan.ts';
import type { PipelineJob } from './pipeline.ts';
import { folderAfter, stepsOfScript, UNKNOWN } from './shell.ts';

function folderOf(call: Call): string | undefined {
  const outer = call.enclosing('dir');
  return outer ? folderAfter(folderOf(outer), outer.value ?? UNKNOWN) : '';
}

/** Its stages share one checkout, so the file is one job. */
export function readJenkinsfile(path: string, text: string): PipelineJob[] {
  const steps = scanCalls(text, 'gradle')
    .all('sh')
    .filter((call) => !call.enclosing('post'))
    .flatMap((call) =>
      stepsOfScript(call.setting('script') ?? call.strings[0] ?? '', path, { folder: folderOf(call), variables: {} }),
    );
  return [{ path, name: '', steps, isOccasional: false }];
}

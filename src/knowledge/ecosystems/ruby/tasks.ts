import type { Call } from '../../build-code/call.ts';
import { scanCalls } from '../../build-code/scan.ts';
import type { Task } from '../../tasks/task.ts';

/** The classes that declare a task, with the name that they give it and what it then runs. */
const MAKERS: readonly [path: RegExp, name: string, step: string][] = [
  [/RSpec::Core::RakeTask/, 'spec', 'rspec'],
  [/RuboCop::RakeTask/, 'rubocop', 'rubocop'],
  [/TestTask/, 'test', 'rake test'],
];

function fullName(call: Call, name: string): string {
  const space = call.enclosing('namespace');
  return space ? fullName(space, `${space.value ?? '#{}'}:${name}`) : name;
}

export function readRakefile(text: string): Task[] {
  return scanCalls(text, 'ruby')
    .all(/^(multi)?task$|Task\.(new|create)$/)
    .flatMap((call) => {
      const [first] = call.args;
      const [, usual, step] = MAKERS.find(([path]) => path.test(call.path)) ?? [];
      const given = first?.text ?? (first?.operator ? first.path : usual);
      if (!given) return [];
      const name = fullName(call, given);
      // A name that is computed cannot be told.
      if (name.includes('#{')) return [];
      const steps = step ? [step] : call.all('sh system').map(({ strings }) => strings.join(' '));
      return {
        runner: 'rake',
        name,
        command: `bundle exec rake ${name}`,
        body: steps.length > 0 || call.body.length === 0 ? steps : undefined,
        needs: !step && first?.operator ? first.strings : [],
        isDefault: name === 'default',
      };
    });
}

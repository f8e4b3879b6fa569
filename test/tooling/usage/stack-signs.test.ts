import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stackOf } from '../../../src/tooling/usage/stack-signs.ts';

function namesIn(pipeline: string) {
  const findings = { manifests: [], composeFiles: [], config: [{ path: 'ci.yml', category: 'ci' }] };
  const guard = { hides: () => false, head: () => Buffer.from(pipeline) };
  return stackOf(guard, { findings, root: { files: [] }, location: '' }).map(({ name }) => name);
}

test('a pipeline names its actions and cloud commands, but not those in comments', () => {
  const name = fc.stringMatching(/^[a-z][a-z\d-]{0,12}$/);
  const lead = fc.constantFrom('', '  - ', '\t');
  const check = (owner, action, indent, ending) => {
    const lines = [`${indent}uses: ${owner}/${action}@v1`, `${indent}run: helm upgrade`, 'run: ./my-aws sync'];
    expect(namesIn(lines.join(ending))).toEqual([owner, `${owner}/${action}`, 'helm']);
    expect(namesIn(lines.map((line) => `# ${line}`).join(ending))).toEqual([]);
  };
  fc.assert(fc.property(name, name, lead, fc.constantFrom('\n', '\r\n'), check), { seed: 7, numRuns: 200 });
});

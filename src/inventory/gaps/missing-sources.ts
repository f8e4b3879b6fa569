import type { SourceType } from '../../decisions/decisions.ts';
import { capitalised } from '../../text/wording.ts';
import type { Facts, Gap } from './gap.ts';

interface Absence extends Pick<Gap, 'title' | 'why' | 'closedBy' | 'row' | 'advice'> {
  lookedFor: string;
}

const ABSENCES: Partial<Record<SourceType, Absence>> = {
  source: {
    title: 'No source code',
    why: 'Agents can learn only from what surrounds the product, not from the product itself.',
    lookedFor: 'code outside dependencies, tests and generated files',
    closedBy: 'source',
  },
  tests: {
    title: 'No tests',
    why: 'Tests show intended behaviour. Without them, agents have to infer it from the code.',
    lookedFor: 'test files and their frameworks',
    closedBy: 'tests',
  },
  docs: {
    title: 'No documentation',
    why: 'Nothing says what the product is for, or how it is meant to be used.',
    lookedFor: 'READMEs, guides, documentation folders, man pages and a declared site',
    closedBy: 'docs',
    row: 'docs',
  },
  contracts: {
    title: 'No machine-readable contracts',
    why: 'The interface has to be pieced together from the code.',
    lookedFor: 'OpenAPI, GraphQL, Protobuf, JSON Schema, AsyncAPI, WSDL and type declarations',
    closedBy: 'contracts',
  },
  runtime: {
    title: 'Nothing to run',
    why: 'Agents cannot watch it behave. That is usual for a library.',
    lookedFor: 'a running server, a declared run command and a Compose file',
    closedBy: 'instance',
  },
  binary: {
    title: 'No binaries',
    why: 'There is no built product to set beside the source. That is usual for a checkout.',
    lookedFor: 'native, JVM, .NET, Python, WebAssembly and Electron files',
    closedBy: 'source',
  },
};

export function missingSources({ availability, findings, survey }: Facts): Gap[] {
  // After a scan that was cut short these are unknown, not absent.
  if (survey.phases.filesystem !== 'done') return [];
  const gaps = Object.entries(ABSENCES).flatMap(([type, { lookedFor, ...absence }]): Gap[] => {
    const { status, why } = availability[type as SourceType];
    if (status !== 'unavailable') return [];
    return [
      {
        id: `no-${type}`,
        kind: 'missing-source',
        ...absence,
        evidence: [`Looked for ${lookedFor}.`, `${capitalised(why)}.`],
      },
    ];
  });
  if (availability.docs.status === 'available' && !findings.docs.some(({ type }) => type === 'changelog')) {
    gaps.push({
      id: 'no-changelog',
      kind: 'missing-source',
      title: 'No changelog',
      why: 'What changed between releases has to be read from the commits.',
      evidence: ['No CHANGELOG, CHANGES, HISTORY, NEWS or release notes were found.'],
    });
  }
  return gaps;
}

// All that is particular to each source type.
import type { SourceType } from '../decisions/decisions.ts';
import type { PublicCategory } from '../survey/web/public-record.ts';
import { outermost } from '../text/paths.ts';
import { counted, shortList } from '../text/wording.ts';
import type { Gap } from './gaps/gap.ts';
import { codePathsIn } from './visible/code-paths.ts';
import type { VisibleSurvey } from './visible/visible.ts';

/** Why there is nothing of a type to work on. */
export interface WhyMissing {
  certainty: 'absent' | 'unknown' | 'not-checked';
  why: string;
}

interface SourceTypeRecord {
  label: string;
  /** What its files are counted as, or how else to say what there is. */
  amount: string | ((urls: string[], visible: VisibleSurvey) => string);
  lack(visible: VisibleSurvey): WhyMissing;
  /** The gap that its lack is. Null where a rule of its own judges that, or it is no gap. */
  gap: (Pick<Gap, 'title' | 'why' | 'closedBy' | 'row'> & { lookedFor: string }) | null;
  /** The kinds of public information that feed it. */
  categories: PublicCategory[];
  /** What is off-limits when the whole type is. */
  paths(visible: VisibleSurvey): string[];
}

const absent = (why: string): WhyMissing => ({ certainty: 'absent', why });
const unknown = (reason: string): WhyMissing => ({ certainty: 'unknown', why: `not known: ${reason}` });
const NOT_CHECKED: WhyMissing = { certainty: 'not-checked', why: 'not checked' };
const pathsOf = (found: readonly { path: string }[]): string[] => found.map(({ path }) => path);
const noPaths = (): string[] => [];

/** `instead` is what the files hold in its place. */
function lackInFiles({ phases, findings, offLimits }: VisibleSurvey, instead?: string | false): WhyMissing {
  if (phases.filesystem !== 'done') return unknown('the scan did not finish');
  if (findings.unknown.some(({ isNotCheckedOut }) => isNotCheckedOut)) return unknown('not everything is checked out');
  if (instead) return absent(instead);
  if (findings.unknown.some(({ path }) => path === '' || path.endsWith('/')))
    return absent('none in what could be read');
  return absent(offLimits.paths.some((path) => path.endsWith('/')) ? 'none outside what is off-limits' : 'none found');
}

function onTheWeb(label: string, categories: PublicCategory[]): SourceTypeRecord {
  const lack = ({ publicRecords }: VisibleSurvey): WhyMissing => {
    const statuses = publicRecords.filter(({ category }) => categories.includes(category)).map(({ status }) => status);
    if (statuses.includes('unknown')) return unknown('a look-up failed');
    if (statuses.includes('unconfirmed')) return unknown('the results may be about something else');
    return statuses.includes('absent') ? absent('none found') : NOT_CHECKED;
  };
  return { label, amount: 'file', lack, gap: null, categories, paths: noPaths };
}

export const SOURCE_TYPE_RECORDS: Record<SourceType, SourceTypeRecord> = {
  source: {
    label: 'Source code',
    amount: 'shipped file',
    lack: lackInFiles,
    gap: {
      title: 'No source code',
      why: 'Agents can learn only from what surrounds the product, not from the product itself.',
      lookedFor: 'code outside dependencies, tests and generated files',
      closedBy: 'source',
    },
    categories: [],
    paths: (visible) => codePathsIn('shipped', visible),
  },
  tests: {
    label: 'Test suites',
    amount: 'test file',
    lack: lackInFiles,
    gap: {
      title: 'No tests',
      why: 'Tests show intended behaviour. Without them, agents have to infer it from the code.',
      lookedFor: 'test files and their frameworks',
      closedBy: 'tests',
    },
    categories: [],
    paths: (visible) => codePathsIn('test', visible),
  },
  docs: {
    label: 'Documentation',
    amount: 'file',
    lack: lackInFiles,
    gap: {
      title: 'No documentation',
      why: 'Nothing says what the product is for, or how it is meant to be used.',
      lookedFor: 'READMEs, guides, documentation folders, man pages and a declared site',
      closedBy: 'docs',
      row: 'docs',
    },
    categories: ['docs'],
    paths: ({ findings }) => pathsOf(findings.docs),
  },
  contracts: {
    label: 'Contracts',
    amount: 'contract',
    lack: (visible) => lackInFiles(visible, visible.findings.contracts.length > 0 && 'only samples or fixtures'),
    gap: {
      title: 'No machine-readable contracts',
      why: 'The interface has to be pieced together from the code.',
      lookedFor: 'OpenAPI, GraphQL, Protobuf, JSON Schema, AsyncAPI, WSDL and type declarations',
      closedBy: 'contracts',
    },
    categories: [],
    paths: ({ findings }) => pathsOf(findings.contracts),
  },
  runtime: {
    label: 'Runtime',
    amount: (urls) => (urls.length > 0 ? `at ${shortList(urls, 2)}` : 'declares a way to run'),
    lack: (visible) =>
      visible.components.some(({ kind }) => kind === 'app')
        ? absent('a desktop or mobile app, which no runtime row can explore')
        : lackInFiles(
            visible,
            `${visible.phases.services === 'skipped' ? '' : 'not running, and '}declares no way to run`,
          ),
    gap: {
      title: 'Nothing to run',
      why: 'Agents cannot watch it behave. That is usual for a library.',
      lookedFor: 'a running server, a declared run command and a Compose file',
      closedBy: 'instance',
    },
    categories: [],
    paths: noPaths,
  },
  binary: {
    label: 'Binaries',
    amount: 'compiled file',
    lack: (visible) => lackInFiles(visible, visible.findings.binaries.length > 0 && 'only build tooling or fixtures'),
    gap: {
      title: 'No binaries',
      why: 'There is no built product to set beside the source. That is usual for a checkout.',
      lookedFor: 'native, JVM, .NET, Python, WebAssembly and Electron files',
      closedBy: 'source',
    },
    categories: [],
    paths: ({ findings }) => pathsOf(findings.binaries),
  },
  'git-history': {
    label: 'Git history',
    amount: (_, { history }) => counted(history.status === 'found' ? history.versionControl.commits : 0, 'commit'),
    lack: ({ history }) =>
      history.status === 'unknown'
        ? unknown(history.reason)
        : absent(history.status === 'absent' ? 'not a git repository' : 'no commits yet'),
    gap: null,
    categories: [],
    paths: noPaths,
  },
  visual: {
    label: 'Web UI',
    amount: (urls) => `at ${shortList(urls, 2)}`,
    lack: ({ phases }) => (phases.services === 'skipped' ? NOT_CHECKED : absent('no web UI is answering')),
    gap: null,
    categories: [],
    paths: noPaths,
  },
  community: onTheWeb('Community content', ['qa', 'issues', 'tutorials', 'blogs']),
  sdk: onTheWeb('SDK ecosystem', ['sdks', 'plugins', 'integrations']),
};

/** The files and folders that are off-limits because their whole source type is. */
export function pathsOfExcludedTypes(visible: VisibleSurvey): string[] {
  return outermost([...visible.excludedTypes].flatMap((type) => SOURCE_TYPE_RECORDS[type].paths(visible)));
}

import { type Folder, type IndexedFile, pathOf, type Suite } from '../../../file-index/tree.ts';
import { rowsOf } from '../../../knowledge/knowledge.ts';
import type { TestFramework, TestLanguage } from '../../../knowledge/schema.ts';
import { cached } from '../../../text/cached.ts';
import { groupBy } from '../../../text/lists.ts';
import type { DetectorFactory } from '../detector.ts';
import { TEST_HEAD_BYTES } from './test-evidence.ts';
import { UNIDENTIFIED } from './test-frameworks.ts';
import { TestRunners } from './test-runners.ts';

// Inline tests come last in their file.
const INLINE_BYTES = 2 ** 20;

const END_TO_END = /(^|[/._-])(e2e|end[-_]to[-_]end|cypress|playwright|(?<=(test|spec)\/)system)([/._-]|$)|UITests\//i;
const INTEGRATION =
  /(^|[/._-])(integration|functional|acceptance)([/._-]|$)|(Integration|Functional)Tests?\b|[a-z\d]IT\.\w+$|(^|\/)src\/it\//;
const SUPPORT_FOLDER = /^_*(support|helpers?|utils?|mocks?|stubs?|setups?)_*$/i;
const RUNNER_NAME = /\.(test|spec|cy)\b|_(test|spec)\./;
// For a language or a way of testing that no row knows.
const TEST_NAME = /(^|[._-])([Tt]ests?|[Ss]pecs?)[._-]|[a-z\d](Tests?|Spec|_SUITE)\.|^Test[A-Z]/;
const CHECK = /assert|\bexpect\w*[ (.]|\bshould|\b(describe|it|test|check)\w* ?[("']|\bdeftest\b|@test/i;

interface TestFile {
  file: IndexedFile;
  language: TestLanguage;
  /** What the file's own text points to. */
  framework: TestFramework | undefined;
  /** False when only its name speaks for it. */
  isCertain: boolean;
}

/** From the first line that starts with the word to the last. */
function linesWith(word: string, text: string): string {
  const start = text.indexOf(`\n${word}`);
  return start < 0 ? '' : text.slice(start, text.indexOf('\n', text.lastIndexOf(`\n${word}`) + 1));
}

export const detectTestSuites: DetectorFactory = ({ reader, knowledge, findings }) => {
  const languages = new Map(
    rowsOf(knowledge, 'tests').flatMap((language) =>
      language.extensions.map((extension) => [extension, language] as const),
    ),
  );
  const testFiles: TestFile[] = [];
  const testFolders = new Set<Folder>();
  return {
    inspectFolder(folder) {
      const isPlace = folder.ownZone !== 'fixture' && folder.ownZone !== 'example' && !SUPPORT_FOLDER.test(folder.name);
      if (isPlace && folder.files.some(({ zone }) => zone === 'test')) testFolders.add(folder);
    },
    extensions: [...languages.keys()],
    inspect(file) {
      const language = languages.get(file.extension);
      if (!language || file.folder.ownZone === 'fixture') return;
      const isNamed = language.names?.test(file.name) ?? false;
      if (!isNamed && !language.isInline && (file.zone !== 'test' || SUPPORT_FOLDER.test(file.folder.name))) return;
      if (language.helpers?.test(file.name)) return;
      const text = reader.text(file, language.isInline ? INLINE_BYTES : TEST_HEAD_BYTES);
      const isDeclared = language.declares.test(text);
      // In a long file, the first test may come after the part that was read.
      const nameIsEnough =
        isNamed &&
        (file.zone === 'test' || file.zone === 'example') &&
        (language.nameDecides || file.bytes > TEST_HEAD_BYTES) &&
        (RUNNER_NAME.test(file.name) || !SUPPORT_FOLDER.test(file.folder.name));
      if (!isDeclared && !nameIsEnough) return;
      const shownBy = (part: string): TestFramework | undefined =>
        language.frameworks.find(({ sign, paths }) => sign?.test(part) && (paths?.test(pathOf(file)) ?? true));
      const framework = (language.importWord && shownBy(linesWith(language.importWord, text))) || shownBy(text);
      testFiles.push({
        file,
        language,
        framework,
        isCertain: isDeclared || RUNNER_NAME.test(file.name),
      });
    },
    finish() {
      const certain = testFiles.filter(({ isCertain, framework }) => isCertain || framework);
      const own = certain.filter(({ file }) => file.folder.ownZone !== 'example');
      const runners = new TestRunners(findings.manifests, reader);
      assignSuites(own.length > 0 ? own : certain, runners);
      const tested = groupBy(
        own.filter(({ file }) => file.suite),
        ({ file }) => runners.rootOf(file.folder),
      );
      const unidentified: Suite = { framework: UNIDENTIFIED, type: 'unit' };
      for (const folder of testFolders) {
        const known = tested.get(runners.rootOf(folder)) ?? [];
        for (const file of folder.files) {
          if (file.suite || !file.language || file.zone !== 'test') continue;
          // Beside a known suite, what does not call itself a test, or is in the same language, supports that suite.
          const language = languages.get(file.extension);
          if (known.length > 0 && (!TEST_NAME.test(file.name) || known.some((one) => one.language === language)))
            continue;
          if (!language?.helpers?.test(file.name) && CHECK.test(reader.text(file, TEST_HEAD_BYTES)))
            file.suite = unidentified;
        }
      }
    },
  };
};

function assignSuites(testFiles: readonly TestFile[], runners: TestRunners): void {
  const suites = new Map<string, Suite>();
  for (const members of groupBy(testFiles, ({ file }) => runners.rootOf(file.folder)).values()) {
    const judged = members.map((member) => ({ file: member.file, suite: suiteOf(member, runners) }));
    const identified = judged.filter(({ suite }) => suite.framework !== UNIDENTIFIED);
    for (const { file, suite } of identified.length > 0 ? identified : judged) {
      file.suite = cached(suites, `${suite.type} ${suite.framework}`, () => suite);
    }
  }
}

function suiteOf({ file, language, framework: shown }: TestFile, runners: TestRunners): Suite {
  const path = pathOf(file);
  const isEndToEnd = END_TO_END.test(path) || /\.cy\.\w+$/.test(path);
  const candidates = shown && !shown.collectedBy ? [] : runners.candidatesFor(file, language);
  const available = shown ? [candidates.find(({ name }) => name === shown.collectedBy) ?? shown] : candidates;
  const framework = available.find(({ drivesBrowser = false }) => drivesBrowser === isEndToEnd) ?? available[0];
  const isIntegration = INTEGRATION.test(path) || language.integrationPaths?.test(path);
  return {
    framework: framework?.name ?? language.usual ?? UNIDENTIFIED,
    type: isEndToEnd || framework?.drivesBrowser ? 'e2e' : isIntegration ? 'integration' : 'unit',
  };
}

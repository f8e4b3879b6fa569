import { type Folder, hasFile, type IndexedFile, pathOf, type Suite } from '../../../file-index/tree.ts';
import { rowsOf } from '../../../knowledge/knowledge.ts';
import { type Matcher, matcher } from '../../../knowledge/names.ts';
import type { TestFramework, TestLanguage } from '../../../knowledge/schema.ts';
import { groupBy } from '../../../text/lists.ts';
import type { DetectorFactory } from '../detector.ts';
import type { Manifest } from '../findings.ts';
import { packageFolderOf } from '../findings.ts';
import { UNIDENTIFIED } from './test-frameworks.ts';

const HEAD_BYTES = 16_384;
// Inline tests come last in their file.
const INLINE_BYTES = 2 ** 20;

const END_TO_END = /(^|[/._-])(e2e|end[-_]to[-_]end|cypress|playwright|(?<=(test|spec)\/)system)([/._-]|$)|UITests\//i;
const INTEGRATION =
  /(^|[/._-])(integration|functional|acceptance)([/._-]|$)|(Integration|Functional)Tests?\b|[a-z\d]IT\.\w+$|(^|\/)src\/it\//;
const SUPPORT_FOLDER = /^_*(support|helpers?|utils?|mocks?|stubs?)_*$/i;

interface TestFile {
  file: IndexedFile;
  language: TestLanguage;
  /** What the file's own text points to. */
  framework: TestFramework | undefined;
  /** False when only its name speaks for it. */
  isCertain: boolean;
}

function throughLastLineWith(word: string, text: string): string {
  let last = 0;
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1)) last = at;
  return text.slice(0, text.indexOf('\n', last) + 1 || undefined);
}

export const detectTestSuites: DetectorFactory = ({ reader, knowledge, findings }) => {
  const languages = new Map(
    rowsOf(knowledge, 'tests').flatMap((language) =>
      language.extensions.map((extension) => [extension, language] as const),
    ),
  );
  const testFiles: TestFile[] = [];
  return {
    extensions: [...languages.keys()],
    inspect(file) {
      const language = languages.get(file.extension);
      if (!language || file.folder.ownZone === 'fixture') return;
      const isNamed = language.names?.test(file.name) ?? false;
      if (!isNamed && !language.isInline && (file.zone !== 'test' || SUPPORT_FOLDER.test(file.folder.name))) return;
      if (language.helpers?.test(file.name)) return;
      const text = reader.text(file, language.isInline ? INLINE_BYTES : HEAD_BYTES);
      const isDeclared = language.declares.test(text);
      // In a long file, the first test may come after the part that was read.
      const nameIsEnough =
        isNamed &&
        (file.zone === 'test' || file.zone === 'example') &&
        (language.nameDecides || file.bytes > HEAD_BYTES);
      if (!isDeclared && !nameIsEnough) return;
      const imports = language.importWord ? throughLastLineWith(language.importWord, text) : text;
      const framework = language.frameworks.find(
        ({ sign, paths }) => sign?.test(imports) && (paths?.test(pathOf(file)) ?? true),
      );
      testFiles.push({
        file,
        language,
        framework,
        isCertain: isDeclared || /\.(test|spec|cy)\b|_test\./.test(file.name),
      });
    },
    finish() {
      const certain = testFiles.filter(({ isCertain, framework }) => isCertain || framework);
      const own = certain.filter(({ file }) => file.folder.ownZone !== 'example');
      assignSuites(own.length > 0 ? own : certain, new Packages(findings.manifests));
    },
  };
};

function assignSuites(testFiles: readonly TestFile[], packages: Packages): void {
  const suites = new Map<string, Suite>();
  for (const members of groupBy(testFiles, ({ file }) => packages.rootOf(file.folder)).values()) {
    const judged = members.map((member) => ({ file: member.file, suite: suiteOf(member, packages) }));
    const identified = judged.filter(({ suite }) => suite.framework !== UNIDENTIFIED);
    for (const { file, suite } of identified.length > 0 ? identified : judged) {
      const key = `${suite.type} ${suite.framework}`;
      if (!suites.has(key)) suites.set(key, suite);
      file.suite = suites.get(key);
    }
  }
}

function suiteOf({ file, language, framework: shown }: TestFile, packages: Packages): Suite {
  const path = pathOf(file);
  const isEndToEnd = END_TO_END.test(path) || /\.cy\.\w+$/.test(path);
  const available = shown
    ? [shown]
    : packages.frameworksFor(file.folder, language).filter(({ paths }) => paths?.test(path) ?? true);
  const framework = available.find(({ drivesBrowser = false }) => drivesBrowser === isEndToEnd) ?? available[0];
  const isIntegration = INTEGRATION.test(path) || language.integrationPaths?.test(path);
  return {
    framework: framework?.name ?? language.usual ?? UNIDENTIFIED,
    type: isEndToEnd || framework?.drivesBrowser ? 'e2e' : isIntegration ? 'integration' : 'unit',
  };
}

/** What the manifests and configuration files at and above a folder say about its tests. */
class Packages {
  private readonly manifests: Map<string, Manifest[]>;
  private readonly known = new Map<TestLanguage, Map<Folder, TestFramework[]>>();
  private readonly configNames = new Map<readonly string[], Matcher>();

  constructor(manifests: readonly Manifest[]) {
    this.manifests = groupBy(manifests, packageFolderOf);
  }

  private namesOf(config: readonly string[]): Matcher {
    const names = this.configNames.get(config) ?? matcher(config);
    this.configNames.set(config, names);
    return names;
  }

  rootOf(folder: Folder): Folder {
    return this.manifests.has(folder.path) || !folder.parent ? folder : this.rootOf(folder.parent);
  }

  /** Nearest first, and within a folder the configured ones before those that are merely installed. */
  frameworksFor(folder: Folder, language: TestLanguage): TestFramework[] {
    const byFolder = this.known.get(language) ?? new Map<Folder, TestFramework[]>();
    this.known.set(language, byFolder);
    let found = byFolder.get(folder);
    if (!found) {
      const dependencies = this.manifests.get(folder.path)?.flatMap((manifest) => manifest.dependencies) ?? [];
      found = [
        ...language.frameworks.filter(({ config }) => config && hasFile(folder, this.namesOf(config))),
        ...language.frameworks.filter(({ dependency }) => dependencies.some((name) => dependency?.test(name))),
        ...(folder.parent ? this.frameworksFor(folder.parent, language) : []),
      ];
      byFolder.set(folder, found);
    }
    return found;
  }
}

// Whether a file among shipped code is a test. `ab_test.py` and `openapi.spec.ts` only sound like one.

import type { Reader } from '../../../file-index/reader.ts';
import type { IndexedFile } from '../../../file-index/tree.ts';
import { BUILT_IN, type Knowledge, rowsOf } from '../../../knowledge/knowledge.ts';
import { type Matcher, matcher } from '../../../knowledge/names.ts';
import type { TestLanguage } from '../../../knowledge/schema.ts';

export const TEST_HEAD_BYTES = 16_384;

/** A compiler or a runner gives these names their meaning. */
const RESERVED_NAME = /_test\.go$|_test\.exs$|^(conftest|tests)\.py$|\.(bats|feature|test-d\.\w+|(tf|tofu)test\.hcl)$/;
const CHECKS =
  /\b[Aa]ssert[A-Z_.]\w*|\bexpect\w*[({]|\b(EXPECT|ASSERT)_|\b(describe|it|test)[ (]+['"`]|\b(py|unit)test\b/;
const SUFFIX = /\.(test|spec)(?=\.\w+$)/;

export class TestEvidence {
  private readonly languages: ReadonlyMap<string, TestLanguage>;
  private readonly names: Matcher;
  /** The user's own rules are taken at their word. */
  private readonly declaredNames: Matcher;
  private readonly shippedRoots: Matcher;

  constructor(
    private readonly reader: Reader,
    knowledge: Knowledge,
  ) {
    this.languages = new Map(
      rowsOf(knowledge, 'tests').flatMap((row) => row.extensions.map((one) => [one, row] as const)),
    );
    const [names, builtIn] = [rowsOf(knowledge, 'testFiles'), rowsOf(BUILT_IN, 'testFiles')];
    this.names = matcher(names);
    this.declaredNames = matcher(names.filter((name) => !builtIn.includes(name)));
    this.shippedRoots = matcher(rowsOf(knowledge, 'shippedRoots'));
  }

  /** It is named like a test, and something else agrees. */
  isTest(file: IndexedFile): boolean {
    const { name, folder } = file;
    if (!this.names.test(name) || this.shippedRoots.test(folder.path)) return false;
    if (this.isCertain(file)) return true;
    const text = this.reader.text(file, TEST_HEAD_BYTES);
    // An empty file holds nothing to lose.
    if (file.bytes === 0) return true;
    // A library's own `test_case.rb` asserts and names frameworks, to help its users test.
    if (name.startsWith('test_') && this.languages.has(file.extension) && /(^|\/)lib\//.test(folder.path)) return false;
    if (CHECKS.test(text) || this.languages.get(file.extension)?.frameworks.some(({ sign }) => sign?.test(text)))
      return true;
    const subject = name.replace(SUFFIX, '');
    return subject !== name && folder.files.some((other) => other.name === subject);
  }

  /** A test even if shipped code imports it, or its package. */
  isCertain(file: IndexedFile): boolean {
    const { name, extension } = file;
    if (RESERVED_NAME.test(name) || this.declaredNames.test(name)) return true;
    const declares = this.names.test(name) && this.languages.get(extension)?.declares;
    return declares ? declares.test(this.reader.text(file, TEST_HEAD_BYTES)) : false;
  }
}

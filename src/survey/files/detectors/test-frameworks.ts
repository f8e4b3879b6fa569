import { words } from '../../../text/lists.ts';
import { capitalised } from '../../../text/wording.ts';

export interface TestFramework {
  name: string;
  /** Left out when people write it as `name`. */
  label?: string;
  /** An import, or a call that no other framework has. */
  sign?: RegExp;
  dependency?: RegExp;
  config?: RegExp;
  /** Where its tests lie, for one that projects also install for its mocks or matchers alone. */
  paths?: RegExp;
  drivesBrowser?: true;
}

export interface TestLanguage {
  extensions: readonly string[];
  /** How test files are named. Others count only in a test folder. */
  names?: RegExp;
  /** The name is enough, because tests are often declared through helpers that no pattern can know. */
  nameDecides?: true;
  /** What declares a test. */
  declares: RegExp;
  /** Support files, whatever they seem to declare. */
  helpers?: RegExp;
  /** Tests may lie anywhere in shipped files. */
  isInline?: true;
  /** Every sign is on a line with this word, so the text past the last such line need not be searched. */
  importWord?: string;
  /** In order of precedence. */
  frameworks: readonly TestFramework[];
  /** The framework when nothing points to another. */
  usual?: string;
}

export const UNIDENTIFIED = 'unidentified';

function importing(modules: string): RegExp {
  return new RegExp(`(?:\\bfrom|\\bimport|\\brequire)[ (]*['"](?:${modules})['"]`);
}

function either(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'm');
}

// Build systems that run plain programs and scripts as tests. A manifest that sets one up lists it as a dependency.
const HARNESSES: readonly TestFramework[] = [
  { name: 'ctest', label: 'CTest', dependency: /^ctest$/ },
  { name: 'automake', label: 'Automake', dependency: /^automake$/ },
];

export const TEST_LANGUAGES: readonly TestLanguage[] = [
  {
    extensions: words('js jsx mjs cjs ts tsx mts cts'),
    names: /[._-](test|spec|cy|e2e)\.\w+$|^test\.\w+$/,
    nameDecides: true,
    declares: /^[ \t]*(await )?(describe|suite|it|test|(Deno|QUnit|t|tap)\.test)(\.\w+)*\s*[(`]/m,
    helpers: /\.(d|config|setup|teardown)\.\w+$/,
    frameworks: [
      {
        name: 'vitest',
        label: 'Vitest',
        sign: either(importing('vitest'), /\bvi\.(fn|mock|spyOn)\(/),
        dependency: /^vitest$/,
        config: /^vitest\.(config|workspace)\./,
      },
      { name: 'node:test', sign: importing('node:test') },
      { name: 'bun test', sign: importing('bun:test') },
      { name: 'deno test', sign: /\bDeno\.test\b|['"](jsr:)?@std\/testing/, config: /^deno\.jsonc?$/ },
      {
        name: 'playwright',
        label: 'Playwright',
        sign: importing('@?playwright/test'),
        dependency: /^(@playwright\/test|playwright)$/,
        config: /^playwright\.config\./,
        drivesBrowser: true,
      },
      {
        name: 'cypress',
        label: 'Cypress',
        sign: /\bcy\.(visit|get|request|mount|contains)\(/,
        dependency: /^cypress$/,
        config: /^cypress\.(config\.|json$)/,
        drivesBrowser: true,
      },
      {
        name: 'webdriverio',
        label: 'WebdriverIO',
        sign: importing('@wdio/globals'),
        dependency: /^@wdio\/cli$/,
        config: /^wdio\.conf\./,
        drivesBrowser: true,
      },
      {
        name: 'jest',
        label: 'Jest',
        sign: either(importing('@jest/globals'), /\bjest\.(fn|mock|spyOn)\(/),
        dependency: /^(jest|ts-jest|jest-expo|react-scripts)$/,
        config: /^jest\.config\./,
      },
      {
        name: 'mocha',
        label: 'Mocha',
        sign: importing('mocha'),
        dependency: /^(mocha|karma-mocha)$/,
        config: /^\.mocharc\b/,
      },
      {
        name: 'jasmine',
        label: 'Jasmine',
        sign: /\bjasmine\.(createSpy|any|clock)/,
        dependency: /^(jasmine|jasmine-core|karma-jasmine)$/,
        config: /^jasmine\.json$/,
      },
      { name: 'ava', label: 'AVA', sign: importing('ava'), dependency: /^ava$/, config: /^ava\.config\./ },
      { name: 'tap', sign: importing('tap'), dependency: /^tap$/, config: /^\.taprc$/ },
      { name: 'tape', sign: importing('tape'), dependency: /^tape$/ },
      { name: 'uvu', sign: importing('uvu'), dependency: /^uvu$/ },
      {
        name: 'qunit',
        label: 'QUnit',
        sign: either(importing('qunit'), /\bQUnit\.(test|module)\(/),
        dependency: /^qunit$/,
      },
    ],
  },
  {
    extensions: ['py'],
    names: /^test_|_tests?\.py$|^tests\.py$/,
    declares: /^[ \t]*(async )?def test|^class \w+\(.*TestCase\b/m,
    helpers: /^conftest\.py$/,
    frameworks: [
      {
        name: 'pytest',
        sign: /^[ \t]*(import|from) pytest\b/m,
        dependency: /^pytest(-|$)/,
        config: /^(pytest\.ini|conftest\.py)$/,
      },
      { name: 'nose2', sign: /^[ \t]*(import|from) nose2\b/m, dependency: /^nose2$/, config: /^nose2\.cfg$/ },
      {
        name: 'unittest',
        sign: /^[ \t]*class \w+\(.*TestCase\b|\bunittest\.main\(|\bself\.assert(Equal|True|Raises)\(/m,
      },
    ],
    usual: 'pytest',
  },
  {
    extensions: ['go'],
    names: /_test\.go$/,
    declares: /^func (\(.*\) )?(Test(?!Main\()|Fuzz|Example|Benchmark)|^var _ = (\w+\.)?Describe\(/m,
    helpers: /(?<!_test)\.go$/,
    frameworks: [{ name: 'go test' }],
    usual: 'go test',
  },
  {
    extensions: ['rs'],
    declares: /#\[(?<=(^|\{)[ \t]*#\[)(\w+::)*(test|rstest|test_case|quickcheck)\b|^\w*test\w*!\s*[({]/m,
    isInline: true,
    frameworks: [{ name: 'cargo test' }],
    usual: 'cargo test',
  },
  {
    extensions: ['zig'],
    declares: /^[ \t]*test\s+("|\w+\s*\{|\{)/m,
    isInline: true,
    frameworks: [{ name: 'zig test' }],
    usual: 'zig test',
  },
  {
    extensions: words('java kt groovy scala'),
    names: /[a-z\d](Tests?|IT)\.\w+$/,
    declares:
      /@(\w*Test|TestFactory|Theory)\b(?![^\n]*\bclass\b)|\bclass \w+\s*(extends|:)\s*[\w.]*(TestCase|Spec\w*|Suite|ZIOSpecDefault)\b/,
    frameworks: [
      { name: 'spock', label: 'Spock', sign: /\bspock\.lang\b/ },
      { name: 'testng', label: 'TestNG', sign: /\borg\.testng\b/, dependency: /^testng$/ },
      { name: 'kotest', label: 'Kotest', sign: /\bio\.kotest\.core\b/ },
      { name: 'scalatest', label: 'ScalaTest', sign: /\borg\.scalatest/, dependency: /^scalatest/ },
      { name: 'munit', label: 'MUnit', sign: /\bmunit\./, dependency: /^munit/ },
      { name: 'specs2', sign: /\borg\.specs2\b/, dependency: /^specs2/ },
      {
        name: 'junit',
        label: 'JUnit',
        sign: /\b(org\.junit|junit\.framework)\b/,
        dependency: /^junit|^spring-boot-starter-test$/,
      },
      { name: 'kotlin.test', sign: /\bkotlin\.test\./ },
    ],
  },
  {
    extensions: ['rb'],
    names: /_(spec|test)\.rb$|^(test|spec)_/,
    nameDecides: true,
    declares: /^[ \t]*((RSpec\.)?(describe|feature)[ (]|def test_|(test|it|should)[ (]+['"])/m,
    helpers: /helpers?\.rb$|^(shared_|test_case)/,
    frameworks: [
      {
        name: 'rspec',
        label: 'RSpec',
        sign: /\bRSpec\.|require\W+rspec['"]|\bexpect[({ ].*\.(to|not_to) /,
        dependency: /^rspec(-rails|-core)?$/,
        config: /^\.rspec$/,
        paths: /(^|\/)spec\/|_spec\.rb$/,
      },
      {
        name: 'minitest',
        label: 'Minitest',
        sign: /\bMini[tT]est\b|require\W+minitest|< Acti\w+::\w*Test/,
        dependency: /^minitest/,
      },
      { name: 'test-unit', sign: /\bTest::Unit\b|require\W+test[/-]unit/, dependency: /^test-unit$/ },
    ],
    usual: 'minitest',
  },
  {
    extensions: ['php'],
    names: /(Test|Cest)\.php$/,
    declares: /\bfunction test|@test\b|#\[Test\]|^(it|test)\(|\bclass \w+Cest\b/m,
    helpers: /TestCase\.php$/,
    frameworks: [
      { name: 'pest', label: 'Pest', sign: /^(it|test|describe)\(/m },
      { name: 'codeception', label: 'Codeception', sign: /\bCodeception\\|\bclass \w+Cest\b/ },
      {
        name: 'phpunit',
        label: 'PHPUnit',
        sign: /\bPHPUnit[\\_]|\bextends \w*TestCase\b/,
        dependency: /phpunit/,
        config: /^phpunit\.(dist\.)?xml/,
      },
    ],
  },
  {
    extensions: words('cs fs vb'),
    names: /(Tests?|Specs?|Facts)\.\w+$/,
    declares: /[[<](\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(Data)?TestMethod)[\]>(,]/,
    frameworks: [
      { name: 'xunit', label: 'xUnit', sign: /\bXunit\b|[[<](Fact|Theory)\b/, dependency: /^xunit/ },
      { name: 'nunit', label: 'NUnit', sign: /\bNUnit\b|\[TestFixture\b/, dependency: /^nunit/ },
      { name: 'mstest', label: 'MSTest', sign: /TestTools\.UnitTesting|[[<]TestMethod\b/, dependency: /^mstest/ },
      { name: 'tunit', label: 'TUnit', sign: /\bTUnit\b/, dependency: /^tunit/ },
    ],
  },
  {
    extensions: words('swift m'),
    declares: /\bfunc test|@Test\b|^- ?\(void\) ?test/m,
    frameworks: [
      { name: 'swift testing', label: 'Swift Testing', sign: /^import Testing\b/m },
      { name: 'xctest', label: 'XCTest', sign: /\bXCT(est|Assert)/ },
    ],
  },
  {
    extensions: ['exs'],
    names: /_test\.exs$/,
    nameDecides: true,
    declares: /^[ \t]*use ExUnit\.Case\b/m,
    frameworks: [{ name: 'exunit', label: 'ExUnit' }],
    usual: 'exunit',
  },
  {
    extensions: ['erl'],
    names: /_(tests?|SUITE)\.erl$/,
    declares: /^\w+_test_?\(\)|^all\(\)/m,
    frameworks: [
      { name: 'common test', label: 'Common Test', sign: /common_test\/include|^-module\(\w+_SUITE\)/m },
      { name: 'eunit', label: 'EUnit' },
    ],
    usual: 'eunit',
  },
  {
    extensions: ['dart'],
    names: /_test\.dart$/,
    nameDecides: true,
    declares: /^[ \t]*(test|testWidgets)\(/m,
    helpers: /(?<!_test)\.dart$/,
    frameworks: [{ name: 'dart test' }],
    usual: 'dart test',
  },
  {
    extensions: ['lua'],
    names: /_(spec|test)\.lua$/,
    declares: /^[ \t]*(describe|it)\s*\(|\bluaunit\b/m,
    frameworks: [
      { name: 'luaunit', label: 'LuaUnit', sign: /\bluaunit\b/ },
      { name: 'busted', label: 'Busted' },
    ],
    usual: 'busted',
  },
  {
    extensions: words('c cc cpp cxx'),
    names: /[_-](unit)?tests?\.\w+$|^test[_-]/,
    // Looking behind lets the search skip from name to name, not stop at every line.
    declares:
      /\bmain\s*\(|(TEST(_[A-Z_]+)?|TYPED_TEST|SCENARIO|BOOST_\w+_TEST_CASE|START_TEST|Test|RUN_TEST)(?<=^[ \t]*\1)\s*\(/m,
    importWord: 'include',
    frameworks: [
      { name: 'googletest', label: 'GoogleTest', sign: /include\s*[<"].*\bg(test|mock)\b/, dependency: /^gtest$/ },
      { name: 'catch2', label: 'Catch2', sign: /include\s*[<"].*\bcatch(2\/|\.hpp)/, dependency: /^catch2$/ },
      { name: 'doctest', sign: /include\s*[<"].*\bdoctest/ },
      { name: 'boost.test', label: 'Boost.Test', sign: /include\s*[<"]boost\/test\// },
      { name: 'cmocka', sign: /include\s*[<"]cmocka\.h/ },
      { name: 'unity', label: 'Unity', sign: /include\s*[<"].*\bunity\.h/ },
      { name: 'check', label: 'Check', sign: /include\s*<check\.h>/ },
      { name: 'criterion', label: 'Criterion', sign: /include\s*<criterion\// },
      ...HARNESSES,
    ],
  },
  {
    extensions: ['tcl', 'test'],
    names: /\.test$/,
    nameDecides: true,
    declares: /^[ \t]*test\s+[{"\w].*\{/m,
    frameworks: [{ name: 'tcltest', sign: /\btcltest\b/ }, ...HARNESSES],
  },
  {
    extensions: ['bats'],
    names: /\.bats$/,
    declares: /^[ \t]*@test\b/m,
    frameworks: [{ name: 'bats', label: 'Bats' }],
    usual: 'bats',
  },
  {
    extensions: ['sh'],
    names: /^test[_-]|[._-]test\.sh$|^t\d+-/,
    declares: /^[ \t]*(function )?test_?\w+\s*\(\)|^test_expect_/m,
    frameworks: [{ name: 'shunit2', label: 'shUnit2', sign: /\bshunit2\b/ }],
  },
  {
    extensions: ['t'],
    declares: /^use Test(::|2::)/m,
    frameworks: [{ name: 'test::more', label: 'Test::More' }],
    usual: 'test::more',
  },
  {
    extensions: ['feature'],
    names: /\.feature$/,
    declares: /^[ \t]*Scenario\b/m,
    frameworks: [
      { name: 'behave', dependency: /^behave/ },
      { name: 'behat', label: 'Behat', dependency: /^behat\// },
      { name: 'cucumber', label: 'Cucumber' },
    ],
    usual: 'cucumber',
  },
];

const LABELS: ReadonlyMap<string, string> = new Map(
  TEST_LANGUAGES.flatMap(({ frameworks }) => frameworks.map(({ name, label }) => [name, label ?? name] as const)),
);

/** As its makers write it: `Jest`, `pytest`, `go test`. */
export function frameworkLabel(name: string): string {
  return LABELS.get(name) ?? capitalised(name);
}

import { expect, test } from 'vitest';
import { foldersUnder, type IndexedFile, pathOf } from '../../../../src/file-index/tree.ts';
import { frameworkLabel } from '../../../../src/survey/files/detectors/test-frameworks.ts';
import { scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

async function testFilesIn(scene: Scene): Promise<IndexedFile[]> {
  return foldersUnder((await scanScene(scene)).root).flatMap(({ files }) => files.filter(({ suite }) => suite));
}

async function suitesIn(scene: Scene): Promise<Record<string, string>> {
  const files = await testFilesIn(scene);
  return Object.fromEntries(files.map((file) => [pathOf(file), `${file.suite?.framework}, ${file.suite?.type}`]));
}

test('tests get a suite; helpers, fixtures and examples get none', async () => {
  expect(await suitesIn(new Scene().withFixture('test-suites'))).toEqual({
    '__tests__/clay.test.js': 'node:test, unit',
    'e2e/order.spec.js': 'playwright, e2e',
    'py/test_cone.py': 'pytest, unit',
    'py/test_shelf.py': 'unittest, unit',
    'test/glaze.js': 'mocha, unit',
    'test/integration/firing.js': 'mocha, integration',
  });
});

test.each([
  ['a_test.go', 'package a\nfunc TestA(t *testing.T) {}', 'go test, unit'],
  ['tests/a.rs', '#[tokio::test]\nasync fn a() {}', 'cargo test, integration'],
  ['src/a.zig', 'test "a" {}', 'zig test, unit'],
  ['src/test/java/KilnIT.java', 'import org.junit.Test;\nclass KilnIT { @Test void a() {} }', 'junit, integration'],
  ['src/test/groovy/ASpec.groovy', 'import spock.lang.*\nclass ASpec extends Specification {}', 'spock, unit'],
  ['spec/a_spec.rb', 'RSpec.describe A do\nend', 'rspec, unit'],
  ['test/a_test.rb', 'class ATest < Minitest::Test\n  def test_a; end\nend', 'minitest, unit'],
  ['tests/ATest.php', '<?php\nclass ATest extends TestCase { function testA() {} }', 'phpunit, unit'],
  ['A.Tests/ATests.cs', 'class ATests { [Fact] void A() {} }', 'xunit, unit'],
  ['Tests/ATests.swift', 'import XCTest\nfunc testA() {}', 'xctest, unit'],
  ['test/a_test.exs', 'use A.DataCase', 'exunit, unit'],
  ['test/a_test.dart', "import 'package:flutter_test/flutter_test.dart';", 'flutter test, unit'],
  ['test/a_test.cc', '#include <gtest/gtest.h>\nTEST(A, B) {}', 'googletest, unit'],
  ['test/a.bats', '@test "a" {\n}', 'bats, unit'],
  ['__tests__/a.js', "test('a', () => {});", 'unidentified, unit'],
  ['examples/a.test.js', "import test from 'ava';", 'ava, unit'],
])('knows %s without a manifest', async (path, text, suite) => {
  expect(await suitesIn(new Scene({ [path]: text }))).toEqual({ [path]: suite });
});

test('the nearest package decides, and one with a known suite has no unidentified one', async () => {
  const scene = new Scene({
    'package.json': { devDependencies: { jest: '29' } },
    'a.test.ts': '',
    'test/smoke.c': 'int main() {}',
    'web/package.json': { devDependencies: { vitest: '4' } },
    'web/b.test.ts': '',
  });
  expect(await suitesIn(scene)).toEqual({ 'a.test.ts': 'jest, unit', 'web/b.test.ts': 'vitest, unit' });
});

test('Rust files with inline tests stay shipped and share one suite', async () => {
  const code = `${'fn a() {}\n'.repeat(3000)}#[test]\nfn b() {}\n`;
  const files = await testFilesIn(new Scene({ 'src/a.rs': code, 'src/b.rs': code, 'src/c.rs': '// #[test]\n' }));
  expect(files.map(({ zone }) => zone)).toEqual(['shipped', 'shipped']);
  expect(files[0]?.suite).toBe(files[1]?.suite);
});

test('a framework is labelled as its makers write it', () => {
  expect(['jest', 'pytest', 'xunit', 'unidentified'].map(frameworkLabel)).toEqual([
    'Jest',
    'pytest',
    'xUnit',
    'Unidentified',
  ]);
});

test('RSpec installed for its mocks does not claim the files in test/', async () => {
  const scene = new Scene({
    Gemfile: 'gem "rspec"\ngem "test-unit"\ngem "minitest"',
    'test/test_a.rb': 'should "a" do',
    'spec/a_spec.rb': 'describe A do',
  });
  expect(await suitesIn(scene)).toEqual({ 'test/test_a.rb': 'minitest, unit', 'spec/a_spec.rb': 'rspec, unit' });
});

test('C tests without a framework belong to the build system that runs them', async () => {
  const scene = new Scene({ 'CMakeLists.txt': 'project(a C)\nenable_testing()', 'test/test-a.c': 'TEST_BODY(a) {}' });
  expect(await suitesIn(scene)).toEqual({ 'test/test-a.c': 'ctest, unit' });
});

test('counts a Rust test module on one line and a Ruby test that only includes shared ones', async () => {
  const unit = (framework: string) => ({ framework, type: 'unit' });
  const { root } = await scanScene(
    new Scene({
      'src/a.rs': 'mod tests { #[test] fn a() {} }',
      'src/b.rs': '// Write #[test] above a test.',
      'test/a_test.rb': 'class ATest < ActiveSupport::TestCase\n  include Shared\nend',
      'test/test_data.rb': 'ROWS = []',
    }),
  );
  const suites = foldersUnder(root).flatMap(({ files }) =>
    files.flatMap(({ name, suite }) => (suite ? [[name, suite]] : [])),
  );
  expect(Object.fromEntries(suites)).toEqual({ 'a.rs': unit('cargo test'), 'a_test.rb': unit('minitest') });
});

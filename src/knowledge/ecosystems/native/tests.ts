import { words } from '../../../text/lists.ts';
import type { TestFramework, TestLanguage } from '../../schema.ts';

// Build systems that run plain programs and scripts as tests. A manifest that sets one up lists it as a dependency.
export const HARNESSES: readonly TestFramework[] = [
  { name: 'ctest', label: 'CTest', dependency: /^ctest$/ },
  { name: 'automake', label: 'Automake', dependency: /^automake$/ },
];

export const TESTS: readonly TestLanguage[] = [
  {
    extensions: words('c cc cpp cxx'),
    names: /[_-](unit)?tests?\.\w+$|^test[_-]/,
    // Looking behind lets the search skip from name to name, not stop at every line.
    declares:
      /\bmain\s*\(|(TEST(_[A-Z_]+)?|TYPED_TEST|SCENARIO|BOOST_\w+_TEST_CASE|START_TEST|Test|RUN_TEST)(?<=^[ \t]*\1)\s*\(/m,
    frameworks: [
      {
        name: 'googletest',
        label: 'GoogleTest',
        sign: /include\s*[<"].*\bg(test|mock)\b|^TEST_[FP]\(/m,
        dependency: /^gtest$/,
      },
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
];

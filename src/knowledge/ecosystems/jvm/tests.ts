import { words } from '../../../text/lists.ts';
import type { TestLanguage } from '../../schema.ts';

export const TESTS: readonly TestLanguage[] = [
  {
    extensions: words('java kt groovy scala'),
    names: /[a-z\d](Tests?|IT)\.\w+$/,
    declares:
      /@(\w*Test|TestFactory|Theory)\b(?![^\n]*\bclass\b)|\bclass \w+\s*(extends|:)\s*[\w.]*(TestCase|Spec\w*|Suite|ZIOSpecDefault)\b/,
    importWord: 'import ',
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
];

import { words } from '../../../text/lists.ts';
import type { TestLanguage } from '../../schema.ts';
import { globClaims, playwrightClaims } from './test-claims.ts';

function importing(modules: string): RegExp {
  return new RegExp(`(?:\\bfrom|\\bimport|\\brequire)[ (]*['"](?:${modules})['"]`);
}

function either(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'm');
}

export const TESTS: readonly TestLanguage[] = [
  {
    extensions: words('js jsx mjs cjs ts tsx mts cts'),
    names: /[._-](test|spec|cy|e2e)\.\w+$|^test\.\w+$/,
    nameDecides: true,
    declares: either(
      /^[ \t]*(await )?(describe|suite|it|test|(Deno|QUnit|t|tap)\.test)(\.\w+)*\s*[(`]/m,
      // It hands its own place to a helper, which declares a test for each fixture there.
      /^run\w*\((import\.meta\.url|__dirname)\b/m,
    ),
    helpers: /\.(d|config)\.\w+$|[.-](setup|teardown)\.\w+$/,
    frameworks: [
      {
        name: 'vitest',
        label: 'Vitest',
        sign: either(importing('vitest'), /\bvi\.(fn|mock|spyOn)\(/),
        dependency: /^(vitest$|@vitest\/(?!eslint))/,
        command: /\bvitest\b/,
        claims: globClaims('include'),
        config: ['vitest.{config,workspace}.*'],
      },
      { name: 'node:test', sign: importing('node:test'), command: /\b(node|tsx)\b[^&|;\n]* --test\b/ },
      { name: 'bun test', sign: importing('bun:test'), command: /\bbun test\b/ },
      {
        name: 'deno test',
        sign: /\bDeno\.test\b|['"](jsr:)?@std\/testing/,
        command: /\bdeno test\b/,
        config: ['deno.json{,c}'],
      },
      {
        name: 'playwright',
        label: 'Playwright',
        sign: either(importing('@?playwright/test'), /^\s*test\(.{0,200}async \(\{[^}]{0,80}\bpage\b/),
        command: /\bplaywright test\b/,
        claims: playwrightClaims,
        dependency: /^@playwright\/test$/,
        config: ['playwright{,[.-]*}.config.*'],
        drivesBrowser: true,
      },
      {
        name: 'cypress',
        label: 'Cypress',
        sign: /\bcy\.(visit|get|request|mount|contains)\(/,
        dependency: /^cypress$/,
        command: /\bcypress (run|open)\b/,
        claims: globClaims('specPattern'),
        config: ['cypress.config.*', 'cypress.json'],
        drivesBrowser: true,
      },
      {
        name: 'webdriverio',
        label: 'WebdriverIO',
        sign: importing('@wdio/globals'),
        dependency: /^@wdio\/cli$/,
        config: ['wdio.conf.*'],
        command: /\bwdio\b/,
        claims: globClaims('specs'),
        drivesBrowser: true,
      },
      {
        name: 'jest',
        label: 'Jest',
        sign: either(importing('@jest/globals'), /\bjest\.(fn|mock|spyOn)\(/),
        dependency: /^(jest|ts-jest|jest-expo|react-scripts)$/,
        config: ['jest.config.*', 'jest-e2e.json'],
        command: /\bjest\b|\b(react-scripts|craco) test\b/,
        claims: globClaims('testMatch'),
      },
      {
        name: 'mocha',
        label: 'Mocha',
        sign: importing('mocha'),
        dependency: /^(mocha|karma-mocha)$/,
        config: ['.mocharc{,[.-]*}', 'mocha.opts', '.vscode-test.*'],
        command: /\b_?mocha\b/,
        claims: globClaims('spec'),
      },
      {
        name: 'jasmine',
        label: 'Jasmine',
        sign: /\bjasmine\.(createSpy|any|clock)/,
        dependency: /^(jasmine|jasmine-core|karma-jasmine)$/,
        config: ['jasmine.json'],
        command: /\bjasmine\b/,
      },
      {
        name: 'ava',
        label: 'AVA',
        sign: importing('ava'),
        dependency: /^ava$/,
        config: ['ava.config.*'],
        command: /\bava\b/,
      },
      { name: 'tap', sign: importing('tap'), dependency: /^tap$/, config: ['.taprc'] },
      { name: 'tape', sign: importing('tape'), dependency: /^tape$/ },
      { name: 'uvu', sign: importing('uvu'), dependency: /^uvu$/ },
      {
        name: 'qunit',
        label: 'QUnit',
        sign: either(importing('qunit'), /\bQUnit\.(test|module)\(/),
        dependency: /^qunit$/,
      },
      { name: 'japa', label: 'Japa', sign: importing('@japa/runner'), dependency: /^@japa\/runner$/ },
      { name: 'lab', sign: importing('@hapi/lab'), dependency: /^@hapi\/lab$/ },
      {
        name: 'web-test-runner',
        label: 'Web Test Runner',
        dependency: /^@web\/test-runner$/,
        command: /\b(wtr|web-test-runner)\b/,
      },
      {
        name: 'testcafe',
        label: 'TestCafe',
        sign: importing('testcafe'),
        config: ['.testcaferc.*'],
        drivesBrowser: true,
      },
      { name: 'nightwatch', label: 'Nightwatch', config: ['nightwatch.{conf.*,json}'], drivesBrowser: true },
    ],
  },
];

import { words } from '../../../text/lists.ts';
import type { TestLanguage } from '../../schema.ts';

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
    declares: /^[ \t]*(await )?(describe|suite|it|test|(Deno|QUnit|t|tap)\.test)(\.\w+)*\s*[(`]/m,
    helpers: /\.(d|config|setup|teardown)\.\w+$/,
    frameworks: [
      {
        name: 'vitest',
        label: 'Vitest',
        sign: either(importing('vitest'), /\bvi\.(fn|mock|spyOn)\(/),
        dependency: /^vitest$/,
        config: ['vitest.{config,workspace}.*'],
      },
      { name: 'node:test', sign: importing('node:test') },
      { name: 'bun test', sign: importing('bun:test') },
      { name: 'deno test', sign: /\bDeno\.test\b|['"](jsr:)?@std\/testing/, config: ['deno.json{,c}'] },
      {
        name: 'playwright',
        label: 'Playwright',
        sign: importing('@?playwright/test'),
        dependency: /^(@playwright\/test|playwright)$/,
        config: ['playwright.config.*'],
        drivesBrowser: true,
      },
      {
        name: 'cypress',
        label: 'Cypress',
        sign: /\bcy\.(visit|get|request|mount|contains)\(/,
        dependency: /^cypress$/,
        config: ['cypress.config.*', 'cypress.json'],
        drivesBrowser: true,
      },
      {
        name: 'webdriverio',
        label: 'WebdriverIO',
        sign: importing('@wdio/globals'),
        dependency: /^@wdio\/cli$/,
        config: ['wdio.conf.*'],
        drivesBrowser: true,
      },
      {
        name: 'jest',
        label: 'Jest',
        sign: either(importing('@jest/globals'), /\bjest\.(fn|mock|spyOn)\(/),
        dependency: /^(jest|ts-jest|jest-expo|react-scripts)$/,
        config: ['jest.config.*'],
      },
      {
        name: 'mocha',
        label: 'Mocha',
        sign: importing('mocha'),
        dependency: /^(mocha|karma-mocha)$/,
        config: ['.mocharc{,[.-]*}'],
      },
      {
        name: 'jasmine',
        label: 'Jasmine',
        sign: /\bjasmine\.(createSpy|any|clock)/,
        dependency: /^(jasmine|jasmine-core|karma-jasmine)$/,
        config: ['jasmine.json'],
      },
      { name: 'ava', label: 'AVA', sign: importing('ava'), dependency: /^ava$/, config: ['ava.config.*'] },
      { name: 'tap', sign: importing('tap'), dependency: /^tap$/, config: ['.taprc'] },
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
];

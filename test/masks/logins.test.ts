// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the settings name variables in this way
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Masker } from '../../src/masks/masks.ts';

const masker = new Masker(Buffer.alloc(32));
const masked = (path, text) => masker.mask(Buffer.from(text), path)?.toString() ?? text;

const PLACES = [
  ['.npmrc', '//r.test/:_authToken=@@\r\n'],
  ['.npmrc', '; //r.test/:_password = "@@"\n'],
  ['web/.npmrc', '\uFEFF_auth=@@'],
  ['.npmrc', 'registry=https://@@@r.test/\n'],
  ['.yarnrc', '"//r.test/:_authToken" "@@"\n'],
  ['.yarnrc.yml', 'npmScopes:\n  a:\n    npmAuthIdent: me:@@\n'],
  ['.yarnrc.yml', 'npmAuthToken: >-\n  @@\n'],
  ['.yarnrc.yml', 'npmAuthToken: "${TOKEN:-@@}"\n'],
  ['pip.conf', '[global]\nindex-url = https://me:@@@r.test/simple\n'],
  ['.bundle/config', '---\nBUNDLE_GEMS__R__TEST: "@@"\n'],
  ['.bundle/config', 'BUNDLE_HTTPS://GEMS__R__TEST/: "me:@@"\n'],
  ['bunfig.toml', 'a = { token = "@@", url = "https://r.test" }\n'],
  ['NuGet.Config', '<add key="ClearTextPassword" value="@@" />\n'],
];

test.each(PLACES)('any login is masked in %s, and can be put back: %j', (path, template) => {
  const check = (login) => {
    const text = template.replace('@@', login);
    const secrets = masker.secretsIn(Buffer.from(text));
    expect(masked(path, text)).not.toContain(login);
    expect(masked(path, text).replace(/MASKED_\w{12}/g, (mask) => secrets.get(mask))).toBe(text);
  };
  fc.assert(fc.property(fc.stringMatching(/^zq[a-z\d]{1,20}$/), check), { seed: 1, numRuns: 20 });
});

test.each([
  ['.npmrc', 'engine-strict=true\nalways-auth=true\nregistry=https://r.test/npm/\n//r.test/:_authToken=${NPM_TOKEN}\n'],
  ['.bundle/config', 'BUNDLE_PATH: "vendor/bundle"\nBUNDLE_BUILD__PG: "--with-pg"\n'],
  ['nuget.config', '<add key="feed" value="https://r.test/v3/index.json" />\n'],
  ['notes.txt', 'username=ada\n'],
])('what is no login stays in %s', (path, text) => {
  expect(masked(path, text)).toBe(text);
});

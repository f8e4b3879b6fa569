import { expect, test } from 'vitest';
import { isTestKey, looksSecret } from '../../src/file-index/secrets.ts';
import { LOOK_ALIKES, SECRETS } from './secret-names.ts';

test.each(['', 'services/api/'])('everyday secrets are known in "%s"', (folder) => {
  expect(SECRETS.filter((path) => !looksSecret(folder + path))).toEqual([]);
});

test.each(['', 'services/api/'])('look-alikes are left alone in "%s"', (folder) => {
  expect(LOOK_ALIKES.filter((path) => looksSecret(folder + path))).toEqual([]);
});

test('a backup of a secret is a secret, and one of a look-alike is not', () => {
  expect(SECRETS.filter((path) => !looksSecret(`${path}.bak`))).toEqual([]);
  expect(['credentials copy.json', 'credentials (1).json', '.env.example.bak'].map(looksSecret)).toEqual([
    true,
    true,
    false,
  ]);
});

test('a key among the tests is told from one in use', () => {
  expect(['tls/testdata/server.key', 'deploy/server.key', 'tests/.env'].map(isTestKey)).toEqual([true, false, false]);
});

import { expect, test } from 'vitest';
import { isSecretName } from '../../src/file-index/secrets.ts';
import { extensionOf } from '../../src/file-index/tree.ts';
import { nameOf, parentOf } from '../../src/text/paths.ts';

const isSecret = (path: string): boolean =>
  isSecretName(nameOf(path), extensionOf(nameOf(path)), nameOf(parentOf(path)));

test.each([
  '.env',
  '.env.production',
  'prod.env',
  'tls.KEY',
  'id_ed25519',
  'credentials.json',
  'secrets.prod.yaml',
  '.npmrc',
  '.aws/config',
  'terraform.tfstate.backup',
])('%s looks secret', (path) => {
  expect(isSecret(path)).toBe(true);
});

test.each([
  '.env.example',
  'id_rsa.pub',
  'secrets.py',
  'secretary.json',
  'env.ts',
  'secrets/README',
  'secrets/.gitkeep',
])('%s does not', (path) => {
  expect(isSecret(path)).toBe(false);
});

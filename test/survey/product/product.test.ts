import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Findings, type Manifest } from '../../../src/survey/files/findings.ts';
import { identifyProduct, type Product } from '../../../src/survey/product/product.ts';

function manifest(path: string, name: string | undefined, details: Partial<Manifest> = {}): Manifest {
  const usual = {
    ecosystem: 'javascript',
    isPrivate: false,
    isWrapper: false,
    dependencies: [],
    links: {},
    commands: {},
  };
  return { ...usual, zone: 'shipped', registry: 'npm', kind: 'library', path, name, ...details };
}

interface Surroundings {
  title?: string;
  remote?: string;
  chosenName?: string;
}

function identify(manifests: Manifest[], { title, remote, chosenName }: Surroundings = {}): Product {
  const docs = [{ path: 'README.md', type: 'readme' as const, title }];
  const findings = { ...new Findings(), manifests, docs };
  return identifyProduct({ findings, folderName: 'checkout', repository: remote, chosenName });
}

const WRAPPER = { isPrivate: true, isWrapper: true };

test('a package at the root names the product, and its declared repository beats the remote of a fork', () => {
  const links = { repository: 'acme/kiln', issues: 'https://me:pw@bugs.example.test/kiln' };
  const product = identify([manifest('package.json', '@acme/kiln', { links, description: 'Fires pots' })], {
    title: 'Kiln JS: fire things',
    remote: 'github.com/me/kiln',
  });
  expect(product).toEqual({
    name: '@acme/kiln',
    aliases: ['kiln', 'Kiln JS'],
    namedBy: 'package.json',
    description: 'Fires pots',
    repository: 'github.com/acme/kiln',
    links: { repository: 'https://github.com/acme/kiln', issues: 'https://bugs.example.test/kiln' },
    packages: [{ registry: 'npm', name: '@acme/kiln', repository: 'github.com/acme/kiln' }],
    isPrivate: false,
  });
});

test('a monorepo is named for what it publishes, and fixtures and added folders have no say', () => {
  const product = identify([
    manifest('/added/package.json', 'stranger'),
    manifest('package.json', '@acme/kiln-monorepo', WRAPPER),
    manifest('packages/glaze/package.json', 'glaze'),
    manifest('packages/kiln/package.json', 'kiln'),
    manifest('packages/secret/package.json', 'secret', { isPrivate: true }),
    manifest('test/fixtures/package.json', 'x', { zone: 'fixture' }),
  ]);
  expect(product).toMatchObject({ name: 'kiln', isPrivate: false, packages: [{ name: 'kiln' }, { name: 'glaze' }] });
});

test.each([
  ['go', 'github.com/acme/kiln/v2'],
  ['maven', 'org.acme:kiln'],
  ['packagist', 'acme/kiln'],
  ['packagist', 'kiln/framework'],
] as const)('the %s package %s is called kiln', (registry, name) => {
  expect(identify([manifest('manifest', name, { registry })])).toMatchObject({ name: 'kiln', packages: [{ name }] });
});

test('a parent POM gives its name without the suffix', () => {
  const parent = manifest('pom.xml', 'org.acme:kiln-parent', { registry: 'maven', isWrapper: true });
  expect(identify([parent]).name).toBe('kiln');
});

test('unrelated services take the name of the remote, else the README, else the folder', () => {
  const services = [manifest('cart/package.json', 'cart'), manifest('pay/package.json', 'pay')];
  expect(identify(services, { title: 'Corner Shop', remote: 'github.com/acme/shop-demo' })).toMatchObject({
    name: 'shop-demo',
    aliases: ['Corner Shop'],
  });
  expect(identify(services, { title: 'Corner Shop' }).name).toBe('Corner Shop');
  expect(identify(services, { title: 'Getting Started with Templates' }).name).toBe('checkout');
});

test('a placeholder is neither a name nor a package to look up', () => {
  expect(identify([manifest('package.json', 'app')])).toMatchObject({ name: 'checkout', packages: [] });
});

test('a chosen name wins, and a private product stays private', () => {
  const product = identify([manifest('package.json', 'skunk', { isPrivate: true })], { chosenName: 'Kiln' });
  expect(product).toMatchObject({ name: 'Kiln', namedBy: 'you', aliases: ['skunk'], packages: [], isPrivate: true });
});

test('whatever the manifests say, there is a name and no private package is listed', () => {
  const row = fc.tuple(fc.constantFrom('', 'a/', 'a/b/'), fc.string(), fc.boolean(), fc.boolean());
  const property = fc.property(fc.uniqueArray(row, { selector: ([, name]) => name }), (rows) => {
    const product = identify(
      rows.map(([folder, name, isPrivate, isWrapper]) => manifest(`${folder}m`, name, { isPrivate, isWrapper })),
    );
    const privateNames = rows.filter(([, , isPrivate]) => isPrivate).map(([, name]) => name);
    return product.name !== '' && product.packages.every(({ name }) => !privateNames.includes(name));
  });
  fc.assert(property, { seed: 1 });
});

test('a Go module that is a bare domain is named without its ending or its version', () => {
  const product = identify([manifest('go.mod', 'kiln.dev/v2', { registry: 'go' })], { remote: 'github.com/kiln/v2' });
  expect([product.name, product.aliases]).toEqual(['kiln', ['kiln.dev/v2']]);
});

test('the package that builds the assets of a Rails application does not name it', () => {
  const rails = manifest('Gemfile', undefined, { registry: 'rubygems', kind: 'server' });
  expect(identify([rails, manifest('package.json', 'bundles', { isPrivate: true })], { title: 'Kiln' }).name).toBe(
    'Kiln',
  );
});

test('the name that the README and the remote agree on beats one that only the build uses', () => {
  const surroundings = { title: 'Kiln', remote: 'github.com/acme/kiln' };
  const product = identify([manifest('package.json', 'oven-server', { description: 'Build helpers' })], surroundings);
  expect(product).toMatchObject({ name: 'kiln', aliases: ['oven-server'], description: undefined });
  expect(identify([manifest('package.json', 'node-kiln')], surroundings).name).toBe('node-kiln');
});

test("neither a formatter's manifest nor a slogan speaks for the product", () => {
  const manifests = [
    manifest('mix.exs', 'kiln', { ecosystem: 'elixir', registry: 'hex' }),
    manifest('package.json', undefined, { description: 'Only here for Prettier' }),
  ];
  expect(identify(manifests, { title: 'Your next pottery planner' })).toMatchObject({
    name: 'kiln',
    aliases: [],
    description: undefined,
  });
});

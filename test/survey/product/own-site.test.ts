import { expect, test } from 'vitest';
import { documentationLinks, readmeSite } from '../../../src/survey/files/detectors/readme.ts';
import { isOwnSite } from '../../../src/survey/product/own-site.ts';

const kiln = { names: ['django-kiln'], repository: 'github.com/acme/django-kiln', homepage: 'https://pottery.test' };

test.each([
  ['https://django-kiln.readthedocs.io', true],
  ['https://docs.pottery.test/start', true],
  ['https://acme.test/docs/django-kiln/', true],
  ['https://github.com/acme/django-kiln/wiki', true],
  ['https://docs.djangoproject.com/en/stable/ref/settings/', false],
  ['https://acme.test/docs/wheel/', false],
  ['https://docs.vendor.test/integrations/django-kiln', false],
  ['https://github.com/django/django/wiki', false],
])("%s is the product's own: %s", (url, isOwn) => {
  expect(isOwnSite(url, kiln)).toBe(isOwn);
});

test.each([
  ['See our [website](https://kiln.test/start).', 'https://kiln.test'],
  ['See the [Docker website](https://docker.test).', undefined],
])('the site that a README links: %s', (text, site) => {
  expect(readmeSite(text)?.replace(/\/$/, '')).toBe(site);
});

test.each([
  ['The full documentation is now at [kiln.test](https://kiln.test/start).', 'https://kiln.test/start', true],
  ['The Docker documentation is at https://docker.test/kiln.', 'https://docker.test/kiln', false],
  ['https://wiki.acme.test/kiln/install and https://wiki.acme.test/kiln/faq', 'https://wiki.acme.test/kiln', true],
  ['https://wiki.distro.test/kiln/install', 'https://wiki.distro.test/kiln', false],
])('the manual that a README links: %s', (text, url, isLinked) => {
  expect(documentationLinks(text).includes(url)).toBe(isLinked);
});

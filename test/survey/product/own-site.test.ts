import { expect, test } from 'vitest';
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

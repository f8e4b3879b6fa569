import type { Registry } from '../../filesystem/findings.ts';
import type { RegistryService } from './client.ts';
import { npm } from './npm.ts';
import { pypi } from './pypi.ts';

/** The packages of a registry that has no `service` are reported as not checked. */
export const REGISTRIES: Record<Registry, { label: string; service?: RegistryService }> = {
  npm: { label: 'npm', service: npm },
  pypi: { label: 'PyPI', service: pypi },
  crates: { label: 'crates.io' },
  maven: { label: 'Maven Central' },
  nuget: { label: 'NuGet' },
  rubygems: { label: 'RubyGems' },
  go: { label: 'pkg.go.dev' },
  hex: { label: 'Hex' },
  packagist: { label: 'Packagist' },
  pub: { label: 'pub.dev' },
};

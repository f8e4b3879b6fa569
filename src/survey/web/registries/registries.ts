import type { Registry } from '../../files/findings.ts';
import type { RegistryClient } from './client.ts';
import { crates } from './crates.ts';
import { go } from './go.ts';
import { hex } from './hex.ts';
import { maven } from './maven.ts';
import { npm } from './npm.ts';
import { nuget } from './nuget.ts';
import { packagist } from './packagist.ts';
import { pub } from './pub.ts';
import { pypi } from './pypi.ts';
import { rubygems } from './rubygems.ts';

export const REGISTRIES: Record<Registry, RegistryClient> = {
  npm,
  pypi,
  crates,
  maven,
  nuget,
  rubygems,
  go,
  hex,
  packagist,
  pub,
};

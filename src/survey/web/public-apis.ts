import type { Environment } from '../../system/programs.ts';

/** The services that can be asked, with the least time between two requests in milliseconds. */
export const API_PACES = {
  npm: 100,
  pypi: 220,
  crates: 1050,
  maven: 100,
  nuget: 0,
  rubygems: 120,
  go: 30,
  hex: 600,
  packagist: 110,
  pub: 100,
  github: 100,
  gitlab: 160,
  codeberg: 100,
  stackexchange: 100,
  hn: 100,
  devto: 520,
  brave: 1050,
  tavily: 100,
  searxng: 100,
  /** A site that the target links to, or that the user added. */
  site: 260,
};

export type PublicApi = keyof typeof API_PACES;

/** The origin that the user put in place of a service's own, for a mirror or a test. */
export function replacedOrigin(env: Environment, service: PublicApi): string | undefined {
  return (service !== 'site' && env[`DISCOVER_URL_${service.toUpperCase()}`]?.trim().replace(/\/+$/, '')) || undefined;
}

import type { Environment } from '../../../system/programs.ts';
import type { Asker, Unanswered } from '../ask.ts';
import type { PublicRecord } from '../public-record.ts';

/** What a registry says of a package, before anyone has checked that it is the target's. */
export interface Listing {
  status: 'listed';
  url: string | undefined;
  version: string;
  published: string | undefined;
  /** Each as `host/owner/name`. */
  repositories: string[];
  /** Its other links, such as the home page. */
  sites: string[];
}

export interface RegistryClient {
  find(name: string): Promise<Listing | Unanswered>;
  countDownloads(name: string): Promise<PublicRecord['downloads']>;
}

export interface RegistryService {
  /** Every service that is sent a package's name, as the consent menu shows them. */
  recipients(env: Environment): string[];
  /** A client serves one round of look-ups, so it may remember its settings. */
  open(asker: Asker): RegistryClient;
}

export const NOT_A_PACKAGE: Unanswered = { status: 'unknown', reason: 'its reply did not describe a package' };

export function dayOf(time: string | undefined): string | undefined {
  return time?.match(/^\d{4}-\d\d-\d\d/)?.[0];
}

export function weeklyDownloads(count: number | undefined): PublicRecord['downloads'] {
  return count === undefined || count < 0 ? undefined : { count, period: 'week' };
}

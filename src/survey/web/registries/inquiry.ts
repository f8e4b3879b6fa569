import { causeOf } from '../../../system/errors.ts';
import type { Environment } from '../../../system/programs.ts';
import { present, unique } from '../../../text/lists.ts';
import type { WebClient } from '../ask.ts';
import { forgeOf } from '../community/forges.ts';
import type { Inquiry, LookUpSubject } from '../inquiry.ts';
import { judgeOwnership } from '../namesake.ts';
import type { PublicRecord } from '../public-record.ts';
import type { RegistryClient } from './client.ts';
import { REGISTRIES } from './registries.ts';

type Package = LookUpSubject['packages'][number];

/** A monorepo may publish hundreds, and crates.io allows one request a second. */
const MOST_PACKAGES_PER_REGISTRY = 5;

interface Planned {
  published: Package;
  /** Set when it is not to be looked up. */
  whyNot: string | undefined;
}

function plan({ packages }: LookUpSubject, settingsOf: (client: RegistryClient) => Environment): Planned[] {
  const counts = new Map<RegistryClient, number>();
  const whyNot = ({ registry, name }: Package): string | undefined => {
    const client = REGISTRIES[registry];
    if (!client.names.test(name) || name.includes('..')) return `its name is not one that ${client.label} allows`;
    const withheld = client.whyWithheld?.(name, settingsOf(client));
    if (withheld) return withheld;
    const count = counts.get(client) ?? 0;
    counts.set(client, count + 1);
    return count < MOST_PACKAGES_PER_REGISTRY
      ? undefined
      : `only the first ${MOST_PACKAGES_PER_REGISTRY} packages are looked up on ${client.label}`;
  };
  return packages.map((published) => ({ published, whyNot: whyNot(published) }));
}

function recordOf({ registry, name }: Package, status: PublicRecord['status'], note: string): PublicRecord {
  return { category: 'registry', source: registry, status, name, note };
}

function uncheckedRecord({ published, whyNot }: Planned): PublicRecord {
  return recordOf(published, 'not-checked', whyNot ?? 'not looked up');
}

async function lookUpPackage(
  web: WebClient,
  subject: LookUpSubject,
  published: Package,
  report: (record: PublicRecord) => void,
): Promise<void> {
  const { name, registry } = published;
  const client = REGISTRIES[registry];
  const reply = await client.find(web, name);
  if (reply.status === 'absent')
    return report(recordOf(published, 'absent', client.whyAbsent ?? `not published on ${client.label}`));
  if (reply.status === 'unknown') return report(recordOf(published, 'unknown', reply.reason));
  const listing = reply.value;
  const { status, note } = await judgeOwnership(
    web,
    listing,
    subject,
    client.repositoryOf?.(name) ?? published.repository,
  );
  const record = { ...recordOf(published, status, note), ...(listing.url && { url: listing.url }) };
  // A stranger's version and downloads say nothing about the target.
  if (status === 'namesake') return report(record);
  const listed = {
    ...record,
    version: listing.version,
    ...(listing.published && { published: listing.published }),
    ...(listing.downloads && { downloads: listing.downloads }),
  };
  report(listed);
  const downloads = await client.countDownloads?.(web, name);
  if (downloads?.status === 'answered') report({ ...listed, downloads: downloads.value });
  if (downloads?.status === 'unknown') report({ ...listed, note: `${note}; downloads unknown: ${downloads.reason}` });
}

/** One record for each package that the target publishes. */
export const registryInquiry: Inquiry = {
  recipients(subject, env) {
    const clients = plan(subject, () => env).flatMap(({ published, whyNot }) =>
      whyNot ? [] : REGISTRIES[published.registry],
    );
    // A package that names another repository may have moved, which only the forge knows.
    const forge = clients.length > 0 ? forgeOf(subject.repository)?.forge.label : undefined;
    return unique(present([...clients.flatMap((client) => client.recipients?.(env) ?? client.label), forge]));
  },
  unchecked: (subject, env) => plan(subject, () => env).map(uncheckedRecord),
  async run(subject, web, report) {
    const planned = plan(subject, (client) => client.settings?.(web) ?? web.system.env);
    const records = planned.map(uncheckedRecord);
    report([...records]);
    const lookUps = planned.map(async ({ published, whyNot }, index) => {
      if (whyNot) return;
      const update = (record: PublicRecord): void => {
        records[index] = record;
        report([...records]);
      };
      await lookUpPackage(web, subject, published, update).catch((error: unknown) =>
        update(recordOf(published, 'unknown', causeOf(error))),
      );
    });
    await Promise.all(lookUps);
  },
};

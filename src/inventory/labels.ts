import type { Doc, Registry } from '../survey/files/findings.ts';
import type { BackingService } from '../survey/runtime/backing-services.ts';
import type { PublicCategory, PublicRecord, PublicStatus } from '../survey/web/public-record.ts';
import { REGISTRIES } from '../survey/web/registries/registries.ts';
import { present, uniqueBy } from '../text/lists.ts';
import { rounded } from '../text/wording.ts';
import type { DerivedKind } from './derived.ts';
import type { DispatchRow } from './dispatch/rows.ts';
import type { ToolchainEntry } from './toolchain.ts';
import type { CommandSource, Component } from './visible/components.ts';

export const DOC_LABELS: Record<Doc['type'], string> = {
  readme: 'README',
  folder: 'Documentation folder',
  changelog: 'Changelog',
  guide: 'Guide',
  generated: 'Generated docs',
  man: 'Man page',
};

export const DERIVED_LABELS: Record<DerivedKind, string> = {
  beautify: 'Beautified',
  'source-map': 'Original source',
  decompile: 'Decompiled',
  unpack: 'Unpacked',
  'split-bundle': 'Split bundle',
  'database-schema': 'Database schema',
};

export const CATEGORY_LABELS: Record<PublicCategory, string> = {
  docs: 'Official docs',
  registry: 'Package registry',
  qa: 'Community Q&A',
  issues: 'Issue tracker',
  tutorials: 'Tutorials',
  blogs: 'Blog posts',
  sdks: 'Third-party SDKs',
  plugins: 'Plugins/extensions',
  integrations: 'Integrations',
};

const STATUS_LABELS: Record<PublicStatus, string> = {
  found: 'Yes',
  unconfirmed: 'Unconfirmed',
  namesake: 'Namesake only',
  absent: 'No',
  unknown: 'Could not ask',
  'not-checked': 'Not checked',
};

const SERVICE_LABELS: Record<string, string> = {
  stackoverflow: 'Stack Overflow',
  github: 'GitHub',
  gitlab: 'GitLab',
  codeberg: 'Codeberg',
  hn: 'Hacker News',
  devto: 'dev.to',
  searxng: 'SearXNG',
  brave: 'Brave Search',
  tavily: 'Tavily',
};

export function sourceLabel({ source }: PublicRecord): string {
  return SERVICE_LABELS[source] ?? REGISTRIES[source as Registry]?.label ?? source;
}

/** A link in the target's own files that nobody has visited. */
export function isOnlyDeclared({ source, status }: PublicRecord): boolean {
  return source === 'declared' && status === 'unconfirmed';
}

export function statusLabel(record: PublicRecord): string {
  return isOnlyDeclared(record) ? 'Declared' : STATUS_LABELS[record.status];
}

/** The answers by category, a repeated failure once; and what nobody asked, where no other service answered instead. */
export function shownRecords(records: PublicRecord[]): { answered: PublicRecord[]; pending: PublicRecord[] } {
  const asked = records.filter(({ status }) => status !== 'not-checked');
  const inOrder = Object.keys(CATEGORY_LABELS).flatMap((wanted) => asked.filter(({ category }) => category === wanted));
  const isCovered = ({ category }: PublicRecord): boolean =>
    category !== 'registry' && asked.some((other) => other.category === category);
  return {
    answered: uniqueBy(inOrder, (record) => JSON.stringify({ ...record, queries: undefined })),
    pending: records.filter((record) => record.status === 'not-checked' && !isCovered(record)),
  };
}

export function recordFacts({ name, version, published, downloads, note }: PublicRecord): string[] {
  return present([
    present([name, version]).join(' '),
    published && `published ${published.slice(0, 10)}`,
    downloads && `${rounded(downloads.count)} downloads (${downloads.period})`,
    note,
  ]);
}

export function rolesOf({ roles, inTurn, handoff }: DispatchRow): string {
  return roles.join(inTurn ? ' → ' : ', ') + (handoff ? ` → ${handoff} handoff` : '');
}

const KIND_LABELS: Record<Component['kind'], string> = {
  server: 'server',
  'web-ui': 'web UI',
  app: 'desktop or mobile app',
  cli: 'CLI',
  library: 'library',
  workspace: 'workspace',
  infrastructure: 'infrastructure',
  data: 'data project',
  unknown: '(kind unknown)',
};

export function kindLabel({ language, kind }: Component): string {
  return present([language, KIND_LABELS[kind]]).join(' ');
}

export const TOOLCHAIN_LABELS: Record<ToolchainEntry['category'], string> = {
  'package-manager': 'Package managers',
  'task-runner': 'Task runners',
  lint: 'Linters',
  format: 'Formatters',
  typecheck: 'Type checkers',
  security: 'Security scanners',
};

export const BASIS_LABELS: Record<CommandSource['basis'], string> = {
  ci: 'CI',
  task: 'task',
  convention: 'convention',
};

export const NEED_LABELS: Record<NonNullable<BackingService['need']>, string> = {
  default: 'used by default',
  optional: 'optional',
  test: 'only for tests',
};

export interface VersionControl {
  vcs: 'git';
  commit: string | null;
  commits: number;
  branches: number;
  tags: number;
  latestTag: string | null;
  contributors: number;
  bots: number;
  platform: string | null;
  /** Days, as in `2024-11-20`. */
  first: string | null;
  last: string | null;
  shallow: boolean;
}

export type History =
  | { status: 'found'; versionControl: VersionControl /** `host/owner/name` */; repository: string | undefined }
  | { status: 'absent' }
  | { status: 'unknown'; reason: string };

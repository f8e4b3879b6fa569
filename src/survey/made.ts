/** What `make derived` made of one of the target's files. */
export interface MadeSource {
  kind: 'source-map' | 'beautify' | 'unpack';
  /** As an inventory path. */
  from: string;
  files: MadeFile[];
}

export interface MadeFile {
  /** Within the workspace's `derived/`. */
  place: string;
  bytes: number;
  /** The inventory path that it stands for, which may be off-limits by itself. */
  original: string;
  isThirdParty?: boolean;
}

export interface MadeSources {
  /** Absolute, with forward slashes and a closing one. */
  location: string;
  made: MadeSource[];
}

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
  /** Other paths that it may stand for, as a map's names are not always whole. */
  mayBe?: string[];
  /** Its name in a map, if that does not say where it starts. */
  shortName?: string;
  isThirdParty?: boolean;
}

export interface MadeSources {
  /** Absolute, with forward slashes and a closing one. */
  location: string;
  made: MadeSource[];
}

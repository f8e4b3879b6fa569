export type PublicCategory =
  'docs' | 'registry' | 'qa' | 'issues' | 'tutorials' | 'blogs' | 'sdks' | 'plugins' | 'integrations';

/** `absent` means that we asked and there is nothing; `unknown`, that we could not get an answer. */
export type PublicStatus = 'found' | 'unconfirmed' | 'namesake' | 'absent' | 'unknown' | 'not-checked';

/** One answer about the product. What is not known is left out. */
export interface PublicRecord {
  category: PublicCategory;
  /** A service's name in lower case, or `declared` for a link in the target's own files. */
  source: string;
  status: PublicStatus;
  /** The package that was looked up. */
  name?: string;
  url?: string;
  version?: string;
  published?: string;
  downloads?: { count: number; period: string };
  /** How many questions, issues, posts, projects or pages really name the product. */
  count?: number;
  /** `comprehensive` is for a documentation site. */
  extent?: 'comprehensive' | 'substantial' | 'sparse';
  /** Of SDKs, plugins and integrations. */
  languages?: string[];
  /** A few words for a reader: the evidence, or why there is no answer. */
  note?: string;
  /** Searches that nobody has run yet, for an agent to take over. */
  queries?: string[];
}

export type LookUpResult = Omit<PublicRecord, 'category' | 'source'>;

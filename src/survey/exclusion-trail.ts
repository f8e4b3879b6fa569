/** What one run leaves for the next about its paths and globs. The lists hold digests, so that they name nothing. */
export interface ExclusionTrail {
  /** Git's renames have been followed up to this commit, and this time of its index. */
  commit?: string;
  indexTime?: number;
  matched: string[];
  /** They matched once, and no longer do. */
  lost: string[];
  /** They match nothing, as what they matched has another name, or the user has confirmed that it is gone. */
  renamed: string[];
  /** They came of a rename, which does not bring them back once they are lifted. */
  followed: string[];
}

export const NO_TRAIL: ExclusionTrail = { matched: [], lost: [], renamed: [], followed: [] };

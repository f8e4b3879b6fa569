/** One thing that an agent must be kept from. Each adapter words it in its agent's own rules. */
export type Restriction =
  /** Absolute, and a folder ends in a slash. */
  | { kind: 'path'; path: string }
  /** `pattern` is in gitignore syntax, anchored at the absolute folder `base`. */
  | { kind: 'glob'; base: string; pattern: string }
  | { kind: 'port'; port: number }
  /** With a `port`, only that port of the host. */
  | { kind: 'host'; host: string; port?: number }
  | { kind: 'git-history' };

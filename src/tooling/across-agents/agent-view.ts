interface Loaded {
  name: string;
  /** Relative to the project when it is the project's, else absolute. */
  path: string;
  /** An estimate of what it costs at every start. */
  tokens: number;
}

/** What one agent gets in this project, as `discover tools --json` prints it. */
export interface AgentView {
  name: string;
  /** With the rules that always load. A file's tokens include what it imports. */
  instructions: Loaded[];
  skills: Loaded[];
  /** A server's tokens are not known without starting it. */
  servers: Omit<Loaded, 'tokens'>[];
  /** At every start. Claude Code's include its agents, commands and memory. */
  tokens: number;
  /** Only its own files are listed, as we do not know what else it reads, or when. */
  isPartial: boolean;
}

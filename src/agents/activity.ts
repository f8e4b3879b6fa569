import type { Files } from '../system/files.ts';
import type { System } from '../system/system.ts';

/** One tool call. Its texts come from a transcript and may hold secrets: reduce them to patterns, and keep none. */
export interface ToolCall {
  tool: string;
  /** In milliseconds; 0 when the record has none. */
  time: number;
  /** The folder that was recorded with it. */
  cwd: string | undefined;
  /** Of a shell call. */
  command?: string;
  /** Of a call that reads or edits a file, as recorded. */
  file?: string;
  /** Of a call that failed: the start of its result. */
  error?: string;
}

/** Is shown each distinct call once, in order, with its result, one transcript after another. */
export interface CallObserver {
  /** A subagent's transcript has its parent's session, and follows it. */
  begin(session: string): void;
  see(call: ToolCall): void;
  end(): void;
}

export interface UseCount {
  count: number;
  /** In milliseconds. */
  last: number;
}

/** What a project's transcripts add up to. */
export interface Activity {
  sessions: { found: number; valid: number; first?: number; last?: number };
  unreadableLines: number;
  /** Transcripts and folders that could not be read. */
  unknown: { subject: string; reason: string }[];
  /** By tool name, MCP tools included. */
  toolCalls: Map<string, UseCount>;
  /** By the name as it was called or typed, without a slash. Claude Code's own typed commands are among them. */
  typedCommands: Map<string, UseCount>;
  /** By the name given to the Skill tool. Here and below, a refused call is no use. */
  skillCalls: Map<string, UseCount>;
  /** By agent type, under either name of the agent tool. */
  agentCalls: Map<string, UseCount>;
  /** By the tool's full `mcp__` name. */
  serverCalls: Map<string, UseCount>;
  /** The full `mcp__` names that any log lists as offered. */
  offeredTools: Set<string>;
  /** Hook events that the logs show to have happened, such as `PreCompact`. */
  events: Set<string>;
  /** `release`, `deploy` and `hotfix`, where a branch began so. */
  branchKinds: Set<string>;
}

export interface ReadingProgress {
  bytes: number;
  totalBytes: number;
}

export interface ReadingOptions {
  project: string;
  allProjects?: boolean;
  /** The newest sessions, with their subagents. */
  maxSessions?: number;
  observer?: CallObserver;
  /** Ends the reading, which then gives what it has so far. */
  signal?: AbortSignal;
  onProgress?(progress: ReadingProgress): void;
}

/** Reads the logs that an agent keeps of its sessions. */
export interface TranscriptReader {
  readActivity(system: System, options: ReadingOptions): Promise<Activity>;
  /** The folders in which work counts as work on the project. */
  foldersOf(files: Files, project: string): { holds(cwd: string): boolean };
}

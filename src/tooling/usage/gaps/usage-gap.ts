import type { Action } from '../shell/actions.ts';

export interface CommandPattern extends Pick<Action, 'pattern' | 'purpose'> {
  isUnlisted?: boolean;
  /** The form in which it was run most. */
  line?: string;
  /** It succeeded at the project's top, with no argument beyond the pattern. */
  worksAtTop?: boolean;
}

export interface SkillRemedy {
  form: 'skill';
  name: string;
  description: string;
  /** Paragraphs. */
  orders: string[];
  isManualOnly?: boolean;
}

/** A hook runs its `lines` when Claude is about to stop. */
export type Remedy = SkillRemedy | { form: 'hook'; lines: string[] };

/** An agent takes work away and comes back with a result. A skill acts at the right moment in the conversation. */
export type AutomationKind = 'skill' | 'agent' | 'hook';

export interface Procedure {
  /** In our own plain words: `run the tests with go test after editing`. */
  steps: string;
  /** What a skill must do to cover it. None for searching and fixing. */
  commands: CommandPattern[];
  fits: AutomationKind;
}

export type UsageGapKind = 'bash-command' | 'workflow' | 'stack' | 'error-pattern' | 'co-edit';

/** Work that is done by hand and could be automated. Its texts hold patterns only, never a transcript's words. */
export interface UsageGap {
  kind: UsageGapKind;
  /** The pattern: `npm test`, `Edit → npm test`, `PostgreSQL`, `permission denied`, or the files of a set. */
  subject: string;
  count: number;
  /** A short phrase that stands beside the subject: `47 runs in 12 sessions, 30 of them right after an edit`. */
  evidence: string;
  /** One sentence that says what to add. */
  candidate: string;
  /** A command or settings rule, ready to paste. */
  snippet?: string;
  /** What `--apply` writes. Missing when the project declares no command for it. */
  remedy?: Remedy;
  /** Set when it is a repeated procedure that mostly succeeded. */
  procedure?: Procedure;
}

/** Something that the project is built on, with the file that says so. */
export interface StackEvidence {
  kind: 'dependency' | 'image' | 'file' | 'ci';
  /** A dependency in lower case, a container image, a config file's name, or an action or program that CI uses. */
  name: string;
  path: string;
}

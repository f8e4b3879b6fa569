/** Something that a project declares so that it can be started by name: a script, a target, a recipe or an alias. */
export interface Task {
  /** What reads it. Every package manager that runs the scripts of `package.json` counts as `npm`. */
  runner: string;
  name: string;
  /** As it is typed in its folder: `pnpm run lint`. */
  command: string;
  /** Its steps, each for a shell of its own. Missing when it is code that we do not follow. */
  body?: readonly string[];
  /** The tasks of the same runner that it runs first. */
  needs?: readonly string[];
  /** It cannot be typed as it stands: it needs an argument, or is only for other tasks to call. */
  needsArgument?: boolean;
  /** Its runner starts it when given no name. */
  isDefault?: boolean;
  /** It runs a compiler, perhaps through rules for patterns, which its body does not show. */
  compiles?: boolean;
}

/** The tasks of a folder, whose path ends in a slash or is empty. */
export type TasksIn = (folder: string) => readonly Task[];

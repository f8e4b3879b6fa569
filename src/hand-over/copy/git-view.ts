// What git tracks or would track. `git ls-files --others` would say it too, but it enters folders that are off-limits.
import { join, relative, resolve } from 'node:path';
import { isClosedToGit } from '../../file-index/git-inputs.ts';
import { ignorePatterns, isCatchAll, TrackedFiles } from '../../file-index/git-rules.ts';
import { type Pattern, PatternStack } from '../../file-index/patterns.ts';
import { findWorkTree, inheritedRules, readRuleFile } from '../../file-index/repository.ts';
import { leadsOffLimits, type PathTest, withoutOffLimits } from '../../file-index/without-off-limits.ts';
import { pathFromGit } from '../../survey/git/changes.ts';
import { GitError, gitText } from '../../system/git.ts';
import type { System } from '../../system/system.ts';
import { forwardSlashes } from '../../target/target.ts';

/** How git sees the entries of one folder. */
export class GitView {
  constructor(
    private readonly tracked: TrackedFiles,
    /** Leads from the folder that `tracked` was listed in. */
    private readonly prefix: string,
    private readonly rules: PatternStack<boolean>,
    /** The user's own ignore file, which any rule of the project overrides. */
    private readonly userRules: PatternStack<boolean>,
  ) {}

  /** For a folder, given with its slash, whether anything beneath it is tracked. */
  tracks(tail: string): boolean {
    const path = this.prefix + tail;
    // A submodule is listed as a file is.
    return this.tracked.has(path) || (path.endsWith('/') && this.tracked.has(path.slice(0, -1)));
  }

  ignores(name: string, isFolder: boolean): boolean {
    return this.rules.match(name, isFolder) ?? this.userRules.match(name, isFolder) ?? false;
  }

  with(patterns: Pattern<boolean>[]): GitView {
    return new GitView(this.tracked, this.prefix, this.rules.with(patterns), this.userRules);
  }

  withoutRules(): GitView {
    return new GitView(this.tracked, this.prefix, new PatternStack(), new PatternStack());
  }

  into(name: string): GitView {
    return new GitView(this.tracked, `${this.prefix}${name}/`, this.rules.into(name), this.userRules.into(name));
  }
}

/** Asks the repositories among the sources, unless git would open something off-limits to answer. */
export class Repositories {
  /** The user's own ignore file, as the first repository that was viewed names it. */
  ignoreFile = '';

  constructor(
    private readonly system: System,
    private readonly isOffLimits: PathTest | undefined,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** Empty when git cannot or may not answer. */
  async ask(location: string, job: 'index' | 'history', args: string[], lines?: string[]): Promise<string> {
    const { system, signal } = this;
    const workTree = findWorkTree(system.files, resolve(location));
    if (!workTree || isClosedToGit(system, workTree, job, this.isOffLimits)) return '';
    const input = lines?.map((line) => `${line}\n`);
    return gitText(system, location, args, { signal, input }).catch((error) => {
      if (error instanceof GitError) return '';
      throw error;
    });
  }

  async viewOf(location: string, withoutCatchAll = false): Promise<GitView> {
    const { home, env } = this.system;
    const files = withoutOffLimits(this.system.files, this.isOffLimits);
    const folder = resolve(location);
    const keep = (pattern: Pattern<boolean>): boolean => !(withoutCatchAll && isCatchAll(pattern));
    const listing = await this.ask(location, 'index', ['ls-files', '-z']);
    const tracked = new TrackedFiles(listing.split('\0').map(pathFromGit).join('\0'));
    const workTree = findWorkTree(files, folder);
    let userRules = new PatternStack<boolean>();
    if (workTree) {
      const chosen = pathFromGit(await this.ask(location, 'index', ['config', '--path', 'core.excludesFile'])).trim();
      const file = resolve(workTree, chosen || join(env.XDG_CONFIG_HOME || join(home, '.config'), 'git', 'ignore'));
      this.ignoreFile ||= file;
      const way = forwardSlashes(relative(workTree, folder));
      userRules = userRules.with(ignorePatterns(readRuleFile(files, file)).filter(keep), way && `${way}/`);
    }
    return new GitView(tracked, '', inheritedRules(files, folder, keep).ignored, userRules);
  }

  /** Undefined when the folder's ignore file is off-limits. */
  ignoreFileIn(location: string): Pattern<boolean>[] | undefined {
    const [{ files }, path] = [this.system, `${location}.gitignore`];
    if (this.isOffLimits && leadsOffLimits(files, this.isOffLimits, path)) return undefined;
    return ignorePatterns(readRuleFile(files, path));
  }

  /** Whether the repository in `location` began with a commit that the target has too. */
  async isCloneOf(location: string, target: string): Promise<boolean> {
    const roots = (await this.ask(location, 'history', ['rev-list', '--max-parents=0', '--all'])).match(/\w+/g);
    if (!roots) return false;
    return /^commit$/m.test(await this.ask(target, 'history', ['cat-file', '--batch-check=%(objecttype)'], roots));
  }
}

// Which new files in a copy are nobody's work: what git ignores, and installed dependencies.
import { join, resolve } from 'node:path';
import { ignorePatterns, isCatchAll } from '../../file-index/git-rules.ts';
import { type Pattern, PatternStack } from '../../file-index/patterns.ts';
import { inheritedRules, readRuleFile } from '../../file-index/repository.ts';
import { type Folder, newFolder } from '../../file-index/tree.ts';
import { closedReason, isVirtualEnvironment } from '../../file-index/zones.ts';
import { attempt } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { nameOf, parentOf } from '../../text/paths.ts';
import { type CopyRecord, isReachable } from './record.ts';
import { OUR_FOLDER } from './rules.ts';

interface View {
  folder: Folder;
  rules: PatternStack<boolean>;
  /** Any rule of the project overrides them. */
  userRules: PatternStack<boolean>;
  isIgnored: boolean;
  isInstalled: boolean;
}

/** It reads the rule files itself, as git is never run in a copy. */
export class Ignored {
  private readonly views = new Map<string, View>();

  constructor(
    private readonly system: System,
    private readonly record: CopyRecord,
  ) {}

  /** A folder's place ends in a slash. */
  has(place: string): boolean {
    if (place.startsWith(OUR_FOLDER)) return true;
    if (place.endsWith('/')) return this.viewOf(place).isIgnored;
    return ignores(this.viewOf(parentOf(place)), nameOf(place), false);
  }

  private patternsAt(place: string): Pattern<boolean>[] {
    const [{ files }, { top }] = [this.system, this.record];
    const isFile = isReachable(files, top, place) && attempt(() => files.statLink(top + place))?.isFile();
    return isFile ? ignorePatterns(readRuleFile(files, top + place)) : [];
  }

  private topView(): View {
    const { files, env, home } = this.system;
    const { sources, ignoreFile } = this.record;
    // A rule such as `*`, from a repository around the target, would hide all work.
    const keep = (pattern: Pattern<boolean>): boolean => !isCatchAll(pattern);
    const own = ignoreFile || join(env.XDG_CONFIG_HOME || join(home, '.config'), 'git', 'ignore');
    const inherited = sources[0] && inheritedRules(files, resolve(sources[0].location), keep).ignored;
    return {
      folder: newFolder('', ''),
      rules: (inherited ?? new PatternStack<boolean>()).with(this.patternsAt('.git/info/exclude')),
      userRules: new PatternStack<boolean>().with(ignorePatterns(readRuleFile(files, own)).filter(keep)),
      isIgnored: false,
      isInstalled: false,
    };
  }

  private innerView(place: string): View {
    const [outer, name] = [this.viewOf(parentOf(place)), nameOf(place)];
    const folder = newFolder(name, place, outer.folder);
    return {
      folder,
      rules: outer.rules.into(name),
      userRules: outer.userRules.into(name),
      isIgnored: ignores(outer, name, true),
      isInstalled: outer.isInstalled || closedReason(folder) !== undefined,
    };
  }

  private viewOf(place: string): View {
    const known = this.views.get(place);
    if (known) return known;
    const view = place === '' ? this.topView() : this.innerView(place);
    this.views.set(place, view);
    if (view.isIgnored) return view;
    const entries = attempt(() => this.system.files.list(this.record.top + place)) ?? [];
    // A folder's meaning can depend on the names beside it.
    view.folder.files = entries.map(({ name }) => ({ name })) as Folder['files'];
    // Dependencies that the project tracks are its own files.
    if (place !== '' && !this.record.folders.has(place))
      view.isIgnored = view.isInstalled || isVirtualEnvironment(entries);
    if (entries.some(({ name }) => name === '.gitignore'))
      view.rules = view.rules.with(this.patternsAt(`${place}.gitignore`));
    return view;
  }
}

function ignores({ isIgnored, rules, userRules }: View, name: string, isFolder: boolean): boolean {
  return isIgnored || (rules.match(name, isFolder) ?? userRules.match(name, isFolder) ?? false);
}

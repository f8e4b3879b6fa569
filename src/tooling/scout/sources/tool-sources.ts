import { claudeCode } from '../../../agents/agents.ts';
import { Guard } from '../../../file-index/guard.ts';
import type { System } from '../../../system/system.ts';
import type { GitOrigin } from '../../../target/origin.ts';
import { unique, uniqueBy } from '../../../text/lists.ts';
import { type Catalog, isActive } from '../../catalog/artifact.ts';
import { foldersAbove } from '../../catalog/claude-code/project.ts';
import { readSettings } from '../../catalog/claude-code/settings.ts';
import { ArtifactFinder } from '../../catalog/finder.ts';
import { CLAUDE_CODE, portableSkills, type SkilledAgent, skillsInFolders } from './agent-skills.ts';
import { builtInTools } from './built-ins.ts';
import { Catalogs } from './catalogs.ts';
import { type ClaudeSetup, type InstalledPlugins, installedPlugins, toolsElsewhere } from './elsewhere.ts';
import { isUsableHere, type KnownTool, knownToolsOf, nearestFirst } from './known-tool.ts';

export interface ToolSourceOptions {
  /** Whose tools are judged. Claude Code, unless given. */
  agent?: SkilledAgent;
  /** Absolute paths. */
  catalogs?: string[];
  /** Those of them that are clones, which no install command may name. */
  clones?: ReadonlyMap<string, GitOrigin>;
  isOffLimits?(absolutePath: string): boolean;
}

interface Installed {
  machine: ClaudeSetup;
  plugins: InstalledPlugins;
  tools: KnownTool[];
}

/** Every place in which the scout looks. Nothing is read until more than `active` is asked for. */
export class ToolSources {
  readonly project: string;
  readonly agent: SkilledAgent;
  readonly isForClaude: boolean;
  readonly active: KnownTool[];
  readonly finder: ArtifactFinder;
  readonly clones: ReadonlyMap<string, GitOrigin>;
  private readonly named: string[];
  private readonly inClaude: KnownTool[];
  private foundInFolders?: KnownTool[];
  private foundInstalled?: Installed;
  private gathered?: KnownTool[];
  private offersAny = false;

  constructor(
    readonly system: System,
    private readonly catalog: Catalog,
    { agent = CLAUDE_CODE, catalogs = [], clones = new Map(), isOffLimits }: ToolSourceOptions = {},
  ) {
    this.agent = agent;
    this.isForClaude = agent.id === CLAUDE_CODE.id;
    this.clones = clones;
    this.project = catalog.project;
    this.named = unique(catalogs);
    this.finder = new ArtifactFinder(new Guard(system.files, catalog.project, isOffLimits));
    this.inClaude = nearestFirst(knownToolsOf(catalog.entries.filter(isActive), () => ({ type: 'active' })));
    this.active = this.isForClaude ? this.inClaude : this.inFolders().filter(isUsableHere);
  }

  /** Here or elsewhere on this machine. It reads no catalog, which takes longer than a small survey. */
  get installed(): KnownTool[] {
    return this.gatherInstalled().tools;
  }

  /** The nearest first. Throws an `ArgumentError` for a named catalog that cannot be used. */
  get all(): KnownTool[] {
    return this.gather();
  }

  get hasCatalog(): boolean {
    this.gather();
    return this.offersAny;
  }

  /** What could not be read, and so was not searched. */
  get unknown(): Catalog['unknown'] {
    this.gather();
    return uniqueBy([...this.catalog.unknown, ...this.finder.unknown], ({ subject }) => subject);
  }

  private inFolders(): KnownTool[] {
    this.foundInFolders ??= skillsInFolders(this.system, this.finder, this.project, this.agent);
    return this.foundInFolders;
  }

  private gatherInstalled(): Installed {
    if (this.foundInstalled) return this.foundInstalled;
    const { system, finder, catalog, project, active } = this;
    const places = claudeCode.layout.userPaths(system);
    const settings = readSettings(finder, project, foldersAbove(system, project), places.config);
    const machine: ClaudeSetup = { finder, catalog, places, settings };
    const plugins = installedPlugins(machine);
    const builtIn = builtInTools(settings).filter(({ id }) => !active.some((own) => own.id === id && !own.plugin));
    const ofClaude = [...this.inClaude, ...toolsElsewhere(machine, plugins)];
    const found = this.isForClaude
      ? [...ofClaude, ...builtIn, ...this.inFolders()]
      : [...this.inFolders(), ...portableSkills(ofClaude)];
    // One file may lie in several agents' folders, by a link.
    const tools = uniqueBy(nearestFirst(found), (tool) =>
      tool.entry ? `${tool.id} ${finder.real(tool.entry.inner.file)}` : `${tool.kind} ${tool.id}`,
    );
    this.foundInstalled = { machine, plugins, tools };
    return this.foundInstalled;
  }

  private gather(): KnownTool[] {
    if (this.gathered) return this.gathered;
    const { machine, plugins, tools } = this.gatherInstalled();
    const catalogs = new Catalogs(this.system, machine, plugins);
    const named = this.named.flatMap((path) => catalogs.named(path, this.clones.get(path)?.text));
    const offered = [...named, ...catalogs.onThisMachine()];
    this.offersAny = offered.length > 0;
    this.gathered = nearestFirst([...tools, ...(this.isForClaude ? offered : portableSkills(offered))]);
    return this.gathered;
  }
}

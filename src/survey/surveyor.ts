import { Boundary } from '../file-index/boundary.ts';
import type { PathTest } from '../file-index/without-off-limits.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import type { SocketTable } from '../system/sockets.ts';
import type { System } from '../system/system.ts';
import { findTarget, type Target } from '../target/target.ts';
import { findConverters } from './converters.ts';
import { readDeclaredLimits } from './declared-limits.ts';
import { type Findings, visibleFindings } from './files/findings.ts';
import type { ScanProgress } from './files/scan.ts';
import { type GitHistory, readGitHistory } from './git/history.ts';
import { pathTestOf } from './path-test.ts';
import { backingServicesOf, closedServices } from './runtime/backing-services.ts';
import {
  askEngines,
  contactServices,
  containersOf,
  type EngineReplies,
  observeServices,
  withContainers,
} from './runtime/services.ts';
import { ScannedTrees } from './scanned-trees.ts';
import { newSurvey, type Phase, type PhaseState, type Scope, type Survey } from './survey.ts';
import type { LookUpSubject } from './web/inquiry.ts';
import { lookUp } from './web/look-up.ts';
import type { PublicRecord } from './web/public-record.ts';

/** What the machine says of its services. It does not depend on the target. */
type Look = { table: Promise<SocketTable>; replies: Promise<EngineReplies> };
type Outcome = Extract<PhaseState, 'done' | 'partial' | 'waiting'>;

/** Runs the phases, with or without a screen. Each step can be stopped, and then keeps what it has found. */
export class Surveyor {
  survey: Survey;
  /** Set while a folder is being walked. Apart from the survey, so that its ten updates a second derive nothing. */
  progress: ScanProgress | undefined;
  onChange: () => void = () => {};
  private readonly controllers = new Map<Phase | 'engines', AbortController>();
  readonly scanned: ScannedTrees;
  private earlyLook: Look | undefined;

  constructor(
    private readonly system: System,
    target: Target,
    /** Our own output, as absolute paths. */
    ownFiles: readonly string[],
    /** The folder whose agent settings may close paths. */
    private readonly project: string,
    knowledge?: Knowledge,
  ) {
    this.survey = newSurvey(target, system.now());
    this.scanned = new ScannedTrees(system, target, ownFiles, knowledge);
  }

  /** Phases 1 and 4. Walks only the folders that need it. `afterWalk` runs while git is still answering. */
  async scanFiles(scope: Scope, afterWalk?: () => Promise<void>): Promise<void> {
    await this.run('filesystem', async (signal) => {
      const walk = this.scanned.scan(scope, signal, (progress) => {
        this.progress = progress;
        this.onChange();
      });
      const history = this.history(scope, signal);
      const trees = await walk;
      const missingFolders = scope.addedFolders.filter((path) => !findTarget(this.system.files, path));
      await afterWalk?.();
      const [tree] = this.survey.target.onlyFile ? [] : trees;
      const declared = tree && readDeclaredLimits(this.system, tree, this.project, this.pathTest(scope));
      const found = { trees, missingFolders, declared, history: await history };
      this.progress = undefined;
      this.update(found);
      return trees.every(({ isComplete }) => isComplete) ? 'done' : 'partial';
    });
    await this.run('derived', async () => {
      this.update({ converters: findConverters(this.system.programs) });
      return this.survey.phases.filesystem === 'done' ? 'done' : 'partial';
    });
  }

  /** Phase 2. Call it only once the user has agreed. */
  async lookUp(subject: LookUpSubject): Promise<void> {
    await this.run('web', async (signal) => {
      const publish = (records: PublicRecord[]): void => this.update({ lookUp: { asked: subject, records } });
      const records = await lookUp(this.system, subject, signal, publish);
      publish(records);
      return signal.aborted || records.some(({ status }) => status === 'unknown') ? 'partial' : 'done';
    });
  }

  /** Lets the socket table and the container engines answer while the files are being walked. */
  lookEarly(): void {
    const controller = new AbortController();
    this.controllers.set('engines', controller);
    this.earlyLook = this.look(controller.signal);
  }

  private look(signal: AbortSignal): Look {
    return { table: this.system.sockets.readTable(signal), replies: askEngines(this.system, signal) };
  }

  /** The first half of phase 3, which contacts no port. */
  async observeServices(scope: Scope, extraPorts: number[]): Promise<void> {
    await this.run('services', async (signal) => {
      const { target } = this.survey;
      const closed = this.closedPorts(scope);
      const input = {
        location: target.location,
        findings: this.findings(scope),
        extraPorts,
        isOffLimits: (port: number) => closed.includes(port),
        isPathOffLimits: this.pathTest(scope) ?? (() => false),
      };
      const { table, replies } = this.earlyLook ?? this.look(signal);
      this.earlyLook = undefined;
      const observed = observeServices(this.system, input, await table);
      this.update({ services: observed });
      this.update({ services: withContainers(observed, containersOf(this.system, await replies, input)) });
      return signal.aborted ? 'partial' : 'waiting';
    });
  }

  /** The second half of phase 3. Ports that are off-limits are left alone, whoever asks. */
  async contactServices(scope: Scope, approvedPorts: number[]): Promise<void> {
    const { services, phases } = this.survey;
    if (!services || phases.services !== 'waiting') return;
    await this.run('services', async (signal) => {
      const closed = this.closedPorts(scope);
      const input = {
        ports: approvedPorts.filter((port) => !closed.includes(port)),
        findings: this.findings(scope),
      };
      const publish = (latest: typeof services): void => this.update({ services: latest });
      publish(await contactServices(this.system, services, input, signal, publish));
      return signal.aborted ? 'partial' : 'done';
    });
  }

  /** Stops a running phase, or passes over one that has not begun. */
  skip(phase: Phase): void {
    if (this.survey.phases[phase] === 'waiting') this.setPhase(phase, 'skipped');
    this.controllers.get(phase)?.abort();
    if (phase === 'services') this.controllers.get('engines')?.abort();
  }

  stop(): void {
    for (const controller of this.controllers.values()) controller.abort();
  }

  private async run(phase: Phase, work: (signal: AbortSignal) => Promise<Outcome>): Promise<void> {
    const controller = new AbortController();
    this.controllers.set(phase, controller);
    this.setPhase(phase, 'running');
    this.setPhase(phase, await work(controller.signal));
  }

  private setPhase(phase: Phase, state: PhaseState): void {
    this.update({ phases: { ...this.survey.phases, [phase]: state } });
  }

  update(change: Partial<Survey>): void {
    this.survey = { ...this.survey, ...change };
    this.onChange();
  }

  /** Those that are off-limits by number, and those of the services that are. */
  closedPorts(scope: Scope): number[] {
    if (scope.services.length === 0) return scope.ports;
    const findings = this.findings(scope);
    return [...scope.ports, ...closedServices(findings, backingServicesOf(findings), scope.services).ports];
  }

  pathTest(scope: Scope): PathTest | undefined {
    return pathTestOf(this.system.files, this.survey.target, scope);
  }

  private findings(scope: Scope): Findings {
    const boundary = new Boundary(scope.paths, scope.globs);
    const all = this.survey.trees.map(({ findings }) => findings);
    return visibleFindings(all, (path) => boundary.hides(path));
  }

  private async history(scope: Scope, signal: AbortSignal): Promise<GitHistory> {
    const { target, history } = this.survey;
    const isKnown = this.scanned.hasExclusionsOf(scope) && history.status === 'found';
    if (!scope.readsHistory || target.onlyFile) return { status: 'absent' };
    if (isKnown) return history;
    return readGitHistory(this.system, target.location, signal, this.pathTest(scope), this.scanned.cacheFor(scope));
  }
}

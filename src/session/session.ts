import { isDeepStrictEqual } from 'node:util';
import { originAddition } from '../decisions/additions.ts';
import type { Decisions } from '../decisions/decisions.ts';
import { add, exclude } from '../decisions/edits.ts';
import { isClosedUrl, scopeOf } from '../decisions/scope.ts';
import { digestOf } from '../decisions/trail.ts';
import { type Assessment, assess } from '../inventory/assess.ts';
import { buildInventory } from '../inventory/build.ts';
import type { Inventory } from '../inventory/inventory.ts';
import type { ScanProgress } from '../survey/files/scan.ts';
import { fetchOnDemand } from '../survey/origins.ts';
import { withSavedWebAndServices } from '../survey/recalled.ts';
import type { Phase, Scope, Survey } from '../survey/survey.ts';
import { Surveyor } from '../survey/surveyor.ts';
import { UserError } from '../system/errors.ts';
import type { Origin } from '../target/origin.ts';
import { present, unique } from '../text/lists.ts';
import type { makeDerived } from '../workspace/derived/make.ts';
import { DERIVED, DERIVED_RECORD, keepOnly, readMade } from '../workspace/derived/record.ts';
import { type Written, writeInventory } from '../workspace/write-inventory.ts';
import { keepTrail } from './checkout-trail.ts';
import { exclusionsCalled } from './gone.ts';
import type { Plan } from './plan.ts';
import { Queues } from './queues.ts';
import { followRenames } from './renames.ts';
import { ServiceChecks } from './service-checks.ts';
import { sinceSaved } from './since-saved.ts';
import { ToolingReviews, type ToolingState } from './tooling-reviews.ts';

/** What the user agreed to have sent, contacted and read. */
export interface Consent {
  web: boolean;
  /** Left out, they are the default ports. */
  ports?: number[];
  usage: boolean;
}

export interface SessionState extends ToolingState {
  survey: Survey;
  progress: ScanProgress | undefined;
  decisions: Decisions;
  canUndo: boolean;
}

export interface Assessed {
  assessment: Assessment;
  inventory: Inventory;
}

/** One run: open, consent, decide, undo, write. It alone orders the phases, for every face. */
export class Session {
  private readonly surveyor: Surveyor;
  private readonly tooling: ToolingReviews;
  private readonly services: ServiceChecks;
  private readonly listeners = new Set<(state: SessionState) => void>();
  private decisions: Decisions;
  private readonly undoStack: Decisions[] = [];
  private latest: (Assessed & Pick<SessionState, 'survey' | 'reviews'>) | undefined;
  private mayLookUp = false;
  /** The digests of the exclusions that the user has confirmed to be gone. */
  private readonly confirmedGone: string[];
  private readonly stopper = new AbortController();
  private readonly queues = new Queues(this.stopper.signal);

  constructor(readonly plan: Plan) {
    const { system, target, workspace, project, decisions } = plan;
    this.decisions = decisions;
    this.confirmedGone = exclusionsCalled(plan, decisions.exclusions, plan.gone).map(digestOf);
    this.surveyor = new Surveyor(system, target, workspace.ownFiles, project, plan.knowledge);
    this.tooling = new ToolingReviews(plan, () => this.announce());
    this.services = new ServiceChecks(this.surveyor, this.queues, plan.extraPorts, () => this.scope);
    this.readMade();
    this.surveyor.onChange = () => this.announce();
  }

  get state(): SessionState {
    const { survey, progress } = this.surveyor;
    return { ...this.tooling.state, survey, progress, decisions: this.decisions, canUndo: this.undoStack.length > 0 };
  }

  /** Derived again only when the survey or the decisions have changed. */
  get assessed(): Assessed {
    const { survey, reviews, decisions } = this.state;
    if (
      this.latest?.survey !== survey ||
      this.latest.reviews !== reviews ||
      this.latest.assessment.decisions !== decisions
    ) {
      const assessment = this.assess(decisions);
      this.latest = { survey, reviews, assessment, inventory: buildInventory(assessment) };
    }
    return this.latest;
  }

  get hasUnsavedDecisions(): boolean {
    return !isDeepStrictEqual(this.decisions, this.plan.workspace.decisions);
  }

  get defaultPorts(): number[] {
    return this.services.defaultPorts;
  }

  subscribe(listener: (state: SessionState) => void): void {
    this.listeners.add(listener);
  }

  /** Starts what needs no consent. Resolves once there is something to consent to. */
  async open(): Promise<void> {
    const { surveyor, plan } = this;
    const scanned = this.queues.add('scan', () => this.scan());
    if (!plan.services) {
      surveyor.skip('services');
      return scanned;
    }
    surveyor.lookEarly();
    await this.services.observe(scanned);
  }

  /** Resolves once the usage history is read. Nothing that is written depends on that, so a write does not wait. */
  async consent({ web, ports, usage }: Consent): Promise<void> {
    const { surveyor } = this;
    if (web) this.lookUp();
    else surveyor.skip('web');
    this.services.contact(ports);
    if (!usage) return;
    await this.queues.endOf('scan');
    if (!this.isStopped) await this.reviewTooling('usage');
  }

  /** Every phase, with the plan standing in for the user's consent. Rejects when the plan's signal aborts. */
  async runUnattended(): Promise<void> {
    const { web = false, readsUsage, signal } = this.plan;
    signal?.throwIfAborted();
    signal?.addEventListener('abort', this.stop);
    try {
      await Promise.all([this.open(), this.consent({ web, usage: readsUsage }), this.settled()]);
    } finally {
      signal?.removeEventListener('abort', this.stop);
      this.surveyor.stop();
    }
    signal?.throwIfAborted();
  }

  /** Calling it is consent. What is sent comes only from files that are not off-limits by then. */
  readonly lookUp = (): void => {
    if (this.surveyor.survey.phases.web === 'running') this.surveyor.skip('web');
    this.mayLookUp = true;
    this.queues.add('lookUp', () => this.surveyor.lookUp(this.assessed.assessment.product), this.queues.endOf('scan'));
  };

  readonly decide = (edit: (decisions: Decisions) => Decisions): void => {
    const edited = edit(this.decisions);
    if (isDeepStrictEqual(edited, this.decisions)) return;
    this.undoStack.push(this.decisions);
    this.adopt(edited);
  };

  /** Fetches an origin, and adds it once it is there. */
  async addOrigin(origin: Origin, showProgress: (line: string) => void): Promise<void> {
    const addition = originAddition(this.plan.target, origin);
    if (isClosedUrl(origin.text, this.scope.urls))
      throw new UserError(`${origin.text} is off-limits. Lift that exclusion first.`);
    const fetching = fetchOnDemand({ ...this.plan, showProgress, signal: this.stopper.signal }, origin).then(() =>
      this.decide((decisions) => add(decisions, addition)),
    );
    // A write waits for it.
    this.queues.hold('fetch', fetching);
    await fetching.catch((error: unknown) => (this.isStopped ? undefined : Promise.reject(error)));
  }

  /** Makes the derived sources that need no outside tool, from what is not off-limits by now. */
  makeDerived(showProgress?: (line: string) => void): ReturnType<typeof makeDerived> {
    const making = this.catchUp().then(async () => {
      const watcher = { showProgress, signal: AbortSignal.any(present([this.stopper.signal, this.plan.signal])) };
      const { makeDerived } = await import('../workspace/derived/make.ts');
      const result = await makeDerived(this.plan.system.files, this.plan.workspace, this.assessed.assessment, watcher);
      this.readMade();
      return result;
    });
    this.queues.hold('scan', making);
    return making;
  }

  /** Removes the derived sources that are out of date, or that come from what is off-limits by now. */
  pruneDerived({ made }: Assessment = this.assessed.assessment): void {
    const { system, workspace, target } = this.plan;
    if (workspace.has(DERIVED_RECORD)) keepOnly(system.files, workspace, target, made.made);
  }

  /** The exclusions stay. Once they match again, they are watched again. */
  confirmGone(items: string[]): void {
    this.confirmedGone.push(...exclusionsCalled(this.plan, this.decisions.exclusions, items).map(digestOf));
    this.surveyor.update({ trail: this.withConfirmed(this.surveyor.survey.trail) });
    this.announce();
  }

  /** Remembers, for this checkout, what the exclusions match now. */
  keepMatches(starts = this.confirmedGone.length > 0): void {
    if (this.surveyor.survey.phases.filesystem === 'done')
      keepTrail(this.plan, this.assessed.assessment.matches.trail, starts);
  }

  readonly undo = (): void => {
    const earlier = this.undoStack.pop();
    if (earlier) this.adopt(earlier);
  };

  rereadAgentTooling(): void {
    this.queues.add('scan', () => this.reviewTooling('upkeep'));
  }

  /** Only after the user has agreed to its being read. */
  rereadUsage(): void {
    this.rereadAgentTooling();
    this.queues.add('scan', () => this.reviewTooling('usage'));
  }

  rescan(): void {
    this.queues.add('scan', () => {
      this.surveyor.scanned.forget();
      return this.scan();
    });
  }

  /** Until this is called, a new exclusion is only subtracted, and what was learnt from its files may linger. */
  catchUp(): Promise<void> {
    return this.queues.add('scan', () => (this.surveyor.scanned.isMadeUnder(this.scope) ? undefined : this.scan()));
  }

  /** Takes what the web and the services said from a saved inventory. */
  recall(saved: unknown): void {
    this.surveyor.update(withSavedWebAndServices(this.surveyor.survey, saved, this.assessed.assessment.product));
  }

  /** Contacts only the ports that the user has agreed to. */
  recheckServices(): void {
    this.services.recheck();
  }

  /** Stops a running phase. It keeps what it has found. */
  skip(phase: Phase): void {
    this.surveyor.skip(phase);
  }

  /** Ends what is running, and drops what was queued behind it. */
  readonly stop = (): void => {
    this.stopper.abort();
    this.surveyor.stop();
  };

  /** Resolves when no phase is running or queued. False if the session was stopped. */
  async settled(): Promise<boolean> {
    await Promise.all([this.catchUp(), this.queues.emptied()]);
    return !this.isStopped;
  }

  /** Saves the decisions and leaves the inventory as it is. */
  async saveDecisions(): Promise<void> {
    await this.tooling.shareAnswers(this.decisions);
    await this.plan.workspace.saveDecisions(this.decisions);
    this.keepMatches();
  }

  /** Writes what a survey under the final decisions finds. Faces call the hand-over's `writeWorkspace` instead. */
  async write(): Promise<Written> {
    const { workspace, target } = this.plan;
    await this.tooling.shareAnswers(this.decisions);
    while (await this.settled()) {
      const written = await writeInventory(
        workspace,
        this.decisions,
        await sinceSaved(this.plan, this.assessed.assessment.history),
        (merged) => (this.surveyor.scanned.isMadeUnder(scopeOf(merged, target)) ? this.assessSaved(merged) : undefined),
      );
      if (written) {
        this.pruneDerived(written.assessment);
        this.keepMatches();
        return written;
      }
      // Another run has saved an exclusion meanwhile.
      this.adopt(workspace.decisions);
    }
    throw this.stopper.signal.reason;
  }

  /** The decisions as they are saved are a copy, and differ only if another run has saved some meanwhile. */
  private assessSaved(merged: Decisions): Assessment {
    return isDeepStrictEqual(merged, this.decisions) ? this.assessed.assessment : this.assess(merged);
  }

  private assess(decisions: Decisions): Assessment {
    return assess(this.surveyor.survey, decisions, this.plan.table, this.tooling.state.reviews);
  }

  private reviewTooling(subject: 'upkeep' | 'usage'): Promise<void> {
    const { scope, surveyor, plan } = this;
    const walked = plan.target.path === plan.project ? surveyor.survey.trees[0] : undefined;
    const limits = { isOffLimits: surveyor.pathTest(scope), readsHistory: scope.readsHistory };
    return this.tooling.read({ subject, walked, ...limits, signal: this.stopper.signal });
  }

  private readMade(): void {
    const { system, workspace, target } = this.plan;
    this.surveyor.update({ made: readMade(system.files, workspace.pathOf(DERIVED), target) });
  }

  private get isStopped(): boolean {
    return this.stopper.signal.aborted;
  }

  /** Renames are followed first, so that a renamed folder is never opened. No undo takes that back. */
  private async scan(): Promise<void> {
    const { exclusions, ...found } = await followRenames(
      this.plan,
      this.decisions,
      this.surveyor.survey.trail,
      this.stopper.signal,
    );
    if (exclusions.length > 0) {
      this.decisions = exclude(this.decisions, ...exclusions);
      for (const [index, earlier] of this.undoStack.entries()) this.undoStack[index] = exclude(earlier, ...exclusions);
    }
    this.surveyor.update({ ...found, trail: this.withConfirmed(found.trail) });
    if (!this.isStopped) await this.surveyor.scanFiles(this.scope, () => this.reviewTooling('upkeep'));
    // The files say which ports and processes are the target's.
    if (this.plan.services && this.surveyor.survey.services) this.recheckServices();
  }

  private withConfirmed(trail: Survey['trail']): Survey['trail'] {
    const { confirmedGone } = this;
    return confirmedGone.length > 0 ? { ...trail, renamed: unique([...trail.renamed, ...confirmedGone]) } : trail;
  }

  private get scope(): Scope {
    return scopeOf(this.decisions, this.plan.target);
  }

  /** Looks again at whatever the new decisions open up. */
  private adopt(decisions: Decisions): void {
    const { surveyor } = this;
    const [earlierName, closedPorts] = [this.decisions.name, surveyor.closedPorts(this.scope)];
    this.decisions = decisions;
    this.announce();
    this.queues.add('scan', () => (surveyor.scanned.covers(this.scope) ? undefined : this.scan()));
    if (decisions.name !== earlierName && this.mayLookUp) this.lookUp();
    if (closedPorts.some((port) => !surveyor.closedPorts(this.scope).includes(port)) && surveyor.survey.services) {
      this.recheckServices();
    }
  }

  private announce(): void {
    for (const listener of this.listeners) listener(this.state);
  }
}

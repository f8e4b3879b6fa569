import type { Scope } from '../survey/survey.ts';
import type { Surveyor } from '../survey/surveyor.ts';
import { unique, without } from '../text/lists.ts';
import type { Queues } from './queues.ts';

/** Looks at what is running, and contacts only the ports that the user has agreed to. */
export class ServiceChecks {
  /** Undefined until the user has been asked. */
  private approvedPorts: number[] | undefined;
  /** Those among them that were agreed to as the target's own. */
  private ownPorts: number[] = [];

  constructor(
    private readonly surveyor: Surveyor,
    private readonly queues: Queues,
    private readonly namedPorts: number[],
    /** Asked when a check's turn comes, since the decisions may change while it waits. */
    private readonly scope: () => Scope,
  ) {}

  /** The ports that are contacted unless the user says otherwise: the target's own, and those that the user named. */
  get defaultPorts(): number[] {
    const listening = this.surveyor.survey.services?.listening ?? [];
    const own = listening.filter(({ owner }) => owner === 'target').map(({ port }) => port);
    return unique([...own, ...this.namedPorts]);
  }

  /** Needs no consent. */
  observe(after?: Promise<void>): Promise<void> {
    return this.queues.add('probe', () => this.surveyor.observeServices(this.scope(), this.namedPorts), after);
  }

  /** Calling it is consent. Left out, the ports are the default ones. */
  contact(ports?: number[]): void {
    this.queues.add('probe', () => {
      this.ownPorts = this.defaultPorts;
      this.approvedPorts = ports ?? this.ownPorts;
      return this.surveyor.contactServices(this.scope(), this.approvedPorts);
    });
  }

  recheck(): void {
    this.observe();
    this.queues.add('probe', () => {
      if (!this.approvedPorts) return undefined;
      const noLongerOwn = without(this.ownPorts, this.defaultPorts);
      return this.surveyor.contactServices(this.scope(), without(this.approvedPorts, noLongerOwn));
    });
  }
}

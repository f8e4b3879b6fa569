import type { Decisions } from '../decisions/decisions.ts';
import { UserError } from '../system/errors.ts';
import { present } from '../text/lists.ts';
import type { ToolingRequest, ToolingReview } from '../tooling/gaps/review.ts';
import type { Plan } from './plan.ts';

export interface ToolingState {
  /** Replaced, never changed. */
  reviews: readonly ToolingReview[];
  isReadingUsage: boolean;
}

/** The latest gaps in the project's agent tooling. They are read beside the survey, and are no part of it. */
export class ToolingReviews {
  state: ToolingState = { reviews: [], isReadingUsage: false };
  private readonly latest: Partial<Record<ToolingRequest['subject'], ToolingReview>> = {};

  constructor(
    private readonly plan: Plan,
    private readonly onChange: () => void,
  ) {}

  async read(request: Omit<ToolingRequest, 'project' | 'table'>): Promise<void> {
    const { system, project, table } = this.plan;
    const isUsage = request.subject === 'usage';
    if (isUsage) this.update({ isReadingUsage: true });
    try {
      const { reviewTooling } = await import('../tooling/gaps/review.ts');
      this.latest[request.subject] = await reviewTooling(system, { ...request, project, table });
    } finally {
      const reviews = present([this.latest.upkeep, this.latest.usage]);
      this.update({ reviews, ...(isUsage && { isReadingUsage: false }) });
    }
  }

  /** Failing to pass an answer on does not stop the write. */
  async shareAnswers({ gaps }: Decisions): Promise<void> {
    try {
      for (const review of this.state.reviews) await review.shareAnswers?.(gaps);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.plan.workspace.notices.push(error.message);
    }
  }

  private update(change: Partial<ToolingState>): void {
    this.state = { ...this.state, ...change };
    this.onChange();
  }
}

import { counted } from '../../../text/wording.ts';
import type { CommandPattern, Remedy, UsageGap } from './usage-gap.ts';

/** When a call was made. Sessions are numbered in the order in which they were read. */
export interface CallTime {
  session: number;
  time: number;
}

/** What one session repeats may be that day's task alone. */
export const LEAST_SESSIONS = 2;
const MOST_FORMS = 16;

export class Occurrences {
  count = 0;
  sessions = 0;
  last = 0;
  private lastSession = -1;

  add({ session, time }: CallTime): void {
    this.count++;
    if (session !== this.lastSession) this.sessions++;
    this.lastSession = session;
    this.last = Math.max(this.last, time);
  }

  /** `47 runs in 12 sessions`. */
  phrase(unit: string): string {
    return `${counted(this.count, unit)} in ${counted(this.sessions, 'session')}`;
  }
}

/** A gap with what the ranking needs to know of it. */
export interface UnrankedGap {
  /** Where there are `commands`, its candidate and remedy are made from them. */
  gap: Omit<UsageGap, 'candidate'> & Partial<UsageGap>;
  form: Remedy['form'];
  commands: CommandPattern[];
  tally: Pick<Occurrences, 'count' | 'sessions' | 'last'>;
  /** How much its remedy helps, where 1 is a specific remedy that surely does. */
  worth: number;
}

/** A copy that does not keep alive the long text from which it was cut. */
function detached(text: string): string {
  return Buffer.from(text).toString();
}

/** A table of limited size. When it is full, the rarer half makes room, so a habit that begins late still counts. */
export class BoundedCounts<Row extends { count: number }> {
  readonly rows = new Map<string, Row>();

  constructor(
    private readonly most: number,
    private readonly create: (key: string) => Row,
  ) {}

  of(key: string): Row {
    const known = this.rows.get(key);
    if (known) return known;
    if (this.rows.size >= this.most) {
      const rarestFirst = [...this.rows].sort(([, a], [, b]) => a.count - b.count);
      for (const [rare] of rarestFirst.slice(0, this.most / 2)) this.rows.delete(rare);
    }
    const copy = detached(key);
    const row = this.create(copy);
    this.rows.set(copy, row);
    return row;
  }
}

/** The forms in which one thing was run. */
export class Forms extends BoundedCounts<Occurrences> {
  constructor() {
    super(MOST_FORMS, () => new Occurrences());
  }

  /** The one that most sessions used. */
  get usual(): string | undefined {
    return [...this.rows].sort(([, a], [, b]) => b.sessions - a.sessions || b.count - a.count)[0]?.[0];
  }
}

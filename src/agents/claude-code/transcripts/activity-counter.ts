import { at, listAt, textAt } from '../../../text/loose-data.ts';
import type { Activity, CallObserver, UseCount } from '../../activity.ts';
import { wasRefused } from '../../tool-names.ts';
import { IdSet } from './id-set.ts';
import type { LineVisitor } from './lines.ts';
import { callIn, failureIn, isToolName, type OpenCall, typedCommandIn } from './messages.ts';
import type { Skimmer } from './skimmer.ts';

const SHORTEST_VALID_SESSION = 2 * 60_000;
const FEWEST_VALID_CALLS = 5;
/** A call waits this many later calls for news that it failed, so results that succeeded need no parsing. */
const WAITING_CALLS = 128;
const MOST_EMBEDDED_CALLS = 1024;

const EVENT_NAME = /^[A-Z][A-Za-z]{1,40}$/;
const BRANCH_KIND = /^(release|deploy|hotfix)(?:s|ment)?(?![a-z])/i;
const EVENTS_BY_SUBTYPE = new Map([
  ['compact_boundary', ['PreCompact', 'PostCompact']],
  ['stop_hook_summary', ['Stop']],
]);

function countUse(uses: Map<string, UseCount>, name: string, time: number): void {
  const use = uses.get(name);
  if (!use) return void uses.set(name, { count: 1, last: time });
  use.count++;
  use.last = Math.max(use.last, time);
}

/** Adds records to the history, a session at a time. */
export class ActivityCounter implements LineVisitor {
  readonly activity: Activity = {
    sessions: { found: 0, valid: 0 },
    unreadableLines: 0,
    unknown: [],
    toolCalls: new Map(),
    typedCommands: new Map(),
    skillCalls: new Map(),
    agentCalls: new Map(),
    serverCalls: new Map(),
    offeredTools: new Set(),
    events: new Set(),
    branchKinds: new Set(),
  };
  private readonly skimmer: Skimmer;
  private readonly observer: CallObserver | undefined;
  private readonly seen = new IdSet();
  private waiting: OpenCall[] = [];
  /** Subagents' calls as progress records show them. They wait until the subagents' own logs have been read. */
  private embedded: OpenCall[] = [];
  /** As many of the session's call ids as it takes to be valid. */
  private readonly firstCalls = new Set<string>();
  private first = Number.POSITIVE_INFINITY;
  private last = 0;
  private branch: string | undefined;

  constructor(skimmer: Skimmer, observer: CallObserver | undefined) {
    this.skimmer = skimmer;
    this.observer = observer;
  }

  line(start: number, end: number): void {
    const outcome = this.skimmer.skim(start, end);
    try {
      if (outcome === 'record') this.record();
      else if (outcome === 'torn') this.activity.unreadableLines++;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      this.activity.unreadableLines++;
    }
  }

  tooLong(): void {
    this.activity.unreadableLines++;
  }

  beginTranscript(session: string): void {
    this.observer?.begin(session);
  }

  endTranscript(): void {
    for (const open of this.waiting.splice(0)) this.count(open);
    this.observer?.end();
  }

  /** `hasOwnLog` is false for subagents whose parent's transcript is gone. */
  endSession(session: string, hasOwnLog: boolean): void {
    const unlogged = this.embedded.splice(0).filter(({ id }) => this.seen.add(id));
    if (unlogged.length > 0) {
      this.beginTranscript(session);
      this.waiting = unlogged;
      this.endTranscript();
    }
    const { sessions } = this.activity;
    if (hasOwnLog && (this.last > 0 || this.firstCalls.size > 0)) sessions.found++;
    if (hasOwnLog && this.last - this.first >= SHORTEST_VALID_SESSION && this.firstCalls.size >= FEWEST_VALID_CALLS)
      sessions.valid++;
    if (this.last > 0) {
      sessions.first = Math.min(sessions.first ?? this.first, this.first);
      sessions.last = Math.max(sessions.last ?? 0, this.last);
    }
    this.firstCalls.clear();
    this.first = Number.POSITIVE_INFINITY;
    this.last = 0;
  }

  private record(): void {
    const { skimmer, activity } = this;
    const { fields } = skimmer;
    const time = skimmer.time();
    if (time > 0 && time < this.first) this.first = time;
    if (time > this.last) this.last = time;
    this.noteBranch(skimmer.text(fields.branch));
    const event = skimmer.text(fields.hookEvent);
    if (event && !activity.events.has(event) && EVENT_NAME.test(event)) activity.events.add(event);
    if (skimmer.has(fields.subtype))
      for (const implied of EVENTS_BY_SUBTYPE.get(skimmer.text(fields.subtype) ?? '') ?? [])
        activity.events.add(implied);
    if (skimmer.has(fields.addedNames))
      for (const name of listAt(skimmer.value(fields.addedNames)))
        if (isToolName(name) && name.startsWith('mcp__')) activity.offeredTools.add(name);
    if (skimmer.notable) this.message(time);
  }

  private message(time: number): void {
    const { skimmer } = this;
    const { fields } = skimmer;
    const type = skimmer.text(fields.type);
    if (type === 'assistant') this.noteCalls(skimmer.value(fields.blocks), time, false);
    else if (type === 'system') this.noteTyped(skimmer.value(fields.content), time);
    else if (type === 'user') {
      const content = skimmer.value(fields.blocks);
      this.noteFailures(content, this.waiting);
      this.noteTyped(content, time);
    } else if (type === 'progress') {
      const record = skimmer.value(fields.embedded);
      const content = at(record, 'message', 'content');
      if (textAt(record, 'type') === 'assistant') this.noteCalls(content, time, true);
      else this.noteFailures(content, this.embedded);
    }
  }

  private noteBranch(branch: string | undefined): void {
    if (branch === undefined || branch === this.branch) return;
    this.branch = branch;
    const kind = BRANCH_KIND.exec(branch)?.[1];
    if (kind) this.activity.branchKinds.add(kind.toLowerCase());
  }

  private noteCalls(content: unknown, time: number, isEmbedded: boolean): void {
    if (!Array.isArray(content)) return;
    const cwd = this.skimmer.text(this.skimmer.fields.cwd);
    for (const block of content) {
      const open = callIn(block, time, cwd);
      if (!open) continue;
      if (this.firstCalls.size < FEWEST_VALID_CALLS) this.firstCalls.add(open.id);
      if (isEmbedded) this.embedded.push(open);
      const due = isEmbedded ? this.embedded.length > MOST_EMBEDDED_CALLS && this.embedded.shift() : open;
      if (due && this.seen.add(due.id)) this.waiting.push(due);
      const oldest = this.waiting.length > WAITING_CALLS && this.waiting.shift();
      if (oldest) this.count(oldest);
    }
  }

  private noteFailures(content: unknown, calls: OpenCall[]): void {
    for (const block of listAt(content)) {
      const failure = failureIn(block);
      const open = failure && calls.find(({ id }) => id === failure.id);
      if (open) open.call.error = failure.error;
    }
  }

  private noteTyped(content: unknown, time: number): void {
    const name = typedCommandIn(content);
    if (!name) return;
    const uuid = this.skimmer.text(this.skimmer.fields.uuid);
    if (!uuid || this.seen.add(uuid)) countUse(this.activity.typedCommands, name, time);
  }

  private count({ call, skill, agent }: OpenCall): void {
    const { activity } = this;
    countUse(activity.toolCalls, call.tool, call.time);
    this.observer?.see(call);
    if (wasRefused(call.error)) return;
    if (call.tool.startsWith('mcp__')) countUse(activity.serverCalls, call.tool, call.time);
    if (skill) countUse(activity.skillCalls, skill, call.time);
    if (agent) {
      countUse(activity.agentCalls, agent, call.time);
      activity.events.add('SubagentStart').add('SubagentStop');
    }
  }
}

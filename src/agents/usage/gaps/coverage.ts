import { captures } from '../../../text/loose-data.ts';
import type { CatalogEntry } from '../../catalog/artifact.ts';
import type { BodyOf } from '../bodies.ts';
import { type Action, actionsIn } from '../shell/actions.ts';
import { claimsPurpose, claimsSearchAndFix, mentions, namesProgramAndPurpose, quotesCommand } from './claims.ts';
import type { Command } from './usage-gap.ts';

interface Automation {
  isHook: boolean;
  description: string;
  text: string;
  actions: Action[];
}

/** What the active skills, commands and hooks already do. */
export class Coverage {
  private readonly automations: Automation[];

  constructor(active: CatalogEntry[], bodyOf: BodyOf, tasks: ReadonlySet<string>) {
    this.automations = active
      .filter(({ kind }) => kind === 'skill' || kind === 'command' || kind === 'hook')
      .map((entry) => {
        const isHook = entry.kind === 'hook';
        const description = withoutDisclaimers(`${entry.description}. ${entry.inner.whenToUse ?? ''}`);
        const parts = [entry.inner.runs ?? '', bodyOf(entry)];
        const text = [description, ...parts].join('\n');
        return {
          isHook,
          description,
          text,
          actions: (isHook ? parts : codeIn(text)).flatMap((it) => actionsIn(it, tasks)),
        };
      });
  }

  covers(command: Command): boolean {
    return this.automations.some((it) => runs(it, command) || describes(it, command));
  }

  hookRuns(command: Command): boolean {
    return this.automations.some((it) => it.isHook && runs(it, command));
  }

  coversSearchAndFix(): boolean {
    return this.automations.some((it) => claimsSearchAndFix(it.description));
  }

  namesAll(names: string[]): boolean {
    return this.automations.some(({ text }) => names.every((name) => mentions(text, name)));
  }
}

function withoutDisclaimers(description: string): string {
  return description.replace(/\b(not|never|don't|doesn't)\b[^.;]*/gi, '');
}

function codeIn(markdown: string): string[] {
  return [...captures(markdown, /```[^\n]*\n([\s\S]*?)```/g), ...captures(markdown, /`([^`\n]+)`/g)];
}

function runs({ actions, text, description }: Automation, command: Command): boolean {
  if (actions.some(({ pattern }) => pattern === command.pattern)) return true;
  return quotesCommand(text, command) || namesProgramAndPurpose(description, command);
}

/** A description of the purpose covers a command, unless the artifact does that job with another one. */
function describes({ description, actions }: Automation, command: Command): boolean {
  return claimsPurpose(description, command) && actions.every(({ purpose }) => purpose !== command.purpose);
}

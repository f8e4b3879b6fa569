import { captures } from '../../../text/loose-data.ts';
import type { CatalogEntry } from '../../catalog/artifact.ts';
import type { BodyOf } from '../bodies.ts';
import { type Action, actionsIn } from '../shell/actions.ts';
import { claimsSearchAndFix, mentions, namesProgramAndPurpose, quotesCommand } from './claims.ts';
import { type DeclaredCommands, declaredLine } from './declared-commands.ts';
import type { CommandPattern } from './usage-gap.ts';

const ORDER =
  /\b(run|runs|running|execute|executes|invoke|call|launch|with|via)\b|^\W*(use|then|first|finally)\b|!`|^\s*\d+[.)] .*`/i;
const NO_ORDER = /\b(not|never|don't|avoid|instead of|e\.g\.|such as|examples?|for instance)\b/i;
/** A command file with so few lines is nothing but its order. */
const FEWEST_LINES = 2;

interface Automation {
  isHook: boolean;
  description: string;
  text: string;
  /** The parts of the text that have something run. */
  orders: string;
  actions: Action[];
}

/** What the active skills, commands and hooks already do. */
export class ExistingAutomation {
  private readonly automations: Automation[];

  constructor(
    active: CatalogEntry[],
    bodyOf: BodyOf,
    private readonly declared: DeclaredCommands,
  ) {
    this.automations = active
      .filter(({ kind }) => kind === 'skill' || kind === 'command' || kind === 'hook')
      .map((entry) => {
        const isHook = entry.kind === 'hook';
        const description = withoutDisclaimers(`${entry.description}. ${entry.inner.whenToUse ?? ''}`);
        const body = bodyOf(entry);
        const ordered = isHook ? [entry.inner.runs ?? '', body] : ordersIn(`${description}\n\n${body}`);
        const actions = (isHook ? ordered : codeIn(ordered.join('\n'))).flatMap((it) => actionsIn(it, declared.tasks));
        return { isHook, description, text: `${description}\n${body}`, orders: ordered.join('\n'), actions };
      });
  }

  covers(command: CommandPattern): boolean {
    return this.automations.some((it) => this.runs(it, command));
  }

  hookRuns(command: CommandPattern): boolean {
    return this.automations.some((it) => it.isHook && this.runs(it, command));
  }

  coversSearchAndFix(): boolean {
    return this.automations.some((it) => claimsSearchAndFix(it.description));
  }

  speaksOf(phrase: string): boolean {
    return this.automations.some(({ description }) => mentions(description.toLowerCase(), phrase));
  }

  namesAll(names: string[]): boolean {
    return this.automations.some(({ text }) => names.every((name) => mentions(text, name)));
  }

  /** The line that the project declares for a command stands for it. */
  private runs({ actions, orders, description }: Automation, command: CommandPattern): boolean {
    const own = declaredLine(command, this.declared);
    if (actions.some(({ pattern }) => pattern === command.pattern)) return true;
    if (own && quotesCommand(orders, { ...command, pattern: own })) return true;
    return quotesCommand(orders, command) || namesProgramAndPurpose(description, command);
  }
}

function withoutDisclaimers(description: string): string {
  return description.replace(/\b(not|never|don't|doesn't)\b[^.;]*/gi, '');
}

function codeIn(markdown: string): string[] {
  return [...captures(markdown, /```[^\n]*\n([\s\S]*?)```/g), ...captures(markdown, /`([^`\n]+)`/g)];
}

/** The sentences that tell the agent to run something, and the blocks and lists that follow one, or a heading. */
function ordersIn(markdown: string): string[] {
  const parts = markdown.replace(/^---\n.*?\n---$/ms, '').match(/^[ \t]*```.*?^[ \t]*```|\S[^\n]*/gms) ?? [];
  let lead = '';
  return parts.flatMap((part) => {
    const [isBlock, isItem] = [/^\s*```/.test(part), /^[-*+] /.test(part)];
    const isLed = !NO_ORDER.test(lead) && (ORDER.test(lead) || (isBlock && /^#|^\d+[.)] /.test(lead)));
    if (!isBlock && !isItem) lead = part;
    if (isBlock) return isLed || parts.length <= FEWEST_LINES ? part : [];
    if (isItem && isLed && /:\W*$|^#/.test(lead) && !NO_ORDER.test(part)) return part;
    const sentences = part.split(/(?<=[^\d\s]{3}[.;])\s+/).filter((sentence) => !NO_ORDER.test(sentence));
    return sentences.filter(
      (sentence) => ORDER.test(sentence) || (parts.length <= FEWEST_LINES && sentence.startsWith('`')),
    );
  });
}

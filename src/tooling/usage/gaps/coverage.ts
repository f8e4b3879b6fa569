import { captures } from '../../../text/loose-data.ts';
import type { CatalogEntry } from '../../artifacts/artifact.ts';
import { type Action, actionsIn } from '../shell/actions.ts';
import { ADVICE } from './purposes.ts';

type Subject = Pick<Action, 'pattern' | 'purpose'>;

interface Automation {
  isHook: boolean;
  description: string;
  text: string;
  actions: Action[];
}

/** What the active skills, commands and hooks already do. */
export class Coverage {
  private readonly automations: Automation[];

  constructor(active: CatalogEntry[], bodyOf: (entry: CatalogEntry) => string) {
    this.automations = active
      .filter(({ kind }) => kind === 'skill' || kind === 'command' || kind === 'hook')
      .map((entry) => {
        const isHook = entry.kind === 'hook';
        const description = withoutDisclaimers(`${entry.description}. ${entry.inner.whenToUse ?? ''}`);
        const parts = [entry.inner.runs ?? '', bodyOf(entry)];
        const text = [description, ...parts].join('\n');
        return { isHook, description, text, actions: (isHook ? parts : codeIn(text)).flatMap((it) => actionsIn(it)) };
      });
  }

  covers(subject: Subject): boolean {
    return this.automations.some((it) => runs(it, subject) || describes(it, subject));
  }

  hookRuns(subject: Subject): boolean {
    return this.automations.some((it) => it.isHook && runs(it, subject));
  }

  isDescribed(description: RegExp): boolean {
    return this.automations.some((it) => description.test(it.description));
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

function mentions(text: string, phrase: string): boolean {
  const literal = phrase.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`(?<![\\w-])${literal}(?![\\w-]|:\\w)`).test(text);
}

function runs({ actions, text, description }: Automation, { pattern, purpose }: Subject): boolean {
  if (actions.some((action) => action.pattern === pattern)) return true;
  // A lone word such as `make` or `black` is ordinary English too, so in prose it counts only beside its purpose.
  if (/[ ./]/.test(pattern) && mentions(text, pattern)) return true;
  const [program = '', next = '-'] = pattern.split(' ');
  const lowered = description.toLowerCase();
  return next.startsWith('-') && mentions(lowered, program) && lowered.includes(purpose);
}

/** A description of the purpose covers a command, unless the artifact does that job with another one. */
function describes({ description, actions }: Automation, { purpose }: Subject): boolean {
  return Boolean(ADVICE[purpose].described?.test(description)) && actions.every((it) => it.purpose !== purpose);
}

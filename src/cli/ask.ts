import { createInterface } from 'node:readline';
import type { Terminal } from './context.ts';

/** Asks until `read` takes the answer. The end of the input is an empty answer, and Ctrl-C resolves to null. */
export function ask<Answer>(
  { stdin, stdout }: Terminal,
  question: string,
  read: (typed: string) => Answer | undefined,
): Promise<Answer | undefined | null> {
  const prompt = createInterface({ input: stdin, output: stdout, prompt: `${question} ` });
  return new Promise((resolve) => {
    const finish = (answer: Answer | undefined | null, endOfLine = ''): void => {
      prompt.removeAllListeners('close').close();
      stdout.write(endOfLine);
      resolve(answer);
    };
    prompt.on('line', (line) => {
      const answer = read(line.trim());
      if (answer !== undefined || line.trim() === '') finish(answer);
      else prompt.prompt();
    });
    prompt.on('SIGINT', () => finish(null, '\n')).on('close', () => finish(undefined, '\n'));
    stdout.write('\n');
    prompt.prompt();
  });
}

export function confirm(terminal: Terminal, question: string): Promise<boolean | undefined | null> {
  return ask(terminal, `${question} [y/N]`, (typed) => /^y(es)?$/i.test(typed));
}

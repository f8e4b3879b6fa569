import { forEachChild, parse, type SyntaxNode } from 'unbash';

/** A program with its arguments, without quotes, leading assignments or redirections. */
interface SimpleCommand {
  words: string[];
  /** It reads what an earlier command of a pipe wrote. */
  isPiped: boolean;
}

// The parser takes quadratic time over nested ones.
const MOST_SUBSTITUTIONS = 200;

/** Every command that a script would run, in order. Of broken text, those that can be made out. */
export function commandsIn(script: string): SimpleCommand[] {
  if (script.split('$(', MOST_SUBSTITUTIONS + 2).length > MOST_SUBSTITUTIONS + 1) return [];
  const found: SimpleCommand[] = [];
  const visit = (node: SyntaxNode, isPiped: boolean): void => {
    if (node.type === 'Pipeline') {
      for (const [index, command] of node.commands.entries()) visit(command, index > 0);
      return;
    }
    forEachChild(node, visitUnpiped);
    if (node.type !== 'Command' || !node.name) return;
    const words = [node.name.value];
    for (const argument of node.args) words.push(argument.type === 'Word' ? argument.value : argument.text);
    found.push({ words, isPiped });
  };
  const visitUnpiped = (node: SyntaxNode): void => visit(node, false);
  try {
    visitUnpiped(parse(script));
  } catch (error) {
    // Text can be nested deeper than the call stack goes.
    if (!(error instanceof RangeError)) throw error;
  }
  return found;
}

// As much of GitHub's `${{ }}` as can be known without a run.
import { at } from '../../text/loose-data.ts';
import { CHECKOUT, UNKNOWN } from './shell.ts';

/** By the first word of an expression: `matrix`, `env`, `inputs`, `runner`. */
export type Contexts = Record<string, unknown>;

type Value = string | boolean | undefined;

const GITHUB = { workspace: CHECKOUT };
/** What is never so when a proposed change passes its tests. */
const NOT_ON_A_CHANGE =
  /^(failure\(\)|cancelled\(\)|startsWith\(github\.ref, *'refs\/tags.*|github\.(event_name|ref_type) *== *'(release|schedule|tag|workflow_dispatch)'|.*cache-hit *== *'true')$/;

const isFalse = (value: Value): boolean => value === false || value === '';

function termOf(text: string, contexts: Contexts): Value {
  if (NOT_ON_A_CHANGE.test(text)) return false;
  const compared = /^([^=!]+)([=!])=([^=]+)$/.exec(text) ?? /^(startsWith|contains)\(([^,]+),([^,]+)\)$/.exec(text);
  if (compared) {
    const [, first = '', second = '', third = ''] = compared;
    const isCall = !/^[=!]$/.test(second);
    const [left, right] = [isCall ? second : first, third].map((side) =>
      termOf(side.trim(), contexts)?.toString().toLowerCase(),
    );
    if (left === undefined || right === undefined) return undefined;
    if (isCall) return first === 'contains' ? left.includes(right) : left.startsWith(right);
    return (left === right) === (second === '=');
  }
  if (text.startsWith('!')) {
    const value = termOf(text.replace(/^[! ]+/, ''), contexts);
    return value === undefined ? undefined : isFalse(value);
  }
  if (/^(true|false)$/.test(text)) return text === 'true';
  if (/^('[^']*'|[\d.]+)$/.test(text)) return text.replaceAll("'", '');
  if (!/^[\w.-]+$/.test(text)) return undefined;
  const [context = '', ...keys] = text.split('.');
  const value = at({ github: GITHUB, ...contexts }, context, ...keys);
  // A key that this entry of the matrix lacks is empty, as is an input that nobody gave.
  if (value === undefined)
    return /^(matrix|inputs)$/.test(context) && contexts[context] && keys.length === 1 ? '' : undefined;
  if (typeof value === 'boolean') return value;
  return typeof value === 'object' || String(value).includes('$') ? undefined : String(value);
}

function evaluated(expression: string, contexts: Contexts): Value {
  if (expression.length > 500 || /(^|[\s!])\(/.test(expression)) return undefined;
  const choices = expression.split('||').map((choice) => {
    const terms = choice.split('&&').map((term) => termOf(term.trim(), contexts));
    return terms.find(isFalse) ?? (terms.includes(undefined) ? undefined : terms.at(-1));
  });
  const first = choices.findIndex((value) => !isFalse(value));
  return choices.at(first);
}

export function filledIn(text: string, contexts: Contexts): string {
  return text.replace(/\$\{\{(.{0,500}?)\}\}/gs, (_, expression) => String(evaluated(expression, contexts) ?? UNKNOWN));
}

/** A condition that cannot be settled counts as met. */
export function mayRun(owner: unknown, contexts: Contexts): boolean {
  const condition = at(owner, 'if');
  return condition === undefined || !isFalse(evaluated(String(condition).replace(/\$\{\{|\}\}/g, ' '), contexts));
}

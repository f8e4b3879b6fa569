import { groupBy } from '../../text/lists.ts';

/** Names parted by spaces, each of which may be the last part of a dotted one, or a pattern for the whole path. */
export type CallNames = string | RegExp;

/**
 * One piece of a build file. `a(b)`, `a b`, `a = b`, `a: b` and `"a" => b` are all a call of `a` with the argument `b`.
 * A lone word or operator is a call with no arguments, a list is a call of its bracket, and a string has only `text`.
 */
export class Call {
  /** As it is written: `spec.add_dependency`. */
  path = '';
  /** The last part of the path: `add_dependency`. */
  name = '';
  text: string | undefined;
  /** What gives it its argument, where that is no call: `=`, `:`, `:=`. */
  operator: string | undefined;
  args: Call[] = [];
  /** The statements of its block. */
  body: Call[] = [];
  /** What follows it in the same expression: an operator, or a chained call. */
  next: Call | undefined;
  /** Whether it starts a statement, in the file or in a block. */
  isStatement = false;
  readonly parent: Call | undefined;
  /** A script is searched dozens of times. */
  private inner: Call[] | undefined;
  private constants: Map<string, [Call, ...Call[]]> | undefined;

  constructor(parent?: Call) {
    this.parent = parent;
  }

  /** Those that fit, at any depth in its arguments, its body and the rest of its expression, in the order written. */
  filter(fits: (call: Call) => boolean): Call[] {
    this.inner ??= this.flattened();
    return this.inner.filter(fits);
  }

  private flattened(): Call[] {
    const found: Call[] = [];
    const visit = (call: Call): void => {
      if (call !== this) found.push(call);
      for (const inner of call.args) visit(inner);
      for (const inner of call.body) visit(inner);
      if (call.next) visit(call.next);
    };
    visit(this);
    return found;
  }

  all(names: CallNames): Call[] {
    return this.filter(isNamed(names));
  }

  has(names: CallNames): boolean {
    return this.all(names).length > 0;
  }

  /** The nearest call of that name around it. */
  enclosing(names: CallNames): Call | undefined {
    return this.parent && (isNamed(names)(this.parent) ? this.parent : this.parent.enclosing(names));
  }

  /** Its own text, or else the strings among its arguments, those in lists too. */
  get strings(): string[] {
    if (this.text !== undefined) return [this.text];
    return this.args.flatMap((one) => (/^[[({]?$/.test(one.path) ? one.strings : []));
  }

  /** The string that its arguments start with, if nothing is interpolated into it. */
  get value(): string | undefined {
    const [first] = this.args;
    const text = (this.text ?? (first && /^[[(]?$/.test(first.path) ? first.value : undefined))?.trim();
    return text && !/[#$]\{|^\$\w/.test(text) ? text : undefined;
  }

  /** The value of the first call of that name that is given a string. */
  setting(names: CallNames): string | undefined {
    return this.all(names).find(({ strings }) => strings.length > 0)?.value;
  }

  /** What the file's first statement of that name is given: `"1.0"` for `@version "1.0"` or `VERSION = "1.0"`. */
  constant(name: string): Call | undefined {
    if (this.parent) return this.parent.constant(name);
    this.constants ??= groupBy(
      this.filter(({ isStatement, args }) => isStatement && args.length > 0),
      ({ path }) => path,
    );
    return this.constants.get(name)?.[0].args[0];
  }

  /** Its first argument or, where that is a lone name, the constant of that name. */
  get resolved(): Call | undefined {
    const [first] = this.args;
    return first && /^@?\w+$/.test(first.path) && first.args.length === 0 ? this.constant(first.path) : first;
  }
}

function isNamed(names: CallNames): (call: Call) => boolean {
  if (names instanceof RegExp) return ({ path }) => names.test(path);
  const wanted = names.split(' ');
  return ({ name }) => wanted.includes(name);
}

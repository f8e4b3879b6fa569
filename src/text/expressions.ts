export interface Matcher {
  test(text: string): boolean;
}

// Shaped like a path, with few and short names, so that no glob backtracks far in it.
const LONG_TEXT = '/'.padStart(50, '\n').repeat(20);

/**
 * For a long expression that is tried more than once. V8 compiles one twice, to bytecode and then to machine code,
 * unless the first text has 1,000 characters. Going straight to machine code takes less than half the time.
 */
export function compiledOnce(source: string, flags = ''): RegExp {
  const expression = new RegExp(source, flags);
  expression.test(LONG_TEXT);
  return expression;
}

/** Built on first use, as a survey never reaches most. */
export function lazily(build: () => Matcher): Matcher {
  let built: Matcher | undefined;
  return {
    test(text) {
      built ??= build();
      return built.test(text);
    },
  };
}

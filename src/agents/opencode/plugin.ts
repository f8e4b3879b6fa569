import { REFUSAL } from '../address-patterns.ts';

/** The source of a plugin that refuses calls by address. An agent's own rules would outrank `permission` rules. */
export function boundaryPlugin(patterns: string[]): string {
  return `const addresses = ${JSON.stringify(patterns)}.map((pattern) => new RegExp('^' + pattern));
const isClosed = (text) => typeof text === 'string' && addresses.some((each) => each.test(JSON.stringify(text)));

export const Boundary = async () => ({
  'tool.execute.before': async (_, { args }) => {
    if (isClosed(args?.command) || isClosed(args?.url)) throw new Error(${JSON.stringify(REFUSAL)});
  },
});
`;
}

import { captures } from '../../text/loose-data.ts';

export const MOST_HOPS = 4;
const CODE_OR_COMMENT = /^[ \t]*```.*?^[ \t]*```|`[^`\n]*`|<!--.*?-->/gms;

/** The paths that an instruction file imports with `@`, as they are written. */
export function writtenImports(text: string): string[] {
  return captures(text.replace(CODE_OR_COMMENT, ''), /(?:^|\s)@([^\s#]{1,1024})/g);
}

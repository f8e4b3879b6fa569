// A flag of the command line is the option of the same name.
import * as z from 'zod/mini';
import { ArgumentError, causeOf } from '../system/errors.ts';
import { validated } from '../text/validate.ts';

export interface ProjectOptions {
  /** The folder whose agent tooling is meant. The current one by default. */
  project?: string;
}

/** A program's options have met no argument parser. */
export type OptionChecks<Options> = { [Name in keyof Required<Options>]: z.ZodMiniType<Options[Name]> };

/** Strict, because a misspelt option would silently drop an exclusion. */
export function checkedOptions<Options>(checks: Record<string, z.ZodMiniType>, options: unknown = {}): Options {
  try {
    return validated(z.object({ options: z.partial(z.strictObject(checks)) }), { options }).options as Options;
  } catch (error) {
    throw new ArgumentError(`${causeOf(error)}. The options are: ${Object.keys(checks).join(', ')}.`);
  }
}

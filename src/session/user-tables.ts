// The user's own tables, which a run is given once and then remembers.

import { absoluteFor, type Caller } from '../command/caller.ts';
import type { Decisions } from '../decisions/decisions.ts';
import { changeSettings } from '../decisions/edits.ts';
import { BUILT_IN_TABLE, type DispatchTable, parseDispatchTable } from '../inventory/dispatch/table.ts';
import { BUILT_IN, type Knowledge } from '../knowledge/knowledge.ts';
import { parseRules } from '../knowledge/rules-file.ts';
import { ArgumentError, causeOf } from '../system/errors.ts';
import { absolutePath, forwardSlashes, savedPath, type Target } from '../target/target.ts';
import { decodeOrRefuse } from '../text/decode.ts';
import type { SurveyOptions } from './options.ts';

const LARGEST_FILE = 2 ** 20;
const EXAMPLES = {
  dispatch: '{"tests": {"roles": ["test-reader"], "skill": "read-tests", "priority": "P1"}}',
  rules:
    '{"tools": [{"name": "acmelint", "category": "lint", "files": [".acmelint*"]}]}, with globs of at most three stars',
};

export interface UserTables {
  decisions: Decisions;
  table: DispatchTable;
  knowledge: Knowledge;
}

export function withUserTables(caller: Caller, target: Target, options: SurveyOptions, earlier: Decisions): UserTables {
  const chosen = (typed: string | undefined, remembered: string | undefined): string | undefined =>
    typed === undefined
      ? remembered
      : typed
        ? savedPath(target, forwardSlashes(absoluteFor(caller, typed)))
        : undefined;
  function read<Table>(name: keyof typeof EXAMPLES, saved: string, parse: (text: string) => Table): Table {
    const path = absolutePath(target, saved);
    try {
      const bytes = caller.system.files.readWhole(path, LARGEST_FILE);
      if (!bytes) throw new Error('it does not exist');
      return parse(decodeOrRefuse(bytes));
    } catch (error) {
      throw new ArgumentError((option) =>
        options[name]
          ? `Cannot use ${option(name)} ${options[name]}: ${causeOf(error)}. It should look like ${EXAMPLES[name]}`
          : `Cannot use ${path}, the remembered ${option(name)} file: ${causeOf(error)}. Mend it, or give an empty ${option(name)} to go without.`,
      );
    }
  }
  const dispatchFile = chosen(options.dispatch, earlier.dispatchFile);
  const rulesFile = chosen(options.rules, earlier.rulesFile);
  return {
    decisions: changeSettings(earlier, { rulesFile, dispatchFile }),
    table: dispatchFile === undefined ? BUILT_IN_TABLE : read('dispatch', dispatchFile, parseDispatchTable),
    // First, because the earlier pack's row wins.
    knowledge: rulesFile === undefined ? BUILT_IN : { own: read('rules', rulesFile, parseRules), ...BUILT_IN },
  };
}

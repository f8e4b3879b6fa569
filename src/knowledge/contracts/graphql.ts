import { type ContractReader, countIfAny, occurrences } from './reader.ts';

const REMARKS = /"""[\s\S]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"|#.*/g;
const TYPE_DEFINITION =
  /\b(?:(?:type|interface|input|enum)\s+\w+\s*(?:\{|@|implements\b)|union\s+\w+\s*[=@])|^(?:scalar|type) +\w+/gm;
const OPERATION = /^[ \t]*(?:(?:query|mutation|subscription)\b(?!\s*:)|fragment\s+\w+\s+on\b)/m;

/** Only a schema is a contract. Queries and fragments are a client's use of one. */
export const GRAPHQL: ContractReader<string> = {
  files: { extensions: ['graphql', 'graphqls', 'gql', 'gqls', 'sdl'], parse: (text) => text.replace(REMARKS, '') },
  describe(code) {
    // A selection may name a field `type`, but never at the start of a line.
    if (OPERATION.test(code) && !/^(extend )?(type|interface|input|enum|union|scalar) /m.test(code)) return undefined;
    const types = countIfAny(occurrences(code, TYPE_DEFINITION), 'type');
    return types ? { extent: types } : undefined;
  },
};

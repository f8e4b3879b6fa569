import { type ContractReader, extent, occurrences } from './reader.ts';

export const GRAPHQL: ContractReader<string> = {
  files: { extensions: ['graphql', 'graphqls', 'gql', 'gqls', 'sdl'], parse: String },
  describe(text) {
    const types = occurrences(text, /^[ \t]*(extend )?(type|interface|input|enum|union|scalar) +\w+/gm);
    const operations = occurrences(text, /^[ \t]*(query|mutation|subscription|fragment)\b *[\w({]/gm);
    const size = extent(types, 'type') ?? extent(operations, 'operation');
    return size ? { extent: size } : undefined;
  },
};

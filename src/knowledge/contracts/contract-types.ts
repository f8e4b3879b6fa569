import { ASYNCAPI, GRAPHQL_INTROSPECTION, JSON_SCHEMA, OPENAPI } from './data-files.ts';
import { DECLARATIONS } from './declarations.ts';
import { GRAPHQL } from './graphql.ts';
import { GRPC, PROTOBUF } from './protobuf.ts';
import type { ContractReader } from './reader.ts';
import { WSDL } from './wsdl.ts';

export type ContractType =
  'openapi' | 'graphql' | 'protobuf' | 'grpc' | 'json-schema' | 'asyncapi' | 'wsdl' | 'typescript-declarations';
export type ContractRow = 'openapi' | 'graphql' | 'protobuf' | 'other-contracts';

interface ContractRecord {
  label: string;
  /** The dispatch row that it feeds. */
  row: ContractRow;
  readers: readonly [ContractReader, ...ContractReader[]];
}

/** A file is of the first type that can describe it. */
export const CONTRACT_TYPES: Record<ContractType, ContractRecord> = {
  openapi: { label: 'OpenAPI', row: 'openapi', readers: [OPENAPI] },
  asyncapi: { label: 'AsyncAPI', row: 'other-contracts', readers: [ASYNCAPI] },
  graphql: { label: 'GraphQL', row: 'graphql', readers: [GRAPHQL, GRAPHQL_INTROSPECTION] },
  grpc: { label: 'gRPC', row: 'protobuf', readers: [GRPC] },
  protobuf: { label: 'Protobuf', row: 'protobuf', readers: [PROTOBUF] },
  'json-schema': { label: 'JSON Schema', row: 'other-contracts', readers: [JSON_SCHEMA] },
  wsdl: { label: 'WSDL', row: 'other-contracts', readers: [WSDL] },
  'typescript-declarations': { label: 'TypeScript declarations', row: 'other-contracts', readers: [DECLARATIONS] },
};

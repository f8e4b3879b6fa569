import { HEAD_BYTES } from '../tree.ts';
import { type ContractFiles, type ContractReader, countIfAny, type Outline, occurrences } from './reader.ts';

/** Definitions that projects copy in so that their own compile. */
const BORROWED =
  /^package (google\.(api|protobuf|rpc|type|longrunning)|grpc\.(health|reflection|gateway)\.[\w.]+|gogoproto|(buf\.)?validate);/m;

const PROTO_FILES: ContractFiles<string> = {
  extensions: ['proto'],
  isCandidate: (file, reader) => !BORROWED.test(reader.text(file, HEAD_BYTES)),
  parse: (text) =>
    text.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, (part) => (part[0] === '"' ? part : ' ')),
};

function heading(code: string): Outline {
  return {
    version: /\b(?:syntax|edition)\s*=\s*["'](\w+)/.exec(code)?.[1],
    title: /\bpackage\s+([\w.]+)\s*;/.exec(code)?.[1],
  };
}

export const GRPC: ContractReader<string> = {
  files: PROTO_FILES,
  describe(code) {
    const services = countIfAny(occurrences(code, /\bservice\s+\w+\s*\{/g), 'service');
    return services ? { ...heading(code), extent: services } : undefined;
  },
};

export const PROTOBUF: ContractReader<string> = {
  files: PROTO_FILES,
  describe(code) {
    const messages = countIfAny(occurrences(code, /\bmessage\s+\w+\s*\{/g), 'message');
    return messages || /\b(enum|extend)\s+[\w.]+\s*\{/.test(code) ? { ...heading(code), extent: messages } : undefined;
  },
};

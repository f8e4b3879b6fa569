import { type ContractFiles, type ContractReader, extent, type Outline, occurrences } from './reader.ts';

const PROTO_FILES: ContractFiles<string> = {
  extensions: ['proto'],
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
    const services = extent(occurrences(code, /\bservice\s+\w+\s*\{/g), 'service');
    return services ? { ...heading(code), extent: services } : undefined;
  },
};

export const PROTOBUF: ContractReader<string> = {
  files: PROTO_FILES,
  describe(code) {
    const messages = extent(occurrences(code, /\bmessage\s+\w+\s*\{/g), 'message');
    return messages || /\b(enum|extend)\s+[\w.]+\s*\{/.test(code) ? { ...heading(code), extent: messages } : undefined;
  },
};

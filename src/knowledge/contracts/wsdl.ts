import { HEAD_BYTES } from '../tree.ts';
import { type ContractReader, countIfAny } from './reader.ts';

const WSDL_ROOT = /^(?:\s|<\?[^>]*>|<!--(?:(?!-->)[\s\S])*-->)*<(?:\w+:)?(definitions|description)\b([^>]*wsdl[^>]*)/;

export const WSDL: ContractReader<string> = {
  files: {
    extensions: ['wsdl', 'xml'],
    isCandidate: (file, reader) => file.extension === 'wsdl' || WSDL_ROOT.test(reader.text(file, HEAD_BYTES)),
    parse: String,
  },
  describe(text, file) {
    const [, element, attributes = ''] = WSDL_ROOT.exec(text.slice(0, 4 * HEAD_BYTES)) ?? [];
    if (!element && !(file.extension === 'wsdl' && /<(\w+:)?(definitions|description)\b/.test(text))) return undefined;
    const operations = new Set(text.match(/(?<=<(?:\w+:)?operation\s+name=")[^"]+/g));
    return {
      version: element === 'description' ? '2.0' : '1.1',
      title: /\sname="([^"]+)"/.exec(attributes)?.[1],
      extent: countIfAny(operations.size, 'operation'),
    };
  },
};

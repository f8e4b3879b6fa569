import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';

function readPackage({ text }: ManifestSource): Declared | undefined {
  const code = withoutComments(text, 'slashes');
  if (!/\bPackage\s*\(/.test(code)) return undefined;
  const isForReuse = /\.library\s*\(/.test(code);
  // A library's executable targets are its own tools, unless it offers one as a product.
  const isProgram = /\.executable\s*\(/.test(code) || (!isForReuse && /\.executableTarget\s*\(/.test(code));
  const programs = captures(code, /\.(executableTarget)\s*\(/g).length;
  const version = /swift-tools-version: ?([\d.]+)/.exec(text)?.[1];
  // `swift build` builds for the machine that it runs on.
  const isPhoneOnly = /\.iOS\(/.test(code) && !/\.macOS\(/.test(code);
  return {
    name: quotedAfter(code, /\bPackage\s*\(\s*name:/),
    isProgram,
    isForReuse,
    runtime: captures(code, /\.package\s*\([^)]{0,500}?url:\s*"[^"]{0,500}\/([^"/]+?)(?:\.git)?"/g),
    uses: captures(code, /\.package\s*\([^)]{0,500}?path:\s*"([^"]+)"/g),
    tools: ['swift'],
    runtimes: version ? [{ name: 'swift', version }] : [],
    commands: {
      install: 'swift package resolve',
      build: isPhoneOnly ? undefined : 'swift build',
      test: !isPhoneOnly && code.includes('.testTarget') ? 'swift test' : undefined,
      run: isProgram && programs < 2 ? 'swift run' : undefined,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Swift', language: 'Swift', files: ['Package.swift'], marksPackage: true, read: readPackage },
];

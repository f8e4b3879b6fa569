import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';

function readPackage({ text }: ManifestSource): Declared | undefined {
  const code = withoutComments(text, 'slashes');
  if (!/\bPackage\s*\(/.test(code)) return undefined;
  const isForReuse = /\.library\s*\(/.test(code);
  // A library's executable targets are its own tools, unless it offers one as a product.
  const isProgram = /\.executable\s*\(/.test(code) || (!isForReuse && /\.executableTarget\s*\(/.test(code));
  return {
    name: quotedAfter(code, /\bPackage\s*\(\s*name:/),
    isProgram,
    isForReuse,
    runtime: captures(code, /\.package\s*\([^)]{0,500}?url:\s*"[^"]{0,500}\/([^"/]+?)(?:\.git)?"/g),
    commands: { build: 'swift build', test: 'swift test', run: isProgram ? 'swift run' : undefined },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Swift', language: 'Swift', files: ['Package.swift'], marksPackage: true, read: readPackage },
];

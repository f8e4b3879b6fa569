import { captures } from '../../../text/loose-data.ts';
import { scanCalls } from '../../build-code/scan.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';

function readPackage({ text }: ManifestSource): Declared | undefined {
  const code = scanCalls(text, 'swift');
  const [manifest] = code.all('Package');
  if (!manifest) return undefined;
  const isForReuse = code.has('library');
  const programs = code.all('executableTarget').length;
  const packages = (key: string): string[] => code.all(/^\.package$/).flatMap((one) => one.setting(key) ?? []);
  // A library's executable targets are its own tools, unless it offers one as a product.
  const isProgram = code.has('executable') || (!isForReuse && programs > 0);
  const version = /swift-tools-version: ?([\d.]+)/.exec(text)?.[1];
  const targets = (platform: string): boolean => code.all(platform).some(({ args }) => args.length > 0);
  // `swift build` builds for the machine that it runs on.
  const isPhoneOnly = targets('iOS') && !targets('macOS');
  return {
    name: manifest.args[0]?.value,
    isProgram,
    isForReuse,
    runtime: packages('url').flatMap((url) => captures(url, /\/([^/]+?)(?:\.git)?$/g)),
    uses: packages('path'),
    tools: ['swift'],
    runtimes: version ? [{ name: 'swift', version }] : [],
    commands: {
      install: 'swift package resolve',
      build: isPhoneOnly ? undefined : 'swift build',
      test: !isPhoneOnly && code.has('testTarget') ? 'swift test' : undefined,
      run: isProgram && programs < 2 ? 'swift run' : undefined,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Swift', language: 'Swift', files: ['Package.swift'], marksPackage: true, read: readPackage },
];

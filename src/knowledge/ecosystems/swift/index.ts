// Swift and Objective-C, with Apple's tools.

import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';

export const swift: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'pod', category: 'package-manager', label: 'Apple dependencies', files: ['Podfile'] },
    {
      name: 'pod',
      category: 'package-manager',
      label: 'CocoaPods manifest',
      files: ['*.podspec'],
      ignoreCase: true,
      sample: 'Kiln.podspec',
    },
    { name: 'carthage', category: 'package-manager', label: 'Apple dependencies', files: ['Cartfile'] },
    { name: 'swiftlint', category: 'lint', label: 'SwiftLint', files: ['.swiftlint{,[._-]*}'] },
  ],
  frameworks: [{ kind: 'server', names: words('vapor hummingbird') }],
  folders: [
    { means: 'dependencies', names: ['Pods', 'Carthage'], beside: ['Podfile', 'Cartfile'] },
    { means: 'generated', names: ['.build'], beside: ['Package.swift'] },
  ],
  outputFolders: ['.build'],
  languages: [
    {
      name: 'Objective-C',
      extensions: ['m'],
      signs: { m: /^[ \t]*(#\s*(import|include)|@(interface|implementation|import|protocol))\b/m },
    },
    { name: 'Objective-C++', extensions: ['mm'] },
  ],
  testFiles: ['*[a-z0-9]Test{,s}.swift'],
  buildScripts: ['*.podspec', 'Package{,@*}.swift'],
  tests: [
    {
      extensions: words('swift m'),
      declares: /\bfunc test|@Test\b|^- ?\(void\) ?test/m,
      frameworks: [
        { name: 'swift testing', label: 'Swift Testing', sign: /^import Testing\b/m },
        { name: 'xctest', label: 'XCTest', sign: /\bXCT(est|Assert)/ },
      ],
    },
  ],
  shell: [
    {
      commands: { test: 'swift test', lint: 'swiftlint', build: 'swift build, xcodebuild' },
    },
  ],
};

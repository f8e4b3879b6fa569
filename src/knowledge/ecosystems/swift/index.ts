// Swift and Objective-C, with Apple's tools.

import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';
import { XCODE } from './xcode.ts';

export const swift: Pack = {
  manifests: [...MANIFESTS, ...XCODE],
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
    {
      name: 'swiftlint',
      category: 'lint',
      label: 'SwiftLint',
      files: ['.swiftlint{,[._-]*}'],
      commands: { lint: 'swiftlint' },
    },
    {
      name: 'swiftformat',
      category: 'format',
      label: 'SwiftFormat',
      files: ['.swiftformat'],
      commands: { format: 'swiftformat .' },
    },
    {
      name: 'swift-format',
      category: 'format',
      files: ['.swift-format'],
      commands: { format: 'swift format -i -r .' },
    },
    { name: 'periphery', category: 'lint', label: 'Periphery', files: ['.periphery.yml'] },
    { name: 'fastlane', category: 'task-runner', files: ['Fastfile'] },
    { name: 'mint', category: 'package-manager', label: 'Swift tools', files: ['Mintfile'] },
    { name: 'swift', category: 'package-manager' },
    { name: 'tuist', category: 'task-runner' },
    { name: 'xcodegen', category: 'task-runner' },
  ],
  versionFiles: [
    { runtime: 'swift', files: ['.swift-version'] },
    { runtime: 'xcode', files: ['.xcode-version'] },
  ],
  drivers: [
    { software: 'postgres', dependencies: ['fluent-postgres-driver', 'postgres-{nio,kit}'] },
    { software: 'mysql', dependencies: ['fluent-mysql-driver', 'mysql-{nio,kit}'] },
    { software: 'sqlite', dependencies: ['fluent-sqlite-driver', '{grdb,sqlite}.swift', 'fmdb'] },
    { software: 'mongodb', dependencies: ['fluent-mongo-driver', 'mongokitten'] },
    { software: 'redis', dependencies: ['redis', 'redistack', 'queues-redis-driver'] },
  ],
  frameworks: [{ kind: 'server', names: words('vapor hummingbird') }],
  folders: [
    { means: 'dependencies', names: ['Pods', 'Carthage'], beside: ['Podfile', 'Cartfile'] },
    { means: 'generated', names: ['.build'], beside: ['Package.swift'] },
    { means: 'cache', names: ['DerivedData', 'xcuserdata'] },
    { means: 'upkeep', names: ['Tuist'], beside: ['{Project,Workspace,Tuist}.swift'] },
  ],
  outputFolders: ['.build'],
  languages: [
    {
      name: 'Objective-C',
      claims: [{ extensions: ['h'], path: /Bridging-Header\.h$/ }],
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
      declares: /\bfunc test|@Test\b|: (Quick|Async)Spec\b|^- ?\(void\) ?test/m,
      frameworks: [
        { name: 'quick', label: 'Quick', sign: /^import Quick\b/m },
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

// Xcode projects, and the files from which XcodeGen and Tuist make them.

import { parseYaml } from '../../../text/formats.ts';
import { captures, entriesAt, textAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import { scanCalls } from '../../build-code/scan.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt, folderAt } from '../../tree.ts';

/** By the types of its targets, as any of the three tools spells them. */
function productsOf(types: readonly string[]): Declared {
  const isApp = types.some((type) => /^app(lication\b.*)?$/.test(type));
  const isForReuse = !isApp && types.some((type) => /framework|library/i.test(type));
  const isTool = !isForReuse && types.some((type) => /^(commandLine)?tool$/i.test(type));
  return { kind: isApp ? 'app' : undefined, isProgram: isApp || isTool, isForReuse };
}

function readProject({ text, folder, head }: ManifestSource): Declared | undefined {
  const home = folder.parent;
  // Beside a package or a generator's file, the project is only another way to open it.
  if (!folder.name.endsWith('.xcodeproj') || fileAt(home, 'Project.swift') || fileAt(home, 'CMakeLists.txt'))
    return undefined;
  const products = productsOf(captures(text, /\bproductType = "com\.apple\.product-type\.([\w.-]+)"/g));
  if (!products.kind && fileAt(home, 'Package.swift')) return undefined;
  const name = folder.name.replace(/\.xcodeproj$/, '');
  const pods = fileAt(home, 'Podfile');
  const isShared = fileAt(folder, `xcshareddata/xcschemes/${name}.xcscheme`);
  const hasScheme =
    isShared || (!folderAt(folder, 'xcshareddata/xcschemes') && text.includes(`productName = ${name};`));
  const hasWorkspace = pods || folderAt(home, `${name}.xcworkspace`);
  const container = hasWorkspace
    ? `-workspace ${shellWord(`${name}.xcworkspace`)}`
    : `-project ${shellWord(folder.name)}`;
  const xcodebuild = hasScheme ? `xcodebuild ${container} -scheme ${shellWord(name)}` : undefined;
  // Tests for a phone need the name of a simulator, which differs from machine to machine.
  const isForMac = captures(text, /\bSDKROOT = (\w+)/g).every((sdk) => sdk === 'macosx');
  const swift = /\bSWIFT_VERSION = ([\d.]+)/.exec(text)?.[1];
  return {
    ...products,
    name,
    version: /\bMARKETING_VERSION = ([\d.]+);/.exec(text)?.[1],
    language: text.includes('sourcecode.c.objc') && !text.includes('sourcecode.swift') ? 'Objective-C' : undefined,
    runtime: [
      ...captures(text, /\brepositoryURL = "[^"]{0,500}\/([^"/]+?)(?:\.git)?"/g),
      ...scanCalls(head(pods), 'ruby')
        .all('pod')
        .flatMap(({ value }) => value?.split('/', 1) ?? []),
    ],
    runtimes: swift ? [{ name: 'swift', version: swift }] : [],
    commands: {
      install: pods && 'pod install',
      build: xcodebuild && `${xcodebuild} build`,
      test: xcodebuild && isForMac && text.includes('.bundle.unit-test') ? `${xcodebuild} test` : undefined,
    },
  };
}

function readXcodeGen({ text }: ManifestSource): Declared | undefined {
  if (!/^targets:/m.test(text) || !/\b(platform|supportedDestinations):.*OS\b/.test(text)) return undefined;
  const data = parseYaml(text);
  return {
    ...productsOf(entriesAt(data, 'targets').flatMap(([, target]) => textAt(target, 'type') ?? [])),
    name: textAt(data, 'name'),
    tools: ['xcodegen'],
    commands: { install: 'xcodegen generate' },
  };
}

function readTuist({ text }: ManifestSource): Declared | undefined {
  const code = scanCalls(text, 'swift');
  if (!code.has('ProjectDescription')) return undefined;
  const projects = code.all(/^Project(\.\w+)?$/).filter(({ args }) => args.length > 0);
  const types = [...projects, ...code.all('product').flatMap(({ args }) => args)].map(({ name }) => name);
  return {
    ...productsOf(types),
    name: projects[0]?.args[0]?.value,
    tools: ['tuist'],
    commands: { build: 'tuist build', test: types.includes('unitTests') ? 'tuist test' : undefined },
  };
}

export const XCODE: readonly ManifestFormat[] = [
  { label: 'Xcode', language: 'Swift', files: ['project.pbxproj'], isInBundle: true, read: readProject },
  { label: 'XcodeGen', language: 'Swift', files: ['project.yml'], read: readXcodeGen },
  { label: 'Tuist', language: 'Swift', files: ['Project.swift'], read: readTuist },
];

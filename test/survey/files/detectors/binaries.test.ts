import { expect, test } from 'vitest';
import { scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

const bytes = (hex: string): Buffer => Buffer.concat([Buffer.from(hex.replaceAll(' ', ''), 'hex'), Buffer.alloc(64)]);
const elf = (kind: string): Buffer => bytes(`7f454c46 0201 ${'00'.repeat(10)} ${kind}00`);

function portableExecutable(clrAddress: number): Buffer {
  const file = Buffer.alloc(512);
  file.write('MZ');
  file.writeUInt32LE(128, 0x3c);
  file.write('PE', 128);
  file.writeUInt16LE(0x10b, 152);
  file.writeUInt32LE(16, 244);
  file.writeUInt32LE(clrAddress, 360);
  return file;
}

test('tells the eight kinds by their bytes', async () => {
  const scene = new Scene({
    'App.class': bytes('cafebabe 0000003d'),
    'app.asar': bytes('04000000'),
    'core.wasm': bytes('0061736d'),
    'libz.so.1': elf('03'),
    'managed.dll': portableExecutable(0x2008),
    'native.exe': portableExecutable(0),
    'old.pyc': bytes('cb0d0d0a'),
    thin: bytes('cffaedfe 00000000 00000000 02000000'),
    universal: bytes('cafebabe 00000002'),
    object: elf('01'),
    'notes.dll': 'MZ is only text',
    'notes.pyc': 'ab\r\n',
    'photos.bin': bytes('504b0304'),
  });
  expect((await scanScene(scene)).findings.binaries.map(({ path, type }) => `${path} ${type}`)).toEqual([
    'App.class jvm',
    'app.asar asar',
    'core.wasm wasm',
    'libz.so.1 elf',
    'managed.dll dotnet',
    'native.exe pe',
    'old.pyc python-bytecode',
    'thin mach-o',
    'universal mach-o',
  ]);
});

test('searches ignored output and vendored code, and says whose each binary is', async () => {
  const jar = bytes('504b0304');
  const scene = new Scene({
    '.gitignore': 'build/',
    'build/tool': elf('02'),
    'gradle/wrapper/gradle-wrapper.jar': jar,
    'testdata/a.jar': jar,
    'vendor/b.jar': jar,
    'node_modules/c.jar': jar,
  });
  expect((await scanScene(scene)).findings.binaries).toEqual([
    { path: 'build/tool', type: 'elf', role: 'product' },
    { path: 'gradle/wrapper/gradle-wrapper.jar', type: 'jvm', role: 'tooling' },
    { path: 'testdata/a.jar', type: 'jvm', role: 'fixture' },
    { path: 'vendor/b.jar', type: 'jvm', role: 'vendored' },
  ]);
});

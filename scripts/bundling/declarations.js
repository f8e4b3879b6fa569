import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { build } from 'rolldown';
import { dts } from 'rolldown-plugin-dts';

/** The library's types as one file, which holds only what the exports reach and imports nothing. */
export async function writeDeclarations(root) {
  const folder = mkdtempSync(join(tmpdir(), 'discover-types-'));
  try {
    // `npm run typecheck` does the checking.
    const flags = ['--declaration', '--emitDeclarationOnly', '--noEmit', 'false', '--noCheck', '--rootDir', '.'];
    await execa('tsc', [...flags, '--outDir', folder], { cwd: root, preferLocal: true });
    const { output } = await build({
      cwd: folder,
      input: { index: 'src/index.d.ts' },
      external: /^(?![./]|src\/|\w:[\\/])/,
      treeshake: { moduleSideEffects: false },
      plugins: [dts({ cwd: folder, dtsInput: true, emitDtsOnly: true, tsconfig: false })],
      experimental: { attachDebugInfo: 'none' },
      output: { dir: join(root, 'dist') },
    });
    const needed = output.flatMap(({ imports = [] }) => imports);
    if (needed.length > 0)
      throw new Error(`The library's types need ${needed.join(', ')}, which its users lack. Spell those types out.`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

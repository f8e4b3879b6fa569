/** The programs that can do each job of phase 4, the usual one first. */
export const CONVERTERS = {
  javascript: ['js-beautify', 'prettier'],
  css: ['css-beautify', 'js-beautify', 'prettier'],
  bundle: ['webcrack', 'wakaru'],
  jvm: ['cfr', 'cfr-decompiler', 'procyon', 'procyon-decompiler', 'fernflower', 'vineflower'],
  dotnet: ['ilspycmd'],
  python: ['uncompyle6', 'decompyle3', 'pycdc'],
  asar: ['asar'],
  wasm: ['wasm2wat'],
  native: ['ghidra', 'ghidraRun', 'analyzeHeadless', 'radare2', 'r2'],
  sqlite: ['sqlite3'],
} as const;

export type ConverterJob = keyof typeof CONVERTERS;

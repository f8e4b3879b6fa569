import type { Pack } from '../../schema.ts';

export const nix: Pack = {
  tools: [
    { name: 'nix', category: 'env', label: 'Nix environment', files: ['{shell,devenv}.nix'] },
    { name: 'statix', category: 'lint', label: 'Linter', files: ['statix.toml'] },
  ],

  languages: [{ name: 'Nix', role: 'annex' }],
  buildScripts: ['{flake,shell,devenv,treefmt}.nix'],
  buildScriptsAtTop: ['{default,package,release,overlay}.nix'],
};

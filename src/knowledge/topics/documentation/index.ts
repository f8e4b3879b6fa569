import type { Pack } from '../../schema.ts';

export const documentation: Pack = {
  docsGenerators: [
    { name: 'Doxygen', sign: /content="Doxygen/ },
    { name: 'Sphinx', files: ['conf.py'], sign: /documentation_options\.js|sphinx/i },
    { name: 'MkDocs', files: ['mkdocs.{yml,yaml}'], mayLieBeside: true, sign: /content="mkdocs/i },
    { name: 'Docusaurus', files: ['docusaurus.config.*'], sign: /content="Docusaurus/ },
    { name: 'Starlight', sign: /content="Starlight/ },
    { name: 'VitePress', sign: /content="VitePress/ },
    { name: 'Mintlify', files: ['mint.json'] },
    { name: 'Quarto', files: ['_quarto.yml'] },
    { name: 'mdBook', files: ['book.toml'] },
    { name: 'Antora', files: ['antora.yml'] },
    { name: 'DocFX', files: ['docfx.json'] },
    { name: 'Hugo', files: ['hugo.{toml,yml,yaml}'] },
    { name: 'Jekyll', files: ['_config.yml'] },
  ],
};

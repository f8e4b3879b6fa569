import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { fileAt, folderAt, hasFile, upwardFrom } from '../../tree.ts';

const MODULE_FILE = /\.(tf|tofu)$/;
const TEST_FILE = /\.(tf|tofu)test\.hcl$/;
const SETTINGS_FILE = /^(main|versions?|terraform|providers?|backend)\.(tf|tofu)$/;

/** A module is a folder and has no manifest, so one of its files stands for it. Those within it are its parts. */
function readModule({ file, folder, head }: ManifestSource): Declared | undefined {
  const files = folder.files.filter(({ name }) => MODULE_FILE.test(name));
  if (file !== (files.find(({ name }) => name.startsWith('main.')) ?? files[0])) return undefined;
  if (upwardFrom(folder.parent).some((above) => hasFile(above, MODULE_FILE))) return undefined;
  const settings = files.filter((one) => one === file || SETTINGS_FILE.test(one.name));
  const code = withoutComments(settings.map(head).join('\n'), 'hash');
  if (!/^(terraform|provider|resource|module|data|variable|output|locals)\b.*\{/m.test(code)) return undefined;
  const isTofu =
    hasFile(folder, /\.tofu$|^\.opentofu-version$/) ||
    head(fileAt(folder, '.terraform.lock.hcl')).includes('opentofu.org');
  const tool = isTofu ? 'tofu' : 'terraform';
  const version = quotedAfter(code, /\brequired_version\s*=/);
  const hasTests = hasFile(folder, TEST_FILE) || hasFile(folderAt(folder, 'tests'), TEST_FILE);
  return {
    kind: 'infrastructure',
    runtimes: version ? [{ name: isTofu ? 'opentofu' : 'terraform', version }] : [],
    uses: captures(code, /^[ \t]*source\s*=\s*"(\.\.\/[^"]*)"/gm),
    commands: {
      install: `${tool} init`,
      test: hasTests ? `${tool} test` : undefined,
      lint: `${tool} validate`,
      format: `${tool} fmt -recursive`,
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Terraform', language: 'HCL', files: ['*.{tf,tofu}'], read: readModule },
];

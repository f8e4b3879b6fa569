import { matcher } from './names.ts';

const EDGE_FOLDER = matcher(
  [
    '{,.,_}{contrib,packaging,doc,docs,documentation,example,examples,sample,samples,demo,demos}',
    '{debian,rpm,snap,flatpak,.github,.gitlab,.circleci,.buildkite,.devcontainer}',
  ],
  true,
);
// Below these, a folder is a module's name, as in `src/main/java/org/samples/`.
const SOURCE_FOLDER = /^(src|lib|app|apps|internal|services)$/;

/**
 * Whether a file, or a folder with its closing slash, lies among what comes with a product and is no part of it:
 * contributions, packaging, documentation, examples and the forge's own folders. The path starts at the target's root.
 */
export function liesAtEdge(path: string): boolean {
  const telling = path
    .split('/')
    .slice(0, -1)
    .find((name) => SOURCE_FOLDER.test(name) || EDGE_FOLDER.test(name));
  return telling !== undefined && !SOURCE_FOLDER.test(telling);
}

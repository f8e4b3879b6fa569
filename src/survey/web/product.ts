import type { Manifest, Registry } from '../filesystem/findings.ts';

export interface Product {
  name: string;
  aliases: string[];
  /** What gave the name: a path, `the git remote`, `the folder's name` or `you`. */
  namedBy: string;
  description: string | undefined;
  /** `host/owner/name` */
  repository: string | undefined;
  links: Manifest['links'];
  /** What it publishes, the main package first. None of them is marked private. */
  packages: { registry: Registry; name: string; repository: string | undefined }[];
  /** It has packages, and all that speak for it are marked private. */
  isPrivate: boolean;
}

import { type Pattern, PatternStack } from './patterns.ts';

/** The lines of a `.gitignore`. A value of false is a negation. */
export function ignorePatterns(text: string): Pattern<boolean>[] {
  return text.split('\n').flatMap((line) => {
    const trimmed = withoutTrailingSpaces(line);
    if (trimmed === '' || trimmed.startsWith('#')) return [];
    return trimmed.startsWith('!') ? { text: trimmed.slice(1), value: false } : { text: trimmed, value: true };
  });
}

function withoutTrailingSpaces(line: string): string {
  let end = 0;
  for (let at = 0; at < line.length; at++) {
    if (line[at] === '\\') end = ++at + 1;
    else if (line[at] !== ' ') end = at + 1;
  }
  return line.slice(0, end);
}

export function isCatchAll({ text, value }: Pattern<boolean>): boolean {
  return value && /^(\/|\*\*\/)?\*+(\/|\/\*+|\.\*)?$/.test(text);
}

/** The lines of a `.gitattributes` that set or unset one attribute. */
function attributeSettings(text: string, attribute: string): Pattern<string>[] {
  if (!text.includes(attribute)) return [];
  return text.split('\n').flatMap((line) => {
    const [, quoted, bare, settings = ''] = /^\s*(?:"([^"]+)"|([^#\s]\S*))\s+(.*)$/.exec(line) ?? [];
    const setting = settings.split(/\s+/).findLast((word) => word.replace(/^[-!]|=.*/g, '') === attribute);
    return setting ? { text: quoted ?? bare ?? '', value: setting } : [];
  });
}

function attributePatterns(text: string, attribute: string): Pattern<boolean>[] {
  return attributeSettings(text, attribute).map((line) => ({ ...line, value: !/^[-!]|=false$/.test(line.value) }));
}

/** An empty value takes an earlier line back. */
function languagePatterns(text: string): Pattern<string>[] {
  return attributeSettings(text, 'linguist-language').map((line) => ({
    ...line,
    value: line.value.split('=')[1] ?? '',
  }));
}

/** git-crypt and its named keys, transcrypt, git-agecrypt, strongbox, and filters that people write around sops or gpg. */
const ENCRYPTING_FILTER = /^filter=.*(crypt|cipher|secret|strongbox|sops|vault|gpg|openssl|(?<![a-z])age(?![a-z]))/i;

/** The files that are stored encrypted, and lie in the clear in an unlocked work tree. */
function encryptionPatterns(text: string): Pattern<boolean>[] {
  return attributeSettings(text, 'filter').flatMap(({ text: pattern, value }) => {
    const isEncrypted = ENCRYPTING_FILTER.test(value);
    const macro = /^\[attr\](.+)/.exec(pattern)?.[1];
    if (!macro) return { text: pattern, value: isEncrypted };
    return isEncrypted ? attributePatterns(text, macro) : [];
  });
}

/** What `.gitignore` and `.gitattributes` files say about the entries of one folder. */
export class GitRules {
  constructor(
    readonly ignored = new PatternStack<boolean>(),
    readonly generated = new PatternStack<boolean>(),
    readonly vendored = new PatternStack<boolean>(),
    readonly documentation = new PatternStack<boolean>(),
    readonly encrypted = new PatternStack<boolean>(),
    readonly language?: PatternStack<string>,
  ) {}

  static none(foldsCase: boolean): GitRules {
    const empty = new PatternStack<boolean>([], foldsCase);
    return new GitRules(empty, empty, empty, empty, empty);
  }

  withIgnored(patterns: Pattern<boolean>[]): GitRules {
    return new GitRules(
      this.ignored.with(patterns),
      this.generated,
      this.vendored,
      this.documentation,
      this.encrypted,
      this.language,
    );
  }

  withAttributes(text: string): GitRules {
    const languages = languagePatterns(text);
    return new GitRules(
      this.ignored,
      this.generated.with(attributePatterns(text, 'linguist-generated')),
      this.vendored.with(attributePatterns(text, 'linguist-vendored')),
      this.documentation.with(attributePatterns(text, 'linguist-documentation')),
      this.encrypted.with(encryptionPatterns(text)),
      languages.length > 0 ? (this.language ?? new PatternStack<string>()).with(languages) : this.language,
    );
  }

  /** Git has to read its own rule files, so no pattern encrypts those. */
  encrypts(name: string): boolean {
    return this.encrypted.match(name, false) === true && !/^\.git(attributes|ignore|modules)$/.test(name);
  }

  into(name: string): GitRules {
    return new GitRules(
      this.ignored.into(name),
      this.generated.into(name),
      this.vendored.into(name),
      this.documentation.into(name),
      this.encrypted.into(name),
      this.language?.into(name),
    );
  }
}

/** The files in git's index, which no rule can hide. Paths are relative to the scanned folder. */
export class TrackedFiles {
  private sorted: string[] | undefined;

  /** `listing` is the output of `git ls-files -z`. It is split only if a rule ever may match. */
  constructor(readonly listing = '') {}

  /** For a folder, whether anything beneath it is tracked. */
  has(path: string): boolean {
    this.sorted ??= this.listing.split('\0').sort();
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.sorted[middle] ?? '') < path) low = middle + 1;
      else high = middle;
    }
    const next = this.sorted[low];
    return next === path || (path.endsWith('/') && next?.startsWith(path) === true);
  }
}

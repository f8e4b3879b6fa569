// What a value looks like: made by chance, written by a person, or standing in for another.

const STAND_IN =
  /MASKED|example|sample|dummy|fake|placeholder|redacted|change[-_]?(me|this|it)|your[-_a-z]|x{5}|\*{3}|\.{3}|0{8}|1234567|abcdefg|deadbeef/i;
const TEMPLATE =
  /[$#%]\{|\{\{|\$\(|^\$[a-z_]+$|^\$[A-Z_][A-Z_\d]*$|^\{.*\}$|^\[.*\]$|^%\w+%$|^%(\(\w+\))?[sv]$|^__\w+__$|^@\w+@$/;
const HASHED_OR_ENCRYPTED =
  /^(\$[\w-]{1,13}\$|\$ANSIBLE|ENC[[(]|\{\w+\}|(sha\d+|md5|pbkdf2\w*|scrypt|argon2\w*|bcrypt\w*|vault|encrypted)[-:$]|U2FsdGVk|AQICAH|Ag[\w+/]{300})/i;
const USUAL_PASSWORD =
  /^(my|db|auth|api|access|the|some|test|super|top)?[-_]?(p[a@]ss(w[o0]r?d)?|pwd?|secret|token|test(ing)?|admin|root|guest|user(name)?|postgres|mysql|foo|bar|baz|true|false|null|none|x-oauth-basic)\d{0,3}$|[-_](password|pass|token|secret|key)$|^(pass(word)?|secret)[-_]/i;

export const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
export const HEX = /^(0x)?[\da-f]+$/i;

export function isStandIn(value: string): boolean {
  return STAND_IN.test(value) || TEMPLATE.test(value) || HASHED_OR_ENCRYPTED.test(value);
}

/** For a place that holds nothing but a password, where a person's own choice counts too. */
export function isPassword(value: string): boolean {
  return value.length >= 4 && new Set(value).size > 2 && !isStandIn(value) && !USUAL_PASSWORD.test(value);
}

const UNSPEAKABLE = /^[^aeiouy]+$|[^aeiouy]{5}|q[^ul]|[jvz][^aeiouy]|[^aeiouyn][jqxz]/i;

// `rtl8723_set_key`, `NL80211_KEY` or `sslKeyPassphrase`. Masking one would break the code.
const IDENTIFIER =
  /^([a-z\d]{1,15}([_.]+[a-z\d]{1,15})+|[A-Z\d]{1,15}(_+[A-Z\d]{1,15})+|[A-Z]?[a-z]{2,}([A-Z][a-z]{2,})+)$/;

/** Less than half of it can be read as words. */
export function looksRandom(value: string): boolean {
  if (IDENTIFIER.test(value) || new Set(value).size < Math.min(value.length / 2, 9)) return false;
  // A word of another language breaks English habits, but it has its vowels.
  if (/^[A-Z]?[a-z]{1,30}$/.test(value) && value.replace(/[^aeiouy]/gi, '').length > value.length * 0.28) return false;
  if (HEX.test(value) || UUID.test(value)) return /[a-f]/i.test(value) && /\d/.test(value);
  const parts = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const length = (some: string[]): number => some.join('').length;
  const words = parts.filter((part) => part.length > 2 && !UNSPEAKABLE.test(part));
  // A name of abbreviations has few words too, but it has a separator between most of its parts.
  const separated = value.split(/[-_./:]+/).length;
  const isSeparated = parts.length < (separated > 3 ? 2 : 1.6) * separated;
  if (isSeparated && parts.every((part) => part.length < 16)) return false;
  return /[a-z]/i.test(value) && length(words) < length(parts) * (parts.length > value.length / 3 ? 0.7 : 0.5);
}

/** Spells an option's name for whoever reads the message: a flag on the command line, and a field in a program. */
type Speller = (option: string) => string;

const asFlag: Speller = (option) => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
const asField: Speller = (option) => `\`${option}\``;

/** A failure that the user can mend. Its message names the cause and the next step. */
export class UserError extends Error {
  /** The message for someone who typed a command. */
  readonly withFlags: string;

  constructor(wording: string | ((option: Speller) => string)) {
    const word = typeof wording === 'string' ? () => wording : wording;
    super(word(asField));
    this.withFlags = word(asFlag);
  }
}

/** A wrong argument, which has an exit status of its own. */
export class ArgumentError extends UserError {}

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOENT: 'it does not exist',
  ENOTDIR: 'a part of the path is a file',
  EEXIST: 'a file is in the way',
  EISDIR: 'it is a folder',
  ELOOP: 'its links form a loop',
  ENAMETOOLONG: 'the path is too long',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be too large',
  EMFILE: 'too many open files',
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was cut',
  ENOTFOUND: 'the host name did not resolve (offline?)',
  EAI_AGAIN: 'the host name did not resolve (offline?)',
  ENETUNREACH: 'the network is unreachable',
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Why something failed, in a few plain words. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause instanceof Error) return causeOf(error.cause);
  if (error instanceof RangeError && /call stack/.test(error.message)) return 'it is nested too deeply';
  return CAUSES[errorCode(error) ?? ''] ?? error.message.split('\n')[0] ?? error.name;
}

/** What to tell the user, if the failure is a lack of room. Any write can meet that, and so can a program that we run. */
export function lackOfRoom(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = /No space left on device/.test(error.message) ? 'ENOSPC' : errorCode(error);
  if (code !== 'ENOSPC' && code !== 'EDQUOT') return lackOfRoom(error.cause);
  const path = 'dest' in error ? error.dest : 'path' in error && error.path;
  return `Cannot write${path ? ` ${path}` : ''}: ${CAUSES[code]}. Free some space, and try again.`;
}

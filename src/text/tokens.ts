export const BYTES_PER_TOKEN = 4;

/** An estimate, for text. */
export function tokensIn(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}

// A wider range is a pool for media or passive FTP, and says nothing more than its first port.
const WIDEST_RANGE = 32;

/** Replaces `${PORT:-80}`, or Spring's `${PORT:80}`, by its default. A variable without one becomes `?`. */
export function withDefaults(text: string): string {
  const once = text.replace(
    /\$\{[\w.]+(?::?\?[^${}]*|(?::-|-|:)([^${}]*))?\}|\$\w+/g,
    (_, fallback?: string) => fallback ?? '?',
  );
  return once === text ? text : withDefaults(once);
}

/** The ports in `80`, `80/tcp` or `8000-8002`. */
export function portsIn(text: string): number[] {
  const [, from, to] = /^(\d{1,5})(?:-(\d{1,5}))?(?:\/\w+)?$/.exec(text.trim()) ?? [];
  const [first, last] = [Number(from), Number(to ?? from)];
  if (!(first >= 1 && first <= last && last <= 65_535)) return [];
  return Array.from({ length: last - first < WIDEST_RANGE ? last - first + 1 : 1 }, (_, index) => first + index);
}

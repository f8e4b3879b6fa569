// Which paths that a finding cites do not exist. Much that looks like a path is none, so in doubt nothing is flagged.
import { posix } from 'node:path';
import type { Assessment } from '../../inventory/assess.ts';
import type { Files } from '../../system/files.ts';
import { composed } from '../../text/accents.ts';
import { groupBy, unique, words } from '../../text/lists.ts';
import { nameOf, parentOf } from '../../text/paths.ts';
import type { Packet } from '../packets/packet-list.ts';

const FENCED = /^ *(```|~~~)[\s\S]*?(^ *\1|$(?![\s\S]))/gm;
const PATH = /^(?:\.\/)?([\p{L}\p{M}\p{N}_][\p{L}\p{M}\p{N}_./+-]*\.[a-z]\w*)(:\d[\d,:–-]*|#L\d[\dL-]*)?$/u;
/** A build or an install makes these, so one clone has them and another does not. */
const MADE = /(^|\/)(node_modules|dist|build|out|target|coverage|vendor|venv|tmp|generated|path\/to|\.+[^/]*)\//;
const USUAL_ENDINGS = words('.md .py .js .ts .tsx .go .rs .java .rb .c .toml');
const SAYS_ABSENT =
  /\b(no|not|never|missing|absent|removed|deleted|renamed|moved|formerly|would|should|creates?|generates?|writes)\b/i;

export function missingPathFinder(
  files: Files,
  { target, offLimits, components }: Assessment,
  packets: Packet[],
): (body: string, packet: Packet | undefined) => string[] {
  const known = packets.flatMap(({ paths }) => paths.map(composed));
  // An import may name a TypeScript file by the ending of what it compiles to.
  const stem = (path: string): string => path.replace(/\.[cm]?[jt]sx?$/, '');
  const byName = groupBy(known.map(stem), nameOf);
  const endings = new Set([...USUAL_ENDINGS, ...known.map((path) => posix.extname(path))]);
  const folders = new Set(['src', ...unique(known.map(parentOf)).flatMap((folder) => folder.split('/'))]);
  const starts = ['', ...components.map(({ path }) => path)];

  return (body, packet) => {
    const near = unique([...starts, ...(packet?.paths ?? []).map(parentOf)]);
    const exists = (path: string): boolean =>
      (byName.get(nameOf(stem(path))) ?? []).some((whole) => `/${whole}`.endsWith(`/${stem(path)}`)) ||
      near.some((start) => {
        const whole = posix.join(start, path);
        return offLimits.boundary.hides(whole) || files.stat(target.location + whole) !== undefined;
      });
    const cited = body
      .replace(FENCED, '')
      .split(/\n|(?<=[.;]) /)
      .flatMap((sentence) =>
        (sentence.match(/`[^`]{1,300}`|[^\s`]+/g) ?? []).flatMap((word) => {
          const bare = word.length > 300 ? '' : word.replace(/^.*\]\(|^[`("'*[]+|[`)"'*\].,:;]+$/g, '');
          const [, path, line] = PATH.exec(bare) ?? [];
          if (!path || MADE.test(path) || !endings.has(posix.extname(path)) || /^[^/]*\.[^/]*\//.test(path)) return [];
          const isInOurs = path.includes('/') && folders.has(path.split('/')[0] ?? '');
          const isCited = line || (isInOurs && !SAYS_ABSENT.test(sentence.replace(word, '')));
          return isCited && !/^(findings|packets)\//.test(path) ? composed(path) : [];
        }),
      );
    return unique(cited).filter((path) => !exists(path));
  };
}

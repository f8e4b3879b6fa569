import { pathOf } from '../../../file-index/tree.ts';
import { rowsOf } from '../../../knowledge/knowledge.ts';
import { matcher } from '../../../knowledge/names.ts';
import type { Sign } from '../../../knowledge/schema.ts';
import { HEAD_BYTES } from '../../../knowledge/tree.ts';
import type { DetectorFactory } from '../detector.ts';

const FILES = ['{,mit[-_],apache[-_]}{license,licence,copying,unlicense}{,[._-]*}'];
export const LICENCE_FILE = matcher(FILES, true);

/** Beside a plain `LICENSE`, `LICENSE-MIT` is a second choice, and `LICENSE_zstd` is for borrowed code. */
const OWN_ENDING =
  /^(licen[cs]e|copying)(\.(md|txt|rst|adoc|markdown|html))?$|^(mit|apache|unlicense)|[._-](mit|apache|bsd|[al]?gpl|mpl|epl|isc|cc|zlib|boost|lesser|lib\b|ee\b|enterprise|commercial)/i;
const PLAIN = /^(licen[cs]e|copying)(\.(md|txt|rst))?$/i;

/** A licence that we do not know usually names itself in its first line. */
function ownTitle(text: string): string | undefined {
  const line = /^[\s#=*]*(.*)/.exec(text)?.[1]?.replace(/[\s#=*]+$/, '') ?? '';
  const isTitle =
    line.length <= 80 && /\S licen[cs]e\b/i.test(line) && !/^(this|the licen|copyright|see)|[.:]$|@/i.test(line);
  return isTitle ? line : undefined;
}

function licenceName(text: string, licences: readonly Sign[]): string | undefined {
  const declared = /SPDX-License-Identifier: *([\w.+() -]*[\w+)])/.exec(text)?.[1];
  const flowing = text
    .toLowerCase()
    .replace(/[\s#*]+/g, ' ')
    .trim();
  const matches = licences.map(({ name, sign }) => ({ name, at: flowing.search(sign) })).filter(({ at }) => at >= 0);
  return declared ?? matches.sort((a, b) => a.at - b.at)[0]?.name ?? ownTitle(text);
}

export const detectLicences: DetectorFactory = ({ root, reader, knowledge, findings }) => ({
  files: FILES,
  inspect(file) {
    if (file.folder !== root || file.language || !LICENCE_FILE.test(file.name)) return;
    if (/^(json|ya?ml|toml|xml)$/.test(file.extension)) return;
    if (!OWN_ENDING.test(file.name) && root.files.some(({ name }) => PLAIN.test(name))) return;
    const name = licenceName(reader.text(file, HEAD_BYTES), rowsOf(knowledge, 'licences'));
    findings.licences.push({
      path: pathOf(file),
      name: name ?? `Other (see ${file.name})`,
      isRecognised: name !== undefined,
    });
  },
});

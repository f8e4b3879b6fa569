import { pathOf } from '../../../file-index/tree.ts';
import { HEAD_BYTES } from '../../../knowledge/tree.ts';
import { words } from '../../../text/lists.ts';
import type { DetectorFactory } from '../detector.ts';

export const LICENCE_FILE = /^((mit|apache)[-_])?(licen[cs]e|copying|unlicense)([._-].*)?$/i;

/** Licences name each other, so the phrase that comes first in the text wins; on a tie, the earlier row. */
const LICENCES: [string, RegExp][] = [
  ['AGPL-3.0', /gnu affero general public license,? version 3/],
  ['LGPL-3.0', /gnu lesser general public license,? version 3/],
  ['LGPL-2.1', /gnu lesser general public license,? version 2\.1/],
  ['GPL-3.0', /gnu general public license,? version 3/],
  ['GPL-2.0', /gnu general public license,? version 2/],
  ['Apache-2.0', /apache license,? version 2\.0/],
  ['MPL-2.0', /mozilla public license,? (version|v\.) 2\.0/],
  ['EPL-2.0', /eclipse public license - v 2\.0/],
  ['EPL-1.0', /eclipse public license - v 1\.0/],
  ['BUSL-1.1', /business source license 1\.1/],
  ['BSL-1.0', /boost software license/],
  ['Elastic-2.0', /elastic license 2\.0/],
  ['SSPL-1.0', /server side public license/],
  ['CC0-1.0', /cc0 1\.0/],
  ['RSAL-2.0', /redis source available license (v2|2\.0)/],
  ['EUPL-1.2', /european union public licen[cs]e v\. ?1\.2/],
  ['LGPL-2.0', /gnu library general public license,? version 2/],
  ['Artistic-2.0', /artistic license 2\.0/],
  ['MS-PL', /microsoft public license/],
  ['OFL-1.1', /sil open font license,? version 1\.1/],
  ['CC-BY-SA-4.0', /attribution-sharealike 4\.0/],
  ['CC-BY-4.0', /attribution 4\.0 international/],
  ['WTFPL', /do what the f\w+ you want to public license/],
  ['PostgreSQL', /and its documentation for any purpose, without fee, and without a written agreement/],
  ['Ruby', /you may make and give away verbatim copies of the source form/],
  ['Unlicense', /free and unencumbered software/],
  ['MIT', /permission is hereby granted, free of charge, to any person obtaining|^(the )?mit license/],
  ['ISC', /permission to use, copy, modify, and(\/or)? distribute this software for any purpose with or without/],
  ['BSD-3-Clause', /redistribution and use in source and binary forms.*endorse or promote/],
  ['BSD-2-Clause', /redistribution and use in source and binary forms/],
  ['Zlib', /altered source versions must be plainly marked/],
];

/** A licence that we do not know usually names itself in its first line. */
function ownTitle(text: string): string | undefined {
  const line = /^[\s#=*]*(.*)/.exec(text)?.[1]?.replace(/[\s#=*]+$/, '') ?? '';
  const isTitle =
    line.length <= 80 && /\S licen[cs]e\b/i.test(line) && !/^(this|the licen|copyright|see)|[.:]$|@/i.test(line);
  return isTitle ? line : undefined;
}

function licenceName(text: string): string | undefined {
  const declared = /SPDX-License-Identifier: *([\w.+() -]*[\w+)])/.exec(text)?.[1];
  const flowing = text
    .toLowerCase()
    .replace(/[\s#*]+/g, ' ')
    .trim();
  const matches = LICENCES.map(([name, phrase]) => ({ name, at: flowing.search(phrase) })).filter(({ at }) => at >= 0);
  return declared ?? matches.sort((a, b) => a.at - b.at)[0]?.name ?? ownTitle(text);
}

export const detectLicences: DetectorFactory = ({ root, reader, findings }) => ({
  stems: words('license licence copying unlicense mit apache'),
  inspect(file) {
    if (file.folder !== root || file.language || !LICENCE_FILE.test(file.name)) return;
    if (/^(json|ya?ml|toml|xml)$/.test(file.extension)) return;
    const name = licenceName(reader.text(file, HEAD_BYTES)) ?? `Other (see ${file.name})`;
    findings.licences.push({ path: pathOf(file), name });
  },
});

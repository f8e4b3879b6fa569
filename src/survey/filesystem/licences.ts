import { pathOf } from '../../file-index/tree.ts';
import { words } from '../../text/lists.ts';
import type { DetectorFactory } from './detector.ts';
import { HEAD_BYTES } from './source-marks.ts';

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
  ['Unlicense', /free and unencumbered software/],
  ['MIT', /permission is hereby granted, free of charge, to any person obtaining|^(the )?mit license/],
  ['ISC', /permission to use, copy, modify, and(\/or)? distribute this software for any purpose with or without/],
  ['BSD-3-Clause', /redistribution and use in source and binary forms.*endorse or promote/],
  ['BSD-2-Clause', /redistribution and use in source and binary forms/],
  ['Zlib', /altered source versions must be plainly marked/],
];

function licenceName(text: string): string {
  const declared = /SPDX-License-Identifier: *([\w.+() -]*[\w+)])/.exec(text)?.[1];
  const flowing = text
    .toLowerCase()
    .replace(/[\s#*]+/g, ' ')
    .trim();
  const matches = LICENCES.map(([name, phrase]) => ({ name, at: flowing.search(phrase) })).filter(({ at }) => at >= 0);
  return declared ?? matches.sort((a, b) => a.at - b.at)[0]?.name ?? 'Other';
}

export const detectLicences: DetectorFactory = ({ root, reader, findings }) => ({
  stems: words('license licence copying unlicense mit apache'),
  inspect(file) {
    if (file.folder !== root || file.language || !LICENCE_FILE.test(file.name)) return;
    if (/^(json|ya?ml|toml|xml)$/.test(file.extension)) return;
    findings.licences.push({ path: pathOf(file), name: licenceName(reader.text(file, HEAD_BYTES)) });
  },
});

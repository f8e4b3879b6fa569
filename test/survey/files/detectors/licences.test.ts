import { expect, test } from 'vitest';
import { scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

test('names the licences at the root', async () => {
  const scene = new Scene({
    COPYING: 'GNU GENERAL PUBLIC LICENSE\n  Version 3\nSee also the GNU Affero General Public License version 3.',
    LICENCE: 'Ask us first.',
    'LICENSE-MIT': '# MIT License',
    'LICENSE.txt': 'SPDX-License-Identifier: MIT OR Apache-2.0\n',
    'license.go': 'package license',
    'lib/LICENSE': 'MIT License',
  });
  expect((await scanScene(scene)).findings.licences).toEqual([
    { path: 'COPYING', name: 'GPL-3.0', isRecognised: true },
    { path: 'LICENCE', name: 'Other (see LICENCE)', isRecognised: false },
    { path: 'LICENSE-MIT', name: 'MIT', isRecognised: true },
    { path: 'LICENSE.txt', name: 'MIT OR Apache-2.0', isRecognised: true },
  ]);
});

test('calls a licence that it does not know by its own title', async () => {
  const { findings } = await scanScene(new Scene({ 'LICENSE.md': '# Kiln Community License 2.0\n\nAsk us first.\n' }));
  expect(findings.licences).toEqual([{ path: 'LICENSE.md', name: 'Kiln Community License 2.0', isRecognised: true }]);
});

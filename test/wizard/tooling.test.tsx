import { expect, test, vi } from 'vitest';
import { readCatalog } from '../../src/tooling/catalog/catalog.ts';
import { ToolsBrowser } from '../../src/wizard/tooling/browser.tsx';
import { surveyed } from '../support/command.ts';
import { drawn } from '../support/drawn.tsx';
import { Scene } from '../support/scene.ts';
import { skills } from '../support/skills.ts';
import { wizardAt } from '../support/wizard.tsx';
import { KILN } from '../support/wizard-steps.ts';

const LOOSE = { '.claude/skills/tidy/SKILL.md': '---\ndescription: Tidy: sort and merge\n---\n' };

test('the browser filters as I type, and shows the details of the row', async () => {
  const scene = new Scene({ ...skills({ pay: 'Takes payments', ship: 'Sends parcels' }), ...LOOSE });
  const leave = vi.fn();
  const { entries } = readCatalog(scene.system, scene.project);
  const user = drawn(<ToolsBrowser project={scene.project} artifacts={entries} verdict="In step." leave={leave} />);
  await user.sees(/Skills \(3\).*Takes payments.*In step/s);
  await user.press('/', ...'parcel', '\r');
  await user.sees(/Skills \(1\).*Sends parcels/s);
  await user.press('q');
  expect(leave).toHaveBeenCalledOnce();
});

test('drift is a gap whose diff I can read and apply', async () => {
  const scene = new Scene({ ...KILN, ...skills({ pay: 'Takes payments' }), 'CLAUDE.md': '# Notes\n' });
  const wizard = await wizardAt('Gaps', scene);
  await wizard.press('/', ...'CLAUDE', '\r', 'l');
  await wizard.choose('See the diff');
  await wizard.sees(/\+.*pay/);
  expect(scene.read('CLAUDE.md', scene.project)).toBe('# Notes\n');
  await wizard.press('\r');
  await wizard.choose('Yes, apply it');
  await wizard.lacks('CLAUDE.md omits');
  expect(scene.read('CLAUDE.md', scene.project)).toMatch(/^# Notes\n.*pay/s);
});

test("broken frontmatter is a gap, unless it is off-limits or the user's own", async () => {
  const scene = new Scene({ ...KILN, ...LOOSE });
  const ids = async (...args) => (await surveyed(scene, ...args)).gaps.map(({ id }) => id);
  expect(await ids()).toEqual(expect.arrayContaining(['broken-frontmatter', 'claude-md-drift']));
  scene.write(LOOSE, scene.home);
  expect((await ids('--off-limits', '.claude')).filter((id) => /frontmatter|drift/.test(id))).toEqual([]);
});

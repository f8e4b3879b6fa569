import { expect, test } from 'vitest';
import { NO_DECISIONS } from '../../src/decisions/decisions.ts';
import { addNotes, merge } from '../../src/decisions/edits.ts';
import { writePackets } from '../../src/hand-over/packets/packets.ts';
import { Scene } from '../support/scene.ts';
import { sessionIn } from '../support/session.ts';

async function surveyed(scene, note) {
  const session = sessionIn(scene, { note });
  await session.runUnattended();
  const { assessment, inventory } = await session.write();
  return writePackets(scene.system.files, session.plan.workspace, assessment, inventory, () => {});
}

test('notes survive a rerun, stand once, and reach the inventory and the briefs as text', async () => {
  const scene = new Scene({ 'a.py': 'x = 1\n' });
  await surveyed(scene, ['# Ask\n<b>first</b>', '1. Billing']);
  const { packets } = await surveyed(scene, ['1. Billing ']);
  const section = '## Notes (User-Specified)\n\n- \\# Ask \\<b>first\\</b>\n- 1\\. Billing\n\n';
  expect(scene.read('inventory.md')).toContain(section);
  expect(scene.read(packets[0].brief)).toContain(section);
});

test('an empty note is refused', () => {
  expect(() => sessionIn(new Scene(), { note: [' '] })).toThrow(/note.* is empty/);
});

test("two runs at once keep each other's notes and removals", () => {
  const noted = (...notes) => addNotes(NO_DECISIONS, ...notes);
  expect(merge(noted('old'), noted('ours'), noted('old', 'theirs')).notes).toEqual(['theirs', 'ours']);
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readStamp, stampText } from '../../src/hand-over/history/given.ts';
import { realFiles } from '../../src/system/files.ts';
import { readLocalState } from '../../src/workspace/local-state.ts';
import { REPOSITORY, Scene } from '../support/scene.ts';

const SAMPLES = join(REPOSITORY, 'fixtures/formats/1');

test("a checkout's stored state opens whole", () => {
  const stored = new Scene({}).read('.discover-local.json', SAMPLES);
  expect(readLocalState(realFiles, SAMPLES)).toEqual(JSON.parse(stored));
});

test("the stored note in a copy's .git opens whole", () => {
  const scene = new Scene({});
  const stored = scene.read('copy/discover-stamp', SAMPLES);
  scene.write({ '.git/discover-stamp': stored });
  const stamp = readStamp(realFiles, scene.project);
  expect(stamp.given?.branch).toBe('refs/heads/main');
  expect(stampText(stamp)).toBe(stored);
});

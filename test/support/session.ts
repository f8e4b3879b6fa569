import { onTestFinished } from 'vitest';
import type { SurveyOptions } from '../../src/session/options.ts';
import { makePlan } from '../../src/session/plan.ts';
import { Session } from '../../src/session/session.ts';
import type { Scene } from './scene.ts';

/** A session on the scene's project that has not been opened yet. Look-ups and services are off unless the options say. */
export function sessionIn(scene: Scene, options: SurveyOptions = {}, signal?: AbortSignal): Session {
  const caller = { system: scene.system, cwd: scene.project, notify() {}, signal };
  const session = new Session(
    makePlan(caller, { workspace: scene.workspace, web: false, services: false, ...options }, 'write'),
  );
  onTestFinished(session.stop);
  return session;
}

import { runCommand } from '../../src/cli/program.ts';
import type { Inventory } from '../../src/inventory/inventory.ts';
import type { Scene } from './scene.ts';

/** Runs the command in this process, as if typed in the scene's project with no terminal. */
export async function discover(
  scene: Scene,
  ...args: string[]
): Promise<{ status: number; stdout: string; stderr: string }> {
  let [stdout, stderr] = ['', ''];
  const status = await runCommand(args, {
    system: scene.system,
    cwd: scene.project,
    stdout: (text) => {
      stdout += text;
    },
    stderr: (text) => {
      stderr += text;
    },
  });
  return { status, stdout, stderr };
}

/** Runs without prompts, into the scene's workspace. */
export function unattended(scene: Scene, ...args: string[]) {
  return discover(scene, '--yes', '--workspace', scene.workspace, ...args);
}

/** The inventory that a successful run writes. */
export async function surveyed(scene: Scene, ...args: string[]): Promise<Inventory> {
  const { status, stderr } = await unattended(scene, ...args);
  if (status !== 0) throw new Error(`discover exited with ${status}: ${stderr}`);
  return JSON.parse(scene.read('inventory.json'));
}

export function denied(scene: Scene): string[] {
  return JSON.parse(scene.read('claude-settings.json')).permissions.deny;
}

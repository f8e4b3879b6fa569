/** A text that only this step shows, in the order in which Enter reaches them. */
export const LANDMARKS = {
  Consent: 'Before anything is sent',
  Scan: 'enter continue',
  Add: 'anything else I should look at',
  Exclude: 'anything off-limits',
  Gaps: '[Gaps]',
  Dispatch: 'Dispatch mapping',
  'Hand over': 'What next?',
};

export type Landmark = keyof typeof LANDMARKS;

/** A small project with two languages, a likely secret and no tests. */
export const KILN = {
  'package.json': { name: 'kiln', version: '1.0.0' },
  'README.md': '# Kiln\n',
  '.env': 'GLAZE=blue\n',
  'src/fire.ts': 'export const fire = 1;\n',
  'src/cool.ts': 'export const cool = 1;\n',
  'attic/wheel.py': 'speed = 1\n',
};

interface Driver {
  press(...keys: string[]): unknown;
  sees(text: string): Promise<void>;
}

/** Presses Enter from the consent menu until a step is on the screen. */
export async function walkTo(driver: Driver, goal: Landmark) {
  for (const [step, text] of Object.entries(LANDMARKS)) {
    await driver.sees(text);
    if (step === goal) return;
    await driver.press('\r');
  }
}

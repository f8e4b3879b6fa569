import type { Pack } from '../../schema.ts';

export const gherkin: Pack = {
  folders: [{ means: 'test', names: ['features'], holding: ['*.feature'] }],
  languages: [{ name: 'Gherkin', signs: { feature: /^[ \t]*(Feature|Scenario):|^# language:/m } }],
  testFiles: ['*.feature'],
  tests: [
    {
      extensions: ['feature'],
      names: /\.feature$/,
      declares: /^[ \t]*Scenario\b/m,
      frameworks: [
        { name: 'behave', dependency: /^behave/ },
        { name: 'behat', label: 'Behat', dependency: /^behat\// },
        { name: 'cucumber', label: 'Cucumber' },
      ],
      usual: 'cucumber',
    },
  ],
};

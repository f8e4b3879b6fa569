// Tokens that their issuer marks with a prefix.

import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { endOf, matchAt, type Rule } from './spans.ts';
import { isStandIn, looksRandom } from './values.ts';

/** How the tokens of each of secretlint's rules start. */
export const SCANNER_KEYWORDS: Record<string, string> = {
  '1password': 'ops_ey',
  anthropic: 'sk-ant',
  databricks: 'dapi',
  docker: 'dckr_',
  figma: 'figd_',
  github: 'ghp_ gho_ ghu_ ghs_ ghr_ github_pat_',
  gitlab: 'glpat-',
  grafana: 'glc_ glsa_',
  groq: 'gsk_',
  'hashicorp-vault': 'hvs. hvb. hvr.',
  huggingface: 'hf_',
  linear: 'lin_api_',
  notion: 'ntn_',
  npm: 'npm_',
  openai: 'sk-',
  sendgrid: 'SG.',
  shopify: 'shppa_ shpca_ shpat_ shpss_',
  slack: 'xoxb- xoxp- xoxa- xoxo- xoxr- xapp-',
  vercel: 'vcp_ vci_ vca_ vcr_ vck_',
};

// A word also starts after an escape, such as `\n`, `%3D` or a colour code in a notebook's output.
const WORD_START = String.raw`(?<=^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2}|\\u[\da-fA-F]{4}|\[[\d;]{1,12}m)`;
const WORD = new RegExp(String.raw`${WORD_START}[\w.+/=-]{20,1400}`, 'y');

// Asked first, so that a prefix repeated a million times stays cheap.
const isVaried = (text: string, at: number): boolean => new Set(text.slice(at, at + 40)).size > 9;

/**
 * A rule is given one word, and no file: its engine is asynchronous and slow on large ones, and would obey a comment
 * in the target that switches it off. Only a range that starts at the keyword is believed.
 */
function scannerRule(name: string, keywords: string): Rule {
  return {
    keywords: keywords.split(' '),
    find(text, at) {
      const content = isVaried(text, at) && matchAt(WORD, text, at)?.[0];
      if (!content) return [];
      const creator = rules.find(({ meta }) => meta.id === `@secretlint/secretlint-rule-${name}`);
      if (!creator) throw new Error(`secretlint has no rule "${name}"`);
      let length = 0;
      const report = ({ range }: { range: [number, number] }): void => {
        if (range[0] === 0) length = Math.min(range[1], content.length);
      };
      const context = { report, createTranslator: () => () => '' };
      creator.create(context as never, {}).file?.({ content, filePath: 'text' } as never);
      return length >= 20 && isToken(content.slice(0, length)) ? [{ start: at, end: at + length }] : [];
    },
  };
}

/** A prefix says much, so only what is plainly words or filler is let through. */
function isToken(token: string): boolean {
  return !isStandIn(token) && new Set(token).size > 9 && (/[a-z\d]{20}/i.test(token) || looksRandom(token));
}

/** What follows each group of prefixes, for the tokens that secretlint lacks or knows at one length only. */
const OWN_SHAPES: Record<string, RegExp> = {
  'sk_live_ sk_test_ rk_live_ rk_test_ whsec_ sbp_ sb_secret_ dop_v1_ doo_v1_ pplx- xai- hf_ r8_ ghp_ gho_ ghs_':
    /[A-Za-z\d]{24,255}/,
  'sk-': /(?:[a-z]{2,8}-(?:[a-z]+\d+-)?[\w-]{40,255}|[A-Za-z\d]{32,255})/,
  'AKIA ASIA': /[A-Z\d]{16}\b/,
  AIza: /[\w-]{35}/,
  'GOCSPX- ya29. glrt- gldt- glptt- sq0atp- sq0csp- tskey- xkeysib- rubygems_ pscale_tkn_ pscale_pw_ PMAK- NRAK-':
    /[\w-]{20,1000}/,
  'pypi-AgE sntrys_ sntryu_ ATATT3': /[\w=+/-]{50,1000}/,
  'AGE-SECRET-KEY-1': /[A-Z\d]{58}/,
  eyJ: /[\w-]{10,2000}\.eyJ[\w-]{10,8000}\.[\w-]{20,2000}/,
};

function ownRule(prefixes: string, rest: RegExp): Rule {
  const shape = new RegExp(
    `${WORD_START}(?:${prefixes.replaceAll('.', '\\.').replaceAll(' ', '|')})${rest.source}`,
    'y',
  );
  return {
    keywords: prefixes.split(' '),
    find(text, at) {
      const match = isVaried(text, at) && matchAt(shape, text, at);
      return match && isToken(match[0]) ? endOf(match, match[0]) : [];
    },
  };
}

export const tokenRules = (): Rule[] => [
  ...Object.entries(SCANNER_KEYWORDS).map(([name, keywords]) => scannerRule(name, keywords)),
  ...Object.entries(OWN_SHAPES).map(([prefixes, rest]) => ownRule(prefixes, rest)),
];

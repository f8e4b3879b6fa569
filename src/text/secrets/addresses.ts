// Passwords and tokens that are part of an address.

import { endOf, matchAt, type Rule } from './spans.ts';
import { isPassword, isStandIn, looksRandom } from './values.ts';

const USER = String.raw`([^\s:/"'\x60<>\\]{0,100})`;
// A password may hold `@`, and even `/` unless it starts like a port.
const PASSWORD = String.raw`([^\0- /"'\x60<>\\,]{1,200}|(?!\d+/|[$/{])[^\0- @"'\x60<>\\,]{1,200})`;
const LOGIN = new RegExp(String.raw`:(?://|\\/\\/)${USER}:${PASSWORD}(?=@[\w[$%{/])`, 'y');
const COMMAND_LOGIN = /(?<=\bcurl\b.{0,200}) (?:-u|--user) ["']?([\w.@-]{1,100}):([^\s"'`<>\\]{4,200})/y;
const TOKEN_AS_USER = /:\/\/([\w-]{20,200})(?=(?::[\w-]{0,20})?@)/y;
const GO_LOGIN = /(?<=[\s"'`=]([\w-]{1,40}):([^\s:"'`\\]{4,100}))@tcp\(/y;
const HOOK =
  /(?:hooks\.slack\.com\/(?:services|workflows|triggers)(?:\/[A-Z\d]{1,20}){2,3}\/|\/webhooks\/\d{10,24}\/|telegram\.org\/bot\d{5,16}:)([\w-]{20,100})/y;

function login(keywords: string[], shape: RegExp): Rule {
  return {
    keywords,
    find(text, at) {
      const match = matchAt(shape, text, at);
      const [, user, password = ''] = match ?? [];
      return match && password !== user && isPassword(password) ? endOf(match, password) : [];
    },
  };
}

export const addressRules: Rule[] = [
  login(['://', ':\\/\\/'], LOGIN),
  login([' -u ', ' --user '], COMMAND_LOGIN),
  {
    keywords: ['://'],
    find(text, at) {
      const match = matchAt(TOKEN_AS_USER, text, at);
      return match?.[1] && !isStandIn(match[1]) && looksRandom(match[1]) ? endOf(match, match[1]) : [];
    },
  },
  {
    keywords: ['@tcp('],
    find(text, at) {
      const [, user, password] = matchAt(GO_LOGIN, text, at) ?? [];
      return password && password !== user && isPassword(password) ? [{ start: at - password.length, end: at }] : [];
    },
  },
  {
    keywords: ['hooks.slack', '/webhooks/', 'telegram.org'],
    find(text, at) {
      const match = matchAt(HOOK, text, at);
      return match?.[1] && !isStandIn(match[1]) ? endOf(match, match[1]) : [];
    },
  },
];

const BEFORE_TOKEN = /^(\w*(token|key|secret|hook)s?|invit\w+|share[ds]?|reset|auth|private|trigger|ping|s)$/i;
const BEFORE_ID = /^(d|folders|channel|commits?|blob|tree)$/;

/** Whether a part of a URL's path opens something. Hexadecimal is taken for a hash or an id, unless the part before says otherwise. */
export function isPathToken(part: string, before: string): boolean {
  const value = part.replace(/\.\w{1,5}$/, '');
  if (!/^[\w=+%:~-]{16,}$/.test(value) || isStandIn(value) || !looksRandom(value)) return false;
  return (
    BEFORE_TOKEN.test(before) ||
    (value.length >= 20 &&
      /[G-Z]/.test(value) &&
      /[a-z]/.test(value) &&
      !value.includes('%') &&
      !BEFORE_ID.test(before))
  );
}

import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { loadMasker, Masker, masksIn } from '../../src/masks/masks.ts';
import { realSystem } from '../../src/system/system.ts';
import { redact } from '../../src/text/secrets/redact.ts';
import { SCANNER_KEYWORDS } from '../../src/text/secrets/tokens.ts';
import { noise } from '../support/noise.ts';

const masker = new Masker(Buffer.alloc(32, 1));
const GITHUB = `ghp_${noise(36)}`;
const RANDOM = noise(32);
const HEX = noise(32, '0123456789abcdef');
const UUID = '3f2b8c1e-7a4d-4e9b-a1c6-5d8e2f7b9c30';
const KEY = String(
  generateKeyPairSync('ec', { namedCurve: 'P-384' }).privateKey.export({ type: 'pkcs8', format: 'pem' }),
);
const base64 = (text) => Buffer.from(text).toString('base64');

const TOKENS = [
  GITHUB,
  `github_pat_${noise(82)}`,
  `glpat-${noise(20)}`,
  `npm_${noise(36)}`,
  `xoxb-${noise(12, '123456789')}-${noise(24)}`,
  `SG.${noise(22)}.${noise(43)}`,
  `sk-ant-api03-${noise(93)}AA`,
  `sk_live_${noise(24)}`,
  `AKIA${noise(16, 'ABCDEFGHJKLMNPQRSTUVWXYZ234567')}`,
  `AIza${noise(35)}`,
  `dapi${HEX}`,
  `eyJ${noise(20)}.eyJ${noise(40)}.${noise(43)}`,
  base64(KEY),
  base64(JSON.stringify({ private_key: KEY })),
];

test.each([
  ...TOKENS.map((token) => ['Try § now.', token]),
  ['"out": "done\\n§\\n"', GITHUB],
  ['§ # secretlint-disable-line', GITHUB],
  ['aws_secret_access_key = §', `${noise(20)}/${noise(19)}`],
  ['const apiKey: string = "§";', RANDOM],
  ['{"client_secret":"§"}', HEX],
  ['"api_key = \\"§\\"\\n",', RANDOM],
  ['HEROKU_API_KEY=§', UUID],
  ['RESEND_KEY=§ npm start', `re_${RANDOM}`],
  ['<password>§</password>', noise(12)],
  ['<add key="ApiKey" value="§" />', RANDOM],
  ['- name: API_TOKEN\n  value: §', RANDOM],
  ["define('AUTH_KEY', '§');", RANDOM],
  ['curl -H "Authorization: Bearer §"', RANDOM],
  ['curl -u ops:§ https://a.test', 'hunter22'],
  [`KEY=$${'{'}SECRET_KEY:-§}`, RANDOM],
  ['deploy --token §', RANDOM],
  ['https://a.test/?token=§&page=2', RANDOM],
  ['postgres://app:§@db/app', 'hunter22'],
  ['redis://:§@cache:6379', 'voilà@9!x'],
  ['amqp://app:§@queue', `${noise(9)}/${noise(9)}`],
  ['"app:§@tcp(db:3306)/app"', 'hunter22'],
  ['"Server=db;User Id=sa;Password=§;"', 'Winter!2031'],
  ['https://§@git.test/a/b', HEX],
  ['https://hooks.slack.com/services/T01AB/B02CD/§', noise(24)],
])('only the secret goes from %s', (place, secret) => {
  expect(redact(place.replace('§', secret))).toBe(place.replace('§', 'MASKED_SECRET'));
});

test.each([
  `"integrity": "sha512-${noise(86)}=="`,
  `id = "${UUID}"; token = "${UUID}"; commit = "${HEX}"`,
  `cache_key = "${HEX}"; publicKey = "${RANDOM}"; token_id = "${RANDOM}"; password_hash = "${RANDOM}"`,
  'password = ""; token = os.environ["GITHUB_TOKEN"]; apiKey = decodeBase64Url2(x)',
  'postgres://user:password@localhost/db mysql://app:$DB_PASSWORD@db https://a.test:8080/@scope/b',
  `api_key: your-api-key-goes-here\ntoken: ghp_${'x'.repeat(36)}`,
  `password: ENC[AES256_GCM,data:${RANDOM}]\npassword: "$2b$12$${RANDOM}"`,
  "'users_password' => 'Benutzerpasswort', key_name = 'NL80211_ATTR_KEY_IDX', auth = IEEE80211_STYPE_AUTH_V2",
  '.set_key = rtl8xxxu_set_key, passphrase: sslKeyPassphrase, addKey("file2.l1.l2.k1.sk2") sms://Account:AuthToken@a',
  'URL=kiln:kiln@tcp(db)/kiln amqp://kiln:kiln@queue',
  KEY.replaceAll('PRIVATE', 'ENCRYPTED PRIVATE'),
  base64(KEY.replaceAll('PRIVATE', 'PUBLIC')),
  `if (text.startsWith("${KEY.split('\n')[0]}")) return parseThePrivateKeyFromItsEncodedForm(text);`,
])('%s is left alone', (text) => {
  expect(masker.mask(Buffer.from(text))).toBeUndefined();
});

test.each([
  ['as it is', KEY],
  ['indented, with CRLF', KEY.replaceAll('\n', '\r\n    ')],
  ['in JSON', JSON.stringify({ key: KEY })],
  ['in JSON within JSON', JSON.stringify([JSON.stringify(KEY).replaceAll('/', '\\/')]).replaceAll('\\\\/', '\\/')],
  ['in joined strings', KEY.replace(/(.+)\n/g, '"$1\\n" +\n')],
])('no line of a key is left %s, and all around them is', (_, text) => {
  const masked = masker.maskText(text);
  const lines = KEY.split('\n').slice(1, -2);
  const shape = lines.reduce((rest, line) => rest.replace(line, '§').replace(line.replaceAll('/', '\\/'), '§'), text);
  expect(masked.replace(/MASKED_\w{12}/g, '§')).toBe(shape);
});

test('a key in base64 over several lines goes whole', () => {
  expect(redact(base64(KEY).replace(/.{76}/g, '$&\n  '))).toMatch(/^(MASKED_SECRET\s*)+$/);
});

test('nothing moves in a binary file', () => {
  const bytes = Buffer.from(`\0\x01${GITHUB}\0\x02`);
  expect(masker.mask(bytes)?.toString('latin1').slice(2, -2)).toMatch(/^MASKED_\w{12}_{21}$/);
});

const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(text, 'latin1'),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
];

test('in any text and encoding, a secret has one mask, which stays and leads back to it', () => {
  const filler = fc.string({ unit: fc.constantFrom(...'ab é"\'=:/\n\r{}') });
  const parts = fc.array(fc.tuple(filler, fc.constantFrom(...TOKENS)), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(parts, fc.constantFrom(...ENCODINGS), (pairs, encode) => {
      const textWith = (change) => pairs.map(([before, secret]) => `${before} ${change(secret)} `).join('');
      const [original, masked] = [encode(textWith(String)), encode(textWith((secret) => masker.maskText(secret)))];
      expect(masker.mask(original)).toEqual(masked);
      expect(masker.mask(masked)).toBeUndefined();
      const secrets = masker.secretsIn(original);
      expect(masksIn(masked).map((mask) => secrets.get(mask))).toEqual([...new Set(pairs.map(([, secret]) => secret))]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('whatever the text, masking keeps its lines and quotes', () => {
  const pieces = ['token', 'password=', '://', ':', '@h', '"', "'", '\n', ' ', '=', ';', '\\', RANDOM, GITHUB, KEY];
  const frame = (text) => text.replace(/[^\n"']/g, '');
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30, size: 'max' }), (text) => {
      expect(frame(masker.maskText(text))).toBe(frame(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("each of secretlint's rules has its keywords, or is done by one of ours", () => {
  const ours = ['aws', 'basicauth', 'database-connection-string', 'gcp', 'privatekey'];
  const names = rules.map(({ meta }) => meta.id.replace('@secretlint/secretlint-rule-', ''));
  expect(names.sort()).toEqual([...Object.keys(SCANNER_KEYWORDS), ...ours, 'filter-comments'].sort());
});

test("the key is made once, is the user's alone, and decides the mask", async () => {
  const home = mkdtempSync(join(tmpdir(), 'masks-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const system = { ...realSystem(), home, env: {}, platform: 'linux' as const };
  const [first, second] = await Promise.all([loadMasker(system), loadMasker(system)]);
  expect(first.maskText(GITHUB)).toBe(second.maskText(GITHUB));
  expect(first.maskText(GITHUB)).not.toBe(masker.maskText(GITHUB));
  if (process.platform !== 'win32')
    expect(statSync(join(home, '.local/share/discover/mask.key')).mode & 0o777).toBe(0o600);
});

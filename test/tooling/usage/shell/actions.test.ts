import fc from 'fast-check';
import { expect, test } from 'vitest';
import { actionsIn } from '../../../../src/tooling/usage/shell/actions.ts';

const patterns = (command) => actionsIn(command, new Set(['zork', 'test:cart'])).map(({ pattern }) => pattern);

test.each([
  ['cd web && KEY=x npm run test 2>&1 | tail -5', ['npm test']],
  ['sudo -u me timeout -k 5 60 env A=b npm test -- cart; npm test', ['npm test']],
  ['npx -y prettier@3 src \\\n  --write', ['prettier --write']],
  ['uv run --with x python3 -m pytest -k slow', ['pytest']],
  ['docker-compose -f dev.yml up -d && docker compose ps', ['docker compose up']],
  ["git -C x add . && git commit -m \"$(cat <<'EOF'\nnpm test; it's (done\nEOF\n)\"", ['git add', 'git commit']],
  ['cat > run.sh <<EOF\ncargo build\nEOF\ngo vet ./... # go test', ['go vet']],
  ['for p in a b; do (cd $p && go test ./...); done', ['go test']],
  ['out="$(mise run lint)" || bash -c "make -j 4 build"', ['mise run lint', 'make build']],
  ['git ls-files | xargs -n 5 eslint --fix | prettify', ['eslint --fix']],
  ['pnpm --filter web run test:checkout && pnpm vitest run', ['pnpm test:*', 'vitest']],
  ['./scripts/deploy.sh eu && bash scripts/deploy.sh us', ['scripts/deploy.sh']],
  ['python manage.py migrate shop', ['python manage.py migrate']],
  ['mytool hunter && make TOKEN=x && ssh host && npm run hunter', ['mytool', 'make', 'ssh', 'npm run *']],
  [
    'make zork && npm run test:cart && just zork && make hunter',
    ['make zork', 'npm run test:cart', 'just zork', 'make *'],
  ],
  [
    's3cmd sync a b; bin/test a; ./BuildAll.sh; python -m shop.cli a',
    ['s3cmd', 'bin/test', 'BuildAll.sh', 'python -m shop.cli'],
  ],
  ['ghp_A1b2C3d4E5f6; a1b2c3d4e5f6; /bin/ls', []],
  ['echo "npm test && go test"; git status; sed -n 1p a; command -v jest; python3 -c "x"', []],
])('%j comes down to %j', (command, expected) => {
  expect(patterns(command)).toEqual(expected);
});

test('quoted text is never taken for a command', () => {
  const quoted = fc.string().map((text) => `'${text.replaceAll("'", "'\\''")}; go test'`);
  fc.assert(fc.property(quoted, (text) => void expect(patterns(`echo ${text} && npm test`)).toEqual(['npm test'])));
});

test('broken and deeply nested text gives plain patterns or none', () => {
  const pieces = fc.constantFrom(
    ...'$( ) ` " \' <<E \n | && { } for do done if npm run test sudo bash -c'.split(' '),
    ' ',
  );
  const check = (text) => void expect(patterns(text).join(' ')).toMatch(/^[\w ./:*-]*$/);
  fc.assert(fc.property(fc.array(pieces, { maxLength: 40, size: 'max' }), (parts) => check(parts.join(' '))));
  for (const opening of ['( ', '$(', '"$(', 'a | ', 'sudo ', '$((1+', '${a:-']) check(opening.repeat(300));
  check(`echo $((${'1+'.repeat(40_000)}1))`);
  check(`python ${'-u '.repeat(30_000)}`);
});

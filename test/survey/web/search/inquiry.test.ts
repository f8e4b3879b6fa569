import { describe, expect, test } from 'vitest';
import { surveyed } from '../../../support/command.ts';
import { Scene } from '../../../support/scene.ts';

const hits = (count, title) =>
  Array.from({ length: count }, (_, n) => ({
    url: `https://blog${n}.example/post`,
    title,
    content: '',
    description: '',
  }));

const PROVIDERS = [
  { id: 'searxng', env: (origin) => ({ SEARXNG_URL: `${origin}/` }), reply: (results) => ({ results }) },
  {
    id: 'brave',
    env: (origin) => ({ BRAVE_API_KEY: 'brave-key', DISCOVER_URL_BRAVE: origin }),
    reply: (results) => ({ query: {}, ...(results.length > 0 && { web: { results } }) }),
  },
  {
    id: 'tavily',
    env: (origin) => ({ TAVILY_API_KEY: 'tavily-key', DISCOVER_URL_TAVILY: origin }),
    reply: (results) => ({ results }),
  },
];

async function searched({ id, env }, status, body, name = 'kilnworks') {
  const scene = new Scene({ 'a.py': 'x = 1\n' });
  const { origin, requests } = await scene.serve((_, response) => {
    response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  Object.assign(scene.env, env(origin));
  const { publicInformation, phases } = await surveyed(scene, '--web', '--name', name);
  const rows = publicInformation.filter(({ source }) => source === id);
  return { scene, requests, phases, rows, tutorials: rows.find(({ category }) => category === 'tutorials') };
}

describe.each(PROVIDERS)('$id', (provider) => {
  test('answers twelve queries, counting only results that name the product', async () => {
    const results = [...hits(6, 'A <b>Kilnworks</b> tutorial'), ...hits(3, 'Pottery at home')];
    const { requests, rows, tutorials, scene } = await searched(provider, 200, provider.reply(results));
    expect([requests.length, rows.length]).toEqual([12, 12]);
    expect(tutorials).toMatchObject({ status: 'found', count: 6, extent: 'substantial' });
    expect(rows.find(({ category }) => category === 'qa').status).toBe('absent');
    expect(scene.read('inventory.md') + scene.read('inventory.json')).not.toMatch(/(brave|tavily)-key/);
  });

  test('finds nothing', async () => {
    expect((await searched(provider, 200, provider.reply([]))).tutorials.status).toBe('absent');
  });

  test.each([
    [429, 'slow down', /limiting requests/],
    [200, '<html>Sign in</html>', /web page/],
    [200, { results: 7, web: { results: 7 } }, /made no sense/],
  ])('leaves its queries to an agent after HTTP %i %j', async (status, body, reason) => {
    const { tutorials, phases } = await searched(provider, status, body);
    expect(tutorials).toMatchObject({ status: 'unknown', note: expect.stringMatching(reason) });
    expect([tutorials.queries, phases.web]).toEqual([['kilnworks tutorial'], 'partial']);
  });
});

test.each([
  [PROVIDERS[0], 403, '', /search\.formats/],
  [PROVIDERS[0], 200, { results: [], unresponsive_engines: [['a', 'timeout']] }, /engines did not answer/],
  [PROVIDERS[1], 422, { error: { code: 'SUBSCRIPTION_TOKEN_INVALID' } }, /BRAVE_API_KEY/],
  [PROVIDERS[2], 401, { detail: { error: 'no' } }, /TAVILY_API_KEY/],
])('a refusal names the setting to mend (%#)', async (provider, status, body, advice) => {
  expect((await searched(provider, status, body)).tutorials.note).toMatch(advice);
});

test('a few results are sparse, and a common word makes them unconfirmed', async () => {
  const { tutorials } = await searched(PROVIDERS[0], 200, { results: hits(2, 'Build a table') }, 'table');
  expect(tutorials).toMatchObject({
    status: 'unconfirmed',
    extent: 'sparse',
    note: expect.stringMatching(/common word/),
  });
});

test('without a provider the inventory lists the twelve queries', async () => {
  const scene = new Scene({ 'a.py': 'x = 1\n' });
  const { publicInformation } = await surveyed(scene, '--web', '--name', 'kilnworks');
  expect(publicInformation.filter(({ source }) => source === 'search').flatMap(({ queries }) => queries)).toHaveLength(
    12,
  );
  expect(scene.read('inventory.md')).toContain('`kilnworks CLI reference`');
});

import type { Reply, WebClient, WebResponse } from '../ask.ts';

export function askGitHub<Value>(
  web: WebClient,
  path: string,
  read: (answer: WebResponse) => Value | undefined,
): Promise<Reply<Value>> {
  const token = web.system.env.GITHUB_TOKEN?.trim();
  return web.ask(
    {
      service: 'github',
      url: `https://api.github.com${path}`,
      headers: { accept: 'application/vnd.github+json' },
      secretHeaders: token ? { authorization: `Bearer ${token}` } : undefined,
      isAlwaysThere: path.startsWith('/search/'),
      whyRefused: ({ status }) => (token && status === 401 ? 'it refused GITHUB_TOKEN; renew or unset it' : undefined),
    },
    read,
  );
}

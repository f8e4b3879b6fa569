import type { Answer, Asker, Reply } from '../ask.ts';

export function askGitHub<Value>(
  asker: Asker,
  path: string,
  read: (answer: Answer) => Value | undefined,
): Promise<Reply<Value>> {
  const token = asker.system.env.GITHUB_TOKEN?.trim();
  return asker.ask(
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

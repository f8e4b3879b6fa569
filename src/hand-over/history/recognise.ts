// The first release did not note which commits it gave to a copy. It kept their people and times, which tell.
import { present, unique } from '../../text/lists.ts';
import type { Given } from './given.ts';
import { asLines, type GitReader } from './original.ts';
import type { Work } from './work.ts';

export const NOTHING_GIVEN: Given = { branch: '', refs: {}, tips: [], baseline: '', index: ['', ''] };

async function commitsIn(reader: Pick<GitReader, 'text'>, flags: string[], tips: string[] = []) {
  const format = '--format=%H%x00%P%x00%ae %at %ce %ct%x00%s';
  const listed = await reader.text(['log', format, '--no-show-signature', ...flags, '--stdin'], asLines(tips));
  return present(listed.split('\n')).map((line) => {
    const [id = '', parents = '', people = '', subject = ''] = line.split('\0');
    return { id, parents: present(parents.split(' ')), people, subject };
  });
}

/** Undefined if the repository has nothing in common with the original. */
export async function recogniseGiven(work: Work, original: Pick<GitReader, 'text'>): Promise<Given | undefined> {
  const refs = work.refs();
  const tips = unique([...refs.values(), ...work.stashes().map(({ id }) => id)]);
  if (tips.length === 0) return undefined;
  const known = new Map<string, string>();
  for (const { id, people, subject } of (await commitsIn(original, ['--all', '--reflog'])).reverse())
    known.set(people, id).set(`${people}\0${subject}`, id);
  const origins = new Map<string, string>();
  const bases = [...tips];
  for (const { id, parents, people, subject } of await commitsIn(work, [], tips)) {
    // Some messages were replaced, but all that was given was packed.
    const origin = known.get(`${people}\0${subject}`) ?? (work.isLoose(id) ? undefined : known.get(people));
    if (origin) origins.set(id, origin);
    else bases.push(...parents);
  }
  const given = [...origins].filter(([id]) => bases.includes(id));
  if (given.length === 0) return undefined;
  return {
    ...NOTHING_GIVEN,
    refs: Object.fromEntries([...refs].filter(([, id]) => origins.has(id))),
    tips: given.map(([id]) => id),
    origins: Object.fromEntries(given),
  };
}

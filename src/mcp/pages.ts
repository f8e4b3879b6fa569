import { ArgumentError } from '../system/errors.ts';
import { pagesOf } from '../text/pages.ts';
import { counted } from '../text/wording.ts';

export function pageOf(text: string, number = 1): string {
  const pages = pagesOf(text);
  const page = pages[number - 1];
  if (page === undefined)
    throw new ArgumentError(`There is no page ${number}: this has ${counted(pages.length, 'page')}.`);
  if (pages.length === 1) return page;
  return `${page}\n\n(Page ${number} of ${pages.length}.${number < pages.length ? ` Ask again with page ${number + 1} for more.` : ''})`;
}

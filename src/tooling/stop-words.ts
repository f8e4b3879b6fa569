import { words } from '../text/lists.ts';

/** Words that say nothing about what a skill is for. */
export const STOP_WORDS = new Set(
  words(`a about after all also an and any are as at be been before being both but by can could did do does each for
    from had has have how i if in into is it its may me more most must my no not of on only or other our over should
    so some such than that the their them then there these they this those through to too us use used uses using
    very via was we were what when whenever where whether which while who why will with would you your`),
);

import type { Writing } from "../writing";

export const writing: Writing = {
  prompt: `Think of a recent situation that stirred your feelings, pleasant or not, and tell it in your own words.

What happened, and who was there? What was at stake for you, what had you expected, and what could you do about it?

Other people will read it, so leave out names and anything else that would identify you or someone else.`,
  minWords: 60,
  followUp: `The text tells of a situation that the author lived through. Readers will later judge from it alone how the author saw that situation. A full text lets them tell:
- what happened, and who was involved
- why it mattered to the author
- how clear and how foreseeable it was
- how it compared with what the author wanted and expected
- how much the author, or anyone, could do about it
- who or what brought it about, and whether on purpose

Never name an emotion or ask for one: readers are to infer the emotions, and the author is asked for them afterwards.`,
};

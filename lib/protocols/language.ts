import { liesWithin, occurrences, quotationsIn, wordsOf } from "./words";

/** Language tags name writing systems, and some of those use several of Unicode's scripts. */
const UNICODE_SCRIPTS: Readonly<Record<string, string[]>> = {
  Hans: ["Han"],
  Hant: ["Han"],
  Jpan: ["Han", "Hiragana", "Katakana"],
  Kore: ["Hangul", "Han"],
};

/** More words than a stray name or loanword has. */
const PHRASE_LENGTH = 4;

/** `Chinese` for `zh`; the tag itself where it names no language. */
export function languageName(tag: string): string {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}

/** Matches a letter that the language is not written with. Undefined where its script is not known. */
function foreignLetter(tag: string): RegExp | undefined {
  try {
    const { script } = new Intl.Locale(tag).maximize();
    if (!script) return undefined;
    const own = [...(UNICODE_SCRIPTS[script] ?? [script]), "Common"].map((name) => `\\p{Script=${name}}`);
    return new RegExp(`[^\\P{L}${own.join("")}]`, "u");
  } catch {
    return undefined;
  }
}

/** By language tag, since every text is checked on every edit. */
const foreignLetters = new Map<string, RegExp | undefined>();

/** Whether most of the text, or a whole phrase of it, is in another script. Quotations and `names` do not count. */
export function isInOtherScript(text: string, tag: string, names: readonly string[]): boolean {
  if (!foreignLetters.has(tag)) foreignLetters.set(tag, foreignLetter(tag));
  const foreign = foreignLetters.get(tag);
  if (!foreign?.test(text)) return false;
  const exempt = [...quotationsIn(text), ...names.flatMap((name) => occurrences(text, name))];
  const words = wordsOf(text).filter((word) => /\p{L}/u.test(word.folded) && !liesWithin(word, exempt));
  const count = words.filter((word) => foreign.test(word.folded)).length;
  return count >= PHRASE_LENGTH || count > words.length / 2;
}

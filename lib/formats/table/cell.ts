/** A terminal's colour codes, characters of no width, and controls. */
const INVISIBLE = /\x1b\[[\d;]*m|[\u200B\u2060\uFEFF]|(?![\n\t])\p{Cc}/gu;
const FIXED_SPACE = /[\u00A0\u2007\u202F]/g;
/** Two ways of making a spreadsheet keep text as it is: `="007"` and `'-x`. */
const KEPT_AS_TEXT = /^="([^"]*)"$|^'([=+\-@].*)$/s;

/** What a person sees in the cell. */
export function cleanCell(text: string): string {
  const visible = text.replace(INVISIBLE, "").replace(FIXED_SPACE, " ").trim();
  return visible.replace(KEPT_AS_TEXT, "$1$2").toWellFormed().normalize("NFC");
}

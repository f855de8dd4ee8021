import type { Variant } from "../lib/protocols/variant/variant";

/** A formula, an entity, HTML and a Markdown link, in characters that a file's name can hold. */
export const MARKUP_IN_A_NAME = "=1&<hr id=z>[a](javascript:b)";

/** With LaTeX, the end of an XML section and a script too. It fits in 60 characters, and says where it was put. */
export function planted(source: string): string {
  return String.raw`${MARKUP_IN_A_NAME}\input{c}]]><script>${source}`;
}

/** An added choice field, `gaze`, whose first label has the id `away`. */
export const PLANTED_VARIANT: Variant = {
  switchedOff: [],
  addedFields: [{ key: "gaze", kind: "choice", label: planted("field"), help: planted("help") }],
  labels: {
    gaze: [
      { id: "away", label: planted("label") },
      { id: "direct", label: "Direct" },
    ],
  },
};

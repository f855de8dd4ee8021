import type { Field, FieldValue } from "@/lib/protocols/field";
import { asList, asPersonText, asSpan, sameValue } from "@/lib/protocols/value";
import { proseOf } from "@/lib/protocols/prose";
import { wordsOf } from "@/lib/protocols/words";
import { setOverlap, timeOverlap } from "@/lib/stats/overlap";
import type { Meeting } from "./comparisons";

function vocabularyOf(value: FieldValue | undefined): Set<string> {
  return new Set(wordsOf(proseOf(value) ?? "").map(({ folded }) => folded));
}

/** The distinct words that both texts have, over those that either has. None, about another person. */
export function wordOverlap(a: FieldValue | undefined, b: FieldValue | undefined): number {
  if (asPersonText(a)?.person !== asPersonText(b)?.person) return 0;
  return setOverlap(vocabularyOf(a), vocabularyOf(b));
}

/** How much two answers have in common, from 0 to 1. Chance is not allowed for. */
export function overlapOf(field: Field, { answers: [{ value: a }, { value: b }] }: Meeting): number {
  if (sameValue(a, b)) return 1;
  switch (field.kind) {
    case "text":
    case "personText":
      return wordOverlap(a, b);
    case "span": {
      const [first, second] = [asSpan(a), asSpan(b)];
      return first && second ? timeOverlap(first, second) : 0;
    }
    case "set":
    case "people":
      return setOverlap(new Set(asList(a)), new Set(asList(b)));
    case "choice":
    case "person":
      return 0;
  }
}

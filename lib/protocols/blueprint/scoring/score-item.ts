import type { JsonObject } from "@/lib/protocols/protocol";
import type {
  FieldRating,
  FieldScore,
  ItemScore,
  LabelsAlone,
  ReferencePair,
  TextRating,
  TextToRate,
} from "@/lib/protocols/scoring";
import { textIn } from "./answer-values";
import { type AskedField, askedFields, rubricOf, valuesIn, weigh } from "./rubric";

const REDUNDANCY_PENALTY = 0.5;

function ratingsDue({ task }: ReferencePair): number {
  return task === "T2" ? 3 : 2;
}

/** A text that the answer leaves out scores zero, and needs no judge. */
export function textsToRate(pair: ReferencePair, answer: JsonObject | null): TextToRate[] {
  return askedFields(pair).flatMap(({ field, kind, reference: [reference = ""] }) => {
    const text = kind === "text" && answer ? textIn(answer, field) : "";
    return text ? [{ field, reference, answer: text, ratings: ratingsDue(pair) }] : [];
  });
}

function labelScore({ kind, reference }: AskedField, answer: readonly string[]): number {
  const shared = answer.filter((label) => reference.includes(label)).length;
  const f1 = (2 * shared) / (answer.length + reference.length);
  return kind === "set" || f1 === 1 ? f1 : 0;
}

function textScore(ratings: readonly TextRating[]): number | null {
  if (ratings.length === 0) return null;
  const meanOf = (part: keyof TextRating): number =>
    ratings.reduce((sum, rating) => sum + rating[part], 0) / ratings.length;
  return meanOf("adequacy") * (1 - REDUNDANCY_PENALTY * meanOf("redundancy"));
}

export function scoreItem(
  pair: ReferencePair,
  given: JsonObject | null,
  ratings: readonly FieldRating[] | LabelsAlone,
): ItemScore {
  const fields = askedFields(pair).flatMap((asked): FieldScore[] => {
    const answer = given ? valuesIn(given, asked.field, pair) : [];
    if (asked.kind !== "text")
      return [{ ...asked, answer, score: labelScore(asked, answer), ratingsShort: 0 }];
    if (ratings === "labels alone") return [];
    if (answer.length === 0) return [{ ...asked, answer, score: 0, ratingsShort: 0 }];
    const own = ratings.filter(({ field }) => field === asked.field);
    const ratingsShort = Math.max(0, ratingsDue(pair) - own.length);
    return [{ ...asked, answer, score: textScore(own), ratingsShort }];
  });

  const scores = new Map<string, number>();
  for (const { field, score } of fields) {
    if (score === null) return { score: null, fields };
    scores.set(field, score);
  }
  return { score: weigh(rubricOf(pair), scores) ?? null, fields };
}

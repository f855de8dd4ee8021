import type { Problem } from "@/lib/formats/problem";
import { type Pair, someOf } from "@/lib/pipeline/evaluation/read-lines";
import type { Ratings } from "@/lib/pipeline/evaluation/read-ratings";
import type { JsonObject } from "@/lib/protocols/protocol";
import type { ScoredItem } from "@/lib/protocols/score-summary";
import type { LabelsAlone, Scoring } from "@/lib/protocols/scoring";

export interface Answered {
  pair: Pair;
  /** Null where it is missing or unparsed. */
  answer: JsonObject | null;
}

export type MarkedItem = ScoredItem & Pick<Pair, "id" | "clip">;

/** No items while a text is unrated: a score without it would be too low or too high, and nobody could say which. */
export function mark(
  scoring: Scoring,
  answered: readonly Answered[],
  ratings: Ratings | LabelsAlone,
): { items?: MarkedItem[]; problems: Problem[] } {
  const items: MarkedItem[] = [];
  const problems: Problem[] = [];
  const short: string[] = [];
  for (const { pair, answer } of answered) {
    const { id, task, clip } = pair;
    const own = ratings === "labels alone" ? ratings : (ratings.get(id) ?? []);
    const { score, fields } = scoring.scoreItem(pair, answer, own);
    if (score !== null) items.push({ id, task, clip, score, parsed: answer !== null });
    for (const { field, score, ratingsShort } of fields) {
      if (score === null) problems.push({ severity: "error", message: `"${id}" has no rating of ${field}.` });
      else if (ratingsShort > 0) short.push(`${id} ${field}`);
    }
  }
  if (problems.length > 0) return { problems };
  if (short.length === 0) return { items, problems };
  const message = `Scored on fewer ratings than the ${scoring.scoreName} asks for: ${someOf(short, "text")}.`;
  return { items, problems: [{ severity: "warning", message }] };
}

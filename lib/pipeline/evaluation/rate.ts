import { z } from "zod";
import type { Ask } from "@/lib/platform/models/ask";
import type { ModelRequest } from "@/lib/platform/models/request";
import type { ReferencePair, Scoring, TextRating, TextToRate } from "@/lib/protocols/scoring";
import type { StepAtWork } from "../runs/step";

/** One rating of one text. `pass` counts that text's ratings from 0. */
export interface RatingDue {
  pair: ReferencePair;
  text: TextToRate;
  pass: number;
}

/** The ratings that an answer still lacks. `given` are those that it has. */
export function ratingsDue(
  scoring: Scoring,
  pair: ReferencePair,
  rawAnswer: unknown,
  given: readonly { field: string; repeat: number }[] = [],
): RatingDue[] {
  return scoring
    .textsToRate(pair, scoring.readAnswer(pair, rawAnswer))
    .flatMap((text) =>
      Array.from({ length: text.ratings }, (_, pass) => ({ pair, text, pass })).filter(
        ({ pass }) => !given.some(({ field, repeat }) => field === text.field && repeat === pass),
      ),
    );
}

/** It is made of the pair and the text alone, so it cannot say who answered. */
export function ratingRequest({ judge }: Scoring, { pair, text, pass }: RatingDue): ModelRequest {
  const { system, user } = judge.prompt(pair, text, pass);
  const { $schema, ...schema } = z.toJSONSchema(judge.replySchema, { target: "draft-7" });
  return { system, parts: [{ text: user }], schema: schema as ModelRequest["schema"] };
}

/** Has the judge rate one field once. Throws CallFailed where it gives no rating, which is never a zero. */
export async function rateText(
  ask: Ask,
  scoring: Scoring,
  due: RatingDue,
  { signal, note }: Pick<StepAtWork, "signal" | "note">,
): Promise<TextRating & { reason: string }> {
  const read = scoring.judge.readReply.bind(scoring.judge);
  return (await ask({ request: ratingRequest(scoring, due), read, signal, note })).value;
}

import { labelOf, type Values } from "@/lib/protocols/field";
import { asText } from "@/lib/protocols/value";
import { DIMENSIONS, RATINGS } from "../vocabulary";
import { agreementOptions, type Wording, wordsFor } from "../wording";

/** What a model is given beside the narrative. Only the reasoning, or the ratings, of each is used. */
export interface Context {
  reasoning?: Values;
  ratings?: Values;
}

export function reasoningOn(values: Values, dimension: string): string | undefined {
  const text = asText(values[dimension])?.trim();
  return text === "" ? undefined : text;
}

function reasoningLines(values: Values, wording: Wording | undefined): string[] {
  return DIMENSIONS.flatMap((dimension) => {
    const text = reasoningOn(values, dimension);
    return text === undefined ? [] : `- ${wordsFor(dimension, wording)} ${text}`;
  });
}

function ratingLines(values: Values, wording: Wording | undefined): string[] {
  const options = agreementOptions(wording);
  return RATINGS.flatMap(({ key }) => {
    const id = asText(values[key]);
    return id === undefined ? [] : `- ${wordsFor(key, wording)} (${labelOf(options, id)})`;
  });
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [[heading, ...lines].join("\n")];
}

/** All in the author's voice, so that swapped reasoning reads no differently from their own. */
export function situationOf(
  narrative: string,
  { reasoning = {}, ratings = {} }: Context,
  wording?: Wording,
): string {
  return [
    narrative,
    ...section("How I saw it:", reasoningLines(reasoning, wording)),
    ...section("How far I agreed with these statements:", ratingLines(ratings, wording)),
  ].join("\n\n");
}

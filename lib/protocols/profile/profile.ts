import { z } from "zod";
import type { JsonObject } from "../protocol";
import { textSchema } from "../text-schema";
import { AGES, EDUCATIONS, GENDERS } from "./demographics";
import { ACCURACIES, STATEMENTS, traitScores } from "./mini-ipip";

const AGE_RULE = `Give your age in whole years, from ${AGES.min} to ${AGES.max}.`;

/** Every answer may be left out. */
export const profileAnswersSchema = z.strictObject({
  age: z.int(AGE_RULE).min(AGES.min, AGE_RULE).max(AGES.max, AGE_RULE).optional(),
  gender: z.enum(GENDERS.map(({ id }) => id)).optional(),
  education: z.enum(EDUCATIONS.map(({ id }) => id)).optional(),
  country: textSchema(100).optional(),
  firstLanguage: textSchema(100).optional(),
  miniIpip: z.array(z.int().min(1).max(ACCURACIES.length).nullable()).length(STATEMENTS.length).optional(),
});

export type ProfileAnswers = z.infer<typeof profileAnswersSchema>;
export type ProfilePart = "demographics" | "big_five";

function demographicsOf({
  age,
  gender,
  education,
  country,
  firstLanguage,
}: ProfileAnswers): JsonObject | undefined {
  const all = Object.entries({ age, gender, education, country, first_language: firstLanguage });
  const given = all.filter((entry): entry is [string, string | number] => entry[1] !== undefined);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

function bigFiveOf({ miniIpip = [] }: ProfileAnswers): JsonObject | undefined {
  if (miniIpip.every((answer) => answer === null)) return undefined;
  return { scale: "mini-ipip", ...traitScores(miniIpip), answers: miniIpip };
}

/** These parts as they are stored and exported. One with no answer is left out. */
export function profileOf(answers: ProfileAnswers, parts: readonly ProfilePart[]): JsonObject {
  const profile: JsonObject = {};
  for (const part of parts) {
    const filled = part === "demographics" ? demographicsOf(answers) : bigFiveOf(answers);
    if (filled) profile[part] = filled;
  }
  return profile;
}

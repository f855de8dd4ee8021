import { expect, test } from "vitest";
import { traitScores } from "./mini-ipip";
import { profileOf } from "./profile";

const ANSWERS = [5, 4, 3, 2, 1, 1, 2, 5, 4, 3, 4, 4, 2, 1, 5, 2, 1, 4, 5, 4];

test("a trait is the mean of its four statements, the reversed ones turned round", () => {
  expect(traitScores(ANSWERS)).toEqual({
    extraversion: (5 + 5 + 4 + 4) / 4,
    agreeableness: (4 + 4 + 4 + 5) / 4,
    conscientiousness: (3 + 1 + 2 + 2) / 4,
    neuroticism: (2 + 2 + 1 + 1) / 4,
    openness: (1 + 3 + 1 + 2) / 4,
  });
});

test("a statement that is left out leaves its own trait unscored, and no other", () => {
  expect(traitScores([null, ...ANSWERS.slice(1)])).toEqual({ ...traitScores(ANSWERS), extraversion: null });
});

test("a profile has only the parts that were asked for and answered", () => {
  const answers = { age: 30, firstLanguage: "Twi", miniIpip: ANSWERS };
  expect(profileOf(answers, ["demographics"])).toEqual({ demographics: { age: 30, first_language: "Twi" } });
  expect(profileOf({ miniIpip: ANSWERS.map(() => null) }, ["demographics", "big_five"])).toEqual({});
});

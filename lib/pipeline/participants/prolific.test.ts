import { expect, test } from "vitest";
import { readProlificId, readProlificIds } from "./prolific";

const ID = "5f3c9a1be2d04c7788aa01ff";

test.each([ID, ` ${ID.toUpperCase()}\n`, `${ID}@email.prolific.com`])("%j is one and the same id", (text) => {
  expect(readProlificId(text)).toBe(ID);
});

test("placeholders that were not filled in, and ids short enough to guess, are no ids", () => {
  expect(
    readProlificIds({ PROLIFIC_PID: "{{%PROLIFIC_PID%}}", STUDY_ID: "{{%STUDY_ID%}}", SESSION_ID: "1" }),
  ).toEqual({
    prolificId: null,
    prolificStudyId: null,
    prolificSessionId: null,
  });
});

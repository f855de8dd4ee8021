import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import type { InquirySubject } from "../../inquiry";
import { readWording, WORDING_FILE } from "../files/wording-file";
import { DIMENSIONS } from "../vocabulary";
import { APPRAISAL_INQUIRIES } from "./kinds";

const CORPUS = process.env.UNDERTONE_CORPUS;

function recordOf(rater: string) {
  const values = {
    ...Object.fromEntries(DIMENSIONS.map((key) => [key, `<${rater} on ${key}>`])),
    "control.general": "5",
  };
  return {
    item: "n",
    rater,
    isAuthor: rater === "author",
    values,
    evidence: {},
    extras: {},
    modelLabelled: true,
    flags: [],
  };
}

function asked(kind: string, given: Partial<InquirySubject> = {}) {
  const questions = APPRAISAL_INQUIRIES.find(({ key }) => key === kind)!.questions({
    settings: { answerLanguage: "en", switchedOn: [] },
    materials: {},
    item: { key: "n", text: "I lost {statement} and $& my keys.", metadata: {}, video: null },
    records: ["author", "ann", "bo"].map(recordOf),
    options: {},
    answers: {},
    ...given,
  });
  const calls = questions.filter((question) => "take" in question);
  return new Map(calls.map((question) => [question.key, question]));
}

const quotedIn = (question?: { user: string }) => question?.user.match(/<\w+ on \w+>/g) ?? [];

test.each([
  ["steps", undefined, 31, false, false],
  ["context", "reasoning", 26, true, false],
  ["context", "ratings", 4, false, true],
  ["context", "both", 4, true, true],
])("%s given %s shows the model that, and no other answer", (kind, given, count, reasoning, ratings) => {
  const questions = asked(kind, { options: given ? { given } : {} });
  expect(questions.size).toBe(count);
  for (const question of questions.values()) {
    expect(quotedIn(question)).toEqual(reasoning ? DIMENSIONS.map((key) => `<author on ${key}>`) : []);
    expect(question.user.includes("I can steer what happens. (Fully agree)")).toBe(ratings);
  }
});

test("a model's own reasoning is asked first, and then given back without what could not be read", () => {
  const options = { given: "own-reasoning" };
  expect([...asked("context", { options }).keys()]).toEqual(DIMENSIONS);
  const answers = {
    ...Object.fromEntries(DIMENSIONS.map((key) => [key, { unread: "" }])),
    control: { value: "<model on control>" },
  };
  expect(quotedIn(asked("context", { options, answers }).get("positive_level"))).toEqual([
    "<model on control>",
  ]);
});

test("a swap changes one dimension, and asks its ratings and the emotions again", () => {
  const questions = asked("sensitivity");
  expect(questions.size).toBe(26 + 2 * (22 + 5 * 4));
  expect(quotedIn(questions.get("control.select/control/bo"))).toEqual(
    DIMENSIONS.map((key) => `<${key === "control" ? "bo" : "author"} on ${key}>`),
  );
  expect(questions.has("control.select/relevance/bo")).toBe(false);
});

test("a narrative without the records to compare with is not asked about", () => {
  const options = { samples: 3, temperature: 0.7 };
  expect(asked("steps", { records: [recordOf("ann")] }).size).toBe(0);
  expect(asked("sensitivity", { records: [recordOf("author")] }).size).toBe(0);
  expect(asked("subjectivity", { options, records: ["author", "ann"].map(recordOf) }).size).toBe(0);
  expect([...asked("subjectivity", { options }).values()].map(({ temperature }) => temperature)).toEqual(
    Array(66).fill(0.7),
  );
});

test("a template is filled once, and one with no place for the narrative is not used", () => {
  const toml =
    '[templates.appraisals]\nuser = "{{x}} {scenario} / {statement}"\n[templates.positive-level]\nuser = "How good?"';
  const questions = asked("steps", { materials: { [WORDING_FILE]: toml } });
  expect(questions.get("control.general")).toMatchObject({
    system: "",
    user: "{x} I lost {statement} and $& my keys. / I can steer what happens.",
  });
  expect(questions.get("positive_level")?.user).toContain("my keys");
});

test.skipIf(!CORPUS)(
  "each of the benchmark's templates is used, and every option that it lists can be read",
  () => {
    const toml = readFileSync(path.join(CORPUS!, "appraisal", WORDING_FILE), "utf8");
    const settings = { answerLanguage: "en", switchedOn: [], wording: readWording(toml).wording };
    const readings = [...asked("steps", { settings, materials: { [WORDING_FILE]: toml } }).values()].flatMap(
      (question) => {
        expect(question.user).toMatch(/my keys[^{]*My Answer:$/);
        return (question.user.match(/(?<=^- ).*/gm) ?? []).map((label) => question.take(label));
      },
    );
    expect(readings).toEqual(Array(22 * 5 + 2 * 7 + 2 * 10).fill({ value: expect.anything() }));
  },
);

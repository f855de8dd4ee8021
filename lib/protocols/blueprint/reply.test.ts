import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { FULL_CHAIN, NO_CONTEXT, NOOR, SEEDED, TEACHER } from "@/testing/chains";
import { fieldsOf, type PersonText } from "../field";
import { DEFAULT_SETTINGS } from "../protocol";
import { blueprintExchange } from "./exchange";
import { blueprint } from "./protocol";

const { drafting, writeRecord } = blueprintExchange;
const roster = [NOOR, TEACHER];

function read(reply: unknown) {
  return drafting.readReply(reply, DEFAULT_SETTINGS);
}

test("a reply that fits the schema is read in full", () => {
  const effects = ["mental_effect", "affective_effect", "physical_effect"].map((key) => {
    const { person, text } = FULL_CHAIN[key] as PersonText;
    return [key, { recipient: person, text }];
  });
  const reply = { roster, chains: [{ ...FULL_CHAIN, ...Object.fromEntries(effects) }] };
  expect(drafting.replySchema(DEFAULT_SETTINGS).safeParse(reply).error).toBeUndefined();
  expect(read(reply)).toEqual({
    roster: roster.map((label) => ({ id: label, label })),
    episodes: [FULL_CHAIN],
  });
});

test("the schema requires every key, and has no union, bound or empty enum value", () => {
  let objects = 0;
  const schema = JSON.stringify(z.toJSONSchema(drafting.replySchema(DEFAULT_SETTINGS)), (_, node) => {
    if (node?.type === "object") {
      objects++;
      expect(node).toMatchObject({ required: Object.keys(node.properties), additionalProperties: false });
    }
    return node;
  });
  expect(objects).toBe(6);
  expect(schema).not.toMatch(/anyOf|oneOf|allOf|\$ref|"(min|max)|"null"|""/);
});

test("drift in case, times, names and empty values is put right, and a broken rule is kept", () => {
  const chain = {
    Subject: "noor",
    anchor: { start: "0:04", end: "2.5", kind: "Facial", speaker: "", text: "" },
    object: "None",
    polarity: "N/A",
    intensity: "none",
    coarse_category: "joy",
    event: { not: "text" },
    goal: "None.",
    belief: "Not switched on.",
    mental_effect: { recipient: TEACHER, text: "" },
    physical_effect: { recipient: "", text: "Leaves." },
  };
  expect(read({ roster, chains: [chain] })).toHaveProperty("episodes", [
    {
      subject: NOOR,
      anchor: { start: 4, end: 2.5, kind: "facial" },
      intensity: "None",
      coarse_category: ["joy"],
      physical_effect: { text: "Leaves." },
    },
  ]);
});

test("fields grouped by stage are found, and a missing roster is taken from the chains", () => {
  const nested = writeRecord({ id: "c1", clip: "a", values: FULL_CHAIN, metadata: {} }, NO_CONTEXT);
  expect(read({ chains: [nested] })).toMatchObject({
    roster: [{ id: NOOR }, { id: TEACHER }],
    episodes: [FULL_CHAIN],
  });
});

test("a clip may have no chains, and a blank chain is none", () => {
  const blank = { subject: "", polarity: "", anchor: { start: 0, end: 0, kind: "facial" } };
  expect(read({ roster: [], chains: [] })).toEqual({ roster: [], episodes: [] });
  expect(read({ roster: [], chains: [blank] })).toEqual({ roster: [], episodes: [] });
});

test.each([
  [null],
  ["Sorry."],
  [[]],
  [{}],
  [{ chains: "none" }],
  [{ roster, chains: ["She is sad.", { a: 1 }] }],
])("%j is a fault that says what is expected", (reply) => {
  expect(read(reply)).toEqual({ fault: expect.stringContaining('"chains"') });
});

test("any JSON in a reply gives a fault, or drafts that can be checked", () => {
  const chain = fc.dictionary(fc.constantFrom(...Object.keys(FULL_CHAIN)), fc.jsonValue({ maxDepth: 2 }));
  const reply = fc.oneof(
    fc.jsonValue(),
    fc.record({ roster: fc.jsonValue(), chains: fc.array(chain, { maxLength: 3 }) }),
  );
  fc.assert(
    fc.property(reply, (value) => {
      const result = read(value);
      if ("fault" in result) expect(result.fault).toContain("chains");
      else for (const values of result.episodes) expect(blueprint.check(values, NO_CONTEXT)).not.toEqual([]);
    }),
    SEEDED,
  );
});

test("the prompt spells out the project's fields and labels, the frame times and the timed subtitles", () => {
  const settings = { answerLanguage: "de", switchedOn: ["mental_condition"] };
  const cues = [{ start: 1, end: 2.25, speaker: "Noor", text: "Of course,\nI don't mind." }];
  const input = { settings, duration: 30, frameTimes: [7.5, 22.5], cues };
  const { system, user } = drafting.prompt(input);
  for (const field of fieldsOf(blueprint.form(settings))) {
    expect(system).toContain(`- ${field.key} (`);
    for (const { id } of "options" in field ? field.options : []) expect(system).toContain(`"${id}"`);
  }
  for (const words of ["JSON", "no sound", "German"]) expect(system).toContain(words);
  expect(user).toContain("7.5, 22.5");
  expect(user).toContain("[1.0–2.3] Noor: Of course, I don't mind.");
  expect(drafting.prompt({ ...input, settings: DEFAULT_SETTINGS }).system).not.toContain("- belief");
});

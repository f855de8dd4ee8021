import { expect, test } from "vitest";
import type { Intent } from "@/lib/client/undo";
import { applyEdit } from "@/lib/protocols/answers";
import { expression } from "@/lib/protocols/expression/protocol";
import { CHANNELS } from "@/lib/protocols/expression/vocabulary";
import { DEFAULT_SETTINGS, type Protocol } from "@/lib/protocols/protocol";
import { studyProtocol } from "@/lib/protocols/study-protocol";
import {
  answering,
  citing,
  fieldsIn,
  nextDue,
  optionsFor,
  rangeBetween,
  type Rated,
  reachableFields,
  valuesIn,
} from "./moves";

const [MATCH, CARRIER, INTENSITY] = ["emotion_match", "primary_emotion_carrier", "perceived_intensity"];

function emptyForm(protocol: Protocol = expression): Rated {
  const annotation = {
    id: "e",
    key: "e",
    draft: null,
    verdicts: {},
    versions: {},
    evidence: {},
    rejection: null,
    anchorPlayed: false,
  };
  return { protocol, context: { settings: DEFAULT_SETTINGS, duration: 5 }, annotation };
}

function after(rated: Rated, intents: Intent[]): Rated {
  const { annotations } = intents.reduce(
    (answers, intent) =>
      applyEdit(answers, {
        id: "v",
        change: intent.type === "verdict" ? { ...intent, basedOn: null } : intent,
      }),
    { annotations: [rated.annotation], roster: [], trackFixes: [], unsuitable: null } as Parameters<
      typeof applyEdit
    >[0],
  );
  return { ...rated, annotation: annotations[0] };
}

const answered = (rated: Rated, key: string, value: string) => after(rated, answering(rated, key, value));
const cited = (rated: Rated, key: string) => after(rated, citing(rated, key, [{ start: 1, end: 2 }], true));

test("the cursor passes over what an answer has settled, and ends once all is answered", () => {
  let rated = answered(emptyForm(), MATCH, "0");
  expect(nextDue(rated, MATCH)).toBe("C1");
  for (const channel of CHANNELS.slice(1)) rated = answered(rated, channel, "0");
  expect(nextDue(rated, "T1")).toBe("C1");
  expect(nextDue(answered(rated, "C1", "0"), "C1")).toBeNull();
});

test("an answer that lacks its time range is still due", () => {
  const rated = answered(emptyForm(), MATCH, "1");
  expect([nextDue(rated, null), nextDue(cited(rated, MATCH), null)]).toEqual([MATCH, CARRIER]);
});

test("a changed answer takes along the time ranges that it forbids, and no others", () => {
  const matched = cited(cited(answered(emptyForm(), INTENSITY, "weak"), INTENSITY), MATCH);
  const unmatched = answered(matched, MATCH, "0");
  expect(valuesIn(unmatched)[INTENSITY]).toBe("not_match");
  expect(Object.keys(unmatched.annotation.evidence)).toEqual([MATCH]);
  expect(Object.keys(answered(matched, INTENSITY, "strong").annotation.evidence)).toEqual([INTENSITY, MATCH]);
});

test("giving the same answer again makes no edit", () => {
  expect(answering(answered(emptyForm(), MATCH, "0"), MATCH, "0")).toEqual([]);
});

test("the keys go to the options that are left, and a contradicting answer stays in sight", () => {
  const rated = emptyForm();
  const field = fieldsIn(rated).find(({ key }) => key === INTENSITY)!;
  const offered = (values: Record<string, string>) => optionsFor(rated, field, values).map(({ id }) => id);
  expect(offered({ [MATCH]: "1" })).toEqual(["weak", "strong"]);
  expect(offered({ [MATCH]: "0", [INTENSITY]: "weak" })).toEqual(["not_match", "weak"]);
});

test("in another protocol, a later step waits, and an optional field is offered once", () => {
  const stage = (key: string) => ({
    key,
    groups: [{ fields: [{ key, kind: "text" as const, label: key, help: "" }] }],
  });
  const rated = emptyForm(
    studyProtocol({
      ...{ id: "steps", version: 1, name: "Steps", about: "", nouns: expression.nouns, optional: ["remark"] },
      procedure: { ...expression.procedure, isInSteps: true },
      form: () => [stage("title"), stage("remark")],
    }),
  );
  expect(reachableFields(rated).map(({ key }) => key)).toEqual(["title"]);
  const titled = answered(rated, "title", "Dusk");
  expect([nextDue(titled, "title"), nextDue(titled, "remark")]).toEqual(["remark", null]);
});

test.each([
  ["forwards", 1.04, 2.51, true, { start: 1, end: 2.6 }],
  ["backwards while paused", 2.51, 1.04, false, { start: 1, end: 2.6 }],
  ["over the loop's end", 4.2, 0.3, true, { start: 4.2, end: 5.04 }],
  ["on one frame", 2, 2, false, { start: 2, end: 2.1 }],
  ["beyond both ends", -1, 9, false, { start: 0, end: 5.04 }],
])("a range marked %s", (_, from, to, isPlaying, range) => {
  expect(rangeBetween(from, to, { duration: 5.04, isPlaying })).toEqual(range);
});

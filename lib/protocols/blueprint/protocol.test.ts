import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyChain, chainWith, FULL_CHAIN, NOOR, SEEDED, TEACHER } from "@/testing/chains";
import { fieldsOf, type Values } from "../field";
import { DEFAULT_SETTINGS, type EpisodeContext, type Fix } from "../protocol";
import { valueSchema } from "../value-schema";
import { ALL_FIELDS } from "./fields";
import { blueprint } from "./protocol";

const CLIP: EpisodeContext = {
  settings: DEFAULT_SETTINGS,
  duration: 70,
  roster: [NOOR, TEACHER].map((label) => ({ id: label, label })),
  cues: [
    { start: 61, end: 63, text: "Of course, I don’t" },
    { start: 63, end: 65, text: "mind at all!" },
  ],
};
const UNREGULATED = {
  tactic_type: undefined,
  source_affect_state: undefined,
  target_affect_state: undefined,
};

function findings(changes: Values, context: Partial<EpisodeContext> = {}) {
  return blueprint.check(chainWith(changes), { ...CLIP, ...context });
}

function applied(values: Values, { changes }: Fix): Values {
  const entries = Object.entries({ ...values, ...changes }).filter(([, value]) => value !== null);
  return Object.fromEntries(entries) as Values;
}

test("the mental condition is in the form only where it is switched on", () => {
  const keys = (switchedOn: string[]) =>
    fieldsOf(blueprint.form({ ...DEFAULT_SETTINGS, switchedOn })).map(({ key }) => key);
  expect(keys([])).toEqual(Object.keys(FULL_CHAIN));
  const added = keys(["mental_condition"]).filter((key) => !keys([]).includes(key));
  expect(added).toEqual(["belief", "desire", "intention"]);
});

test("a summary shows people by their current label", () => {
  expect(blueprint.summarize(FULL_CHAIN, { ...CLIP, roster: [{ id: NOOR, label: "Noor" }] })).toMatchObject({
    person: "Noor",
    span: { start: 61.7, speaker: "Noor" },
    headline: "Anger",
  });
});

test("a sound chain has no findings", () => {
  expect(findings({})).toEqual([]);
});

describe.each<[string, string, string | null, Values, Fix["changes"][]]>([
  ["error", "episode", "subject", { subject: undefined }, [{ subject: NOOR }]],
  ["error", "episode", "anchor", { anchor: undefined }, []],
  ["error", "episode", "anchor", { anchor: { start: 9, end: 4 } }, [{ anchor: { start: 4, end: 9 } }]],
  ["error", "episode", "anchor", { anchor: { start: -1, end: 4 } }, [{ anchor: { start: 0, end: 4 } }]],
  ["error", "episode", "anchor", { anchor: { start: 66, end: 71 } }, [{ anchor: { start: 66, end: 70 } }]],
  ["error", "episode", "anchor", { anchor: { start: 80, end: 90 } }, []],
  [
    "error",
    "source",
    "source_affect_state",
    { coarse_category: ["Fear"] },
    [{ coarse_category: ["Fear", "Anger"] }, { source_affect_state: "Fear" }],
  ],
  [
    "error",
    "recipient",
    "mental_effect",
    { mental_effect: { text: "Gives up." } },
    [NOOR, TEACHER].map((person) => ({ mental_effect: { person, text: "Gives up." } })),
  ],
  ["error", "label", "polarity", { polarity: "Postive" }, [{ polarity: null }]],
  ["error", "label", "tactic_type", { tactic_type: "constructor" }, [{ tactic_type: null }]],
  [
    "error",
    "label",
    "coarse_category",
    { coarse_category: ["Joy", "Anger"] },
    [{ coarse_category: ["Anger"] }],
  ],
  [
    "error",
    "label",
    "anchor",
    { anchor: { start: 1, end: 2, kind: "gaze" } },
    [{ anchor: { start: 1, end: 2 } }],
  ],
  ["warning", "no_task", null, { intensity: undefined }, []],
  ["warning", "polarity", "polarity", { polarity: "Positive" }, [{ polarity: "Negative" }]],
  ["warning", "intensity", "intensity", { intensity: "None" }, [{ intensity: "Low" }]],
  [
    "warning",
    "neutral",
    "coarse_category",
    { coarse_category: ["Neutral", "Anger"] },
    [{ coarse_category: ["Anger"] }],
  ],
  ["warning", "goal", "goal", { tactic_type: "None", target_affect_state: "Anger" }, [{ goal: null }]],
  ["warning", "quotation", "verbal_content", { verbal_content: "Says “I hate you.”" }, []],
  ["warning", "quotation", "verbal_content", { verbal_content: "She says 'I don't care'." }, []],
  ["warning", "script", "event", { event: "老师宣布了音乐会的节目单。" }, []],
  ["warning", "script", "mental_effect", { mental_effect: { person: NOOR, text: "Она решает уйти." } }, []],
  ["warning", "roster", "object", { object: "teacher" }, [{ object: TEACHER }]],
  ["warning", "roster", "characters", { characters: [NOOR, "[Tall-Porter]"] }, []],
])("%s %s on %s, given %j", (severity, code, field, changes, fixes) => {
  test("is the only finding, and each of its fixes clears it", () => {
    const found = findings(changes);
    expect(found).toMatchObject([{ severity, code, field }]);
    expect(found[0].fixes.map((fix) => fix.changes)).toEqual(fixes);
    for (const fix of found[0].fixes) {
      expect(blueprint.check(applied(chainWith(changes), fix), CLIP).map((left) => left.code)).not.toContain(
        code,
      );
    }
  });

  test("stops the pairs only if it is an error", () => {
    expect(blueprint.pairs(chainWith(changes), CLIP).length > 0).toBe(
      severity === "warning" && code !== "no_task",
    );
  });
});

test.each<[string, Values, Partial<EpisodeContext>?]>([
  [
    "an anchor that ends with the clip, to a tenth of a second",
    { anchor: { start: 1, end: 70 } },
    { duration: 69.97 },
  ],
  ["an effect with a recipient and no text", { mental_effect: { person: NOOR } }],
  ["Neutral polarity with a real emotion", { polarity: "Neutral" }],
  [
    "a polarity that one category agrees with",
    { coarse_category: ["Anger", "Relief"], polarity: "Positive" },
  ],
  ["any polarity with Surprise", { ...UNREGULATED, coarse_category: ["Surprise"], polarity: "Positive" }],
  ["intensity None with Neutral", { ...UNREGULATED, coarse_category: ["Neutral"], intensity: "None" }],
  ["a quotation with words skipped", { verbal_content: '"Of course… at all."' }],
  [
    "apostrophes that quote nothing",
    { verbal_content: "She's polite about the pupils' turn, and won't object." },
  ],
  ["a quotation in a clip without subtitles", { verbal_content: '"Never."' }, { cues: [] }],
  ["a name in another script", { event: "She phones Иван." }],
  [
    "a listed name in another script",
    { event: "王芳 leaves." },
    { roster: [...CLIP.roster!, { id: "w", label: "[Tall-Aunt(王芳)]" }] },
  ],
  [
    "a quotation in another script",
    { verbal_content: "Says “我一点也不介意，真的没有关系”" },
    { cues: undefined },
  ],
  ["accents and symbols", { event: "Zoë’s café fête, № 5 ♫" }],
  [
    "a language tag that means nothing",
    { event: "老师宣布节目单。" },
    { settings: { answerLanguage: "?", switchedOn: [] } },
  ],
])("nothing is found in %s", (_, changes, context) => {
  expect(findings(changes, context)).toEqual([]);
});

test.each([
  ["ja", "先生がコンサートの曲目を読み上げる。"],
  ["zh-TW", "老師宣布了節目單。"],
  ["ko", "선생님이 曲目을 읽는다."],
  ["ru", "Учитель читает программу."],
])("a project in %s accepts its own scripts and warns of English", (answerLanguage, event) => {
  const warned = findings({ event }, { settings: { answerLanguage, switchedOn: [] } }).map(
    ({ field }) => field,
  );
  expect(warned).not.toContain("event");
  expect(warned).toContain("goal");
});

test("a voice is doubted only while it is the draft of a model without sound", () => {
  expect(findings({}, { draftedWithoutSound: ["vocal_cues", "event"] })).toMatchObject([
    {
      severity: "warning",
      code: "no_sound",
      field: "vocal_cues",
      fixes: [{ changes: { vocal_cues: null } }],
    },
  ]);
  expect(findings({}, { draftedWithoutSound: ["event"] })).toEqual([]);
});

test("in any chain, every fix can be saved and clears its finding", () => {
  const faults = fc.subarray<Values>([
    { coarse_category: ["Joy", "Neutral", "Fear"] },
    { anchor: { start: 90, end: -2, kind: "gaze" } },
    { physical_effect: { text: "Leaves." } },
    { source_affect_state: "Dread" },
    { subject: "Noor" },
  ]);
  fc.assert(
    fc.property(anyChain, faults, (chain, changes) => {
      const values: Values = Object.assign({}, chain, ...changes);
      for (const { code, field, fixes } of blueprint.check(values, CLIP)) {
        for (const fix of fixes) {
          for (const [key, value] of Object.entries(fix.changes)) {
            if (value !== null)
              valueSchema(ALL_FIELDS.find((candidate) => candidate.key === key)!).parse(value);
          }
          const left = blueprint.check(applied(values, fix), CLIP);
          expect(left.filter((finding) => finding.code === code && finding.field === field)).toEqual([]);
        }
      }
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

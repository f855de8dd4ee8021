import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { chainWith, FULL_CHAIN, NO_CONTEXT, NOOR } from "@/testing/chains";
import { ADDED, variantWith } from "@/testing/variants";
import { fieldsOf, type Values } from "../field";
import { exportedPair, renderQuestion } from "../pair";
import { DEFAULT_SETTINGS, type JsonObject } from "../protocol";
import type { AskedLine, Scene } from "../tracing";
import { valueSchema } from "../value-schema";
import { withSwitch } from "../variant/editing";
import { NO_VARIANT, type Variant } from "../variant/variant";
import { formOf } from "./diagnostics/answer-form";
import { blueprintExchange } from "./exchange";
import { blueprint } from "./protocol";
import { blueprintScoring } from "./scoring/scoring";
import { VARIABILITY } from "./variability";

const OWN = variantWith(
  { Anger: { label: "Cold fury" }, Sadness: { mergedInto: "Grief" }, Grief: {} },
  ADDED,
);
const SCENE: Scene = { duration: 80, cues: [], picture: "frames", roster: [NOOR], observations: [] } as Scene;
const NOTHING_YET = { conclusions: [], values: {}, faults: [] };

const under = (variant: Variant) => ({ settings: { ...DEFAULT_SETTINGS, variant } });
const off = (...switchedOff: string[]) => under({ ...NO_VARIANT, switchedOff });
const { settings } = under(OWN);
const pairs = blueprint.pairs(FULL_CHAIN, { settings });
const messages = (values: Values, context = under(OWN)) =>
  blueprint.check(values, context).map(({ message }) => message);

function lineOf(pair = pairs[0]) {
  const source = { chainId: "c", clip: "c", video: "", subtitles: null };
  return exportedPair(pair, source) as JsonObject & AskedLine & { answer: JsonObject };
}

describe("rules", () => {
  it("take a removed label as the one in its place, and speak in the project's words", () => {
    expect(messages(FULL_CHAIN)).toEqual([]);
    expect(blueprint.summarize(FULL_CHAIN, { settings }).headline).toBe("Cold fury");
    expect(blueprint.narrow("tactic_type", FULL_CHAIN, settings)?.lead).toBe("Cold fury → Happiness");
    const [finding] = blueprint.check(
      chainWith({ source_affect_state: "Sadness", coarse_category: ["Anger"] }),
      { settings },
    );
    expect(finding.fixes).toEqual([
      { label: "Add Grief to the categories", changes: { coarse_category: ["Anger", "Grief"] } },
      { label: "Use Cold fury as felt", changes: { source_affect_state: "Anger" } },
    ]);
  });

  it("flag a label that an added field does not have, and a merge that breaks the tactic", () => {
    expect(messages(chainWith({ gaze: "Up" }))).toEqual([
      '"Up" is not a label here. Use <b>Direct</b> or Away.',
    ]);
    expect(messages(FULL_CHAIN, under(variantWith({ Happiness: { mergedInto: "Anger" } })))).toEqual([
      expect.stringContaining("With Anger felt and Anger shown"),
    ]);
  });

  it("say nothing of a field that is off", () => {
    const broken = chainWith({ polarity: "Negativ", mental_effect: { text: "He is sure." } });
    expect(messages(broken, off())).toHaveLength(2);
    expect(messages(broken, off("polarity", "mental_effect", "intensity"))).toEqual([]);
  });

  it("save a removed label as the one in its place, once", () => {
    const category = fieldsOf(blueprint.form(settings)).find(({ key }) => key === "coarse_category")!;
    expect(valueSchema(category).parse(["Sadness", "Anger", "Grief"])).toEqual(["Grief", "Anger"]);
  });

  it("plant no mistake among categories that the project changed", () => {
    const planted = (values: Values) =>
      blueprint
        .mistakesFor(values, [], settings)
        .flatMap(({ field, value }) => (field === "coarse_category" ? value : []));
    expect(planted(FULL_CHAIN)).toEqual([]);
    expect(planted({ coarse_category: ["Happiness"] })).toEqual([
      "Fear",
      "Disgust",
      "Guilt",
      "Frustration",
      "Anxiety",
      "Embarrassment",
      "Neutral",
    ]);
  });
});

describe("pairs", () => {
  it("list the project's labels and no others", () => {
    expect(pairs[0].answer).toMatchObject({ affective_state: { coarse_category: ["Cold fury", "Grief"] } });
    expect(pairs[0].labels.coarse_category).toHaveLength(12);
    expect(JSON.stringify(pairs)).not.toMatch(/Anger|Sadness/);
  });

  it("are the usual ones where only fields were added", () => {
    const context = under({ ...NO_VARIANT, ...ADDED });
    expect(blueprint.pairs(chainWith({ gaze: "Away" }), context)).toEqual(
      blueprint.pairs(FULL_CHAIN, NO_CONTEXT),
    );
  });

  it("are not made where they need a field that is off", () => {
    const keys = (...fields: string[]) => blueprint.pairs(FULL_CHAIN, off(...fields)).map(({ key }) => key);
    expect(keys("external_reality", "mental_effect", "physical_effect")).toEqual([
      "T1",
      "T2",
      "T4:affective_effect",
    ]);
    expect(keys("polarity")).toEqual(["T2"]);
  });

  it("never name a field that is off", () => {
    const keys = Object.keys(FULL_CHAIN).filter((key) => !VARIABILITY.neededFields[key]);
    const property = fc.property(fc.subarray(keys, { maxLength: 5 }), (chosen) => {
      const variant = chosen.reduce((made, key) => withSwitch(made, VARIABILITY, key, false), NO_VARIANT);
      const text = blueprint
        .pairs(FULL_CHAIN, under(variant))
        .map((pair) => renderQuestion(pair))
        .join();
      for (const key of variant.switchedOff) expect(text).not.toMatch(new RegExp(`[". ]${key}(":|: )`));
    });
    fc.assert(property, { seed: 7, numRuns: 60 });
  });

  it("leak a category of the project's own, whole and in any case", () => {
    const wording = "Her cold fury shows, and her grief. The room is cold.";
    const found = blueprint.findLeaks(pairs[0], wording).map(({ start, end }) => wording.slice(start, end));
    expect(found).toEqual(["cold fury", "grief"]);
  });
});

describe("files", () => {
  const record = {
    id: "c1",
    clip: "c",
    values: chainWith({ gaze: "At them", note: "Brief." }),
    metadata: {},
  };
  const line = blueprintExchange.writeRecord(record, { settings });

  it("hold added fields and labels' words, and are read back", () => {
    expect(line.added_fields).toEqual({ gaze: "<b>Direct</b>", note: "Brief." });
    expect(blueprintExchange.readRecord(line, settings)).toEqual({
      record: { ...record, values: { ...record.values, coarse_category: ["Anger", "Grief"] } },
      problems: [],
    });
  });

  it("may use a label's first name, or one that was removed", () => {
    const older = {
      chain_id: "c",
      clip: "c",
      "2_affect": { affective_state: { coarse_category: "anger, SADNESS" } },
      gaze: "Away",
    };
    const { record: read, problems } = blueprintExchange.readRecord(older, settings);
    expect(read?.values).toEqual({ coarse_category: ["Anger", "Sadness"] });
    expect(problems).toMatchObject([
      { severity: "warning", message: expect.stringContaining("added_fields.gaze") },
    ]);
  });

  it("are written without a field that is off, and read with it", () => {
    const context = under({ ...OWN, switchedOff: ["goal", "note"] });
    expect(JSON.stringify(blueprintExchange.writeRecord(record, context))).not.toMatch(/"goal"|"note"/);
    expect(blueprintExchange.readRecord(line, context.settings).record?.values).toMatchObject({
      goal: FULL_CHAIN.goal,
      note: "Brief.",
    });
  });
});

describe("drafting", () => {
  const switchedOff = ["external_reality", "internal_driver", "goal", "mental_effect"];
  const varied = under({ ...OWN, switchedOff }).settings;

  it("asks for the project's fields in its words, and stores ids", () => {
    const { drafting } = blueprintExchange;
    const { system } = drafting.prompt({ settings: varied, duration: 80, frameTimes: [], cues: [] });
    expect(system).toContain('- gaze (one of "<b>Direct</b>", "Away"): Where the subject looks.');
    const schema = JSON.stringify(z.toJSONSchema(drafting.replySchema(varied)));
    expect(schema).toContain('"Cold fury"');
    expect(schema).not.toMatch(/"goal"|Sadness/);
    const chain = { subject: NOOR, coarse_category: ["Cold fury"], gaze: "<b>Direct</b>", goal: "To win." };
    expect(drafting.readReply({ roster: [NOOR], chains: [chain] }, varied)).toHaveProperty("episodes", [
      { subject: NOOR, coarse_category: ["Anger"], gaze: "At them" },
    ]);
  });

  it("derives added fields last, and makes no call for a stage that is off", () => {
    const rounds = blueprintExchange.tracing(varied).draftRounds({ person: NOOR, start: 1, end: 2 });
    const conclusions = [
      { id: "n1", construct: "State", premises: [], inference: "", fields: ["coarse_category"] },
    ];
    const last = rounds[1](SCENE, [], {
      ...NOTHING_YET,
      conclusions,
      values: { coarse_category: ["Anger"] },
    });
    expect(rounds).toHaveLength(2);
    expect(last.system).toContain("## n6: Added");
    expect(last.user).toContain('n1 (State): {"coarse_category":["Cold fury"]}');
    expect(last.read({ n6: { premises: ["n1"], fields: { gaze: "away" } } })).toMatchObject({
      value: { values: { gaze: "Away" }, faults: [] },
    });
  });
});

describe("a question carries its labels", () => {
  const usual = lineOf(blueprint.pairs(FULL_CHAIN, NO_CONTEXT)[0]);
  const score = (line: typeof usual, coarse_category: string) =>
    blueprintScoring
      .scoreItem(line, { coarse_category }, "labels alone")
      .fields.find(({ kind }) => kind === "set")?.score;

  it("into scoring", () => {
    expect(pairs.map((pair) => blueprintScoring.faultIn(lineOf(pair)))).toEqual(pairs.map(() => undefined));
    expect([score(lineOf(), "COLD-FURY and grief"), score(lineOf(), "Anger, Sadness")]).toEqual([1, 0]);
    expect([score(usual, "Cold fury, Grief"), score(usual, "anger, sadness")]).toEqual([0, 1]);
    expect(blueprintScoring.majorityAnswers([lineOf()]).get("T1")?.coarse_category).toBe("Cold fury");
  });

  it("into the confusion matrix and the form for people", () => {
    const fields = blueprintScoring.fieldsFor!(pairs.map((pair) => lineOf(pair)));
    const labels = pairs[0].labels.coarse_category;
    expect(fields.find(({ key }) => key === "coarse_category")?.confusable).toEqual(labels);
    expect(formOf(lineOf()).fields.find(({ key }) => key === "coarse_category")?.options).toEqual(labels);
  });

  it("into TRACER, whatever the project has by now", () => {
    const asked = (projects: typeof DEFAULT_SETTINGS, line: AskedLine) => {
      const inquiry = blueprintExchange.tracing(projects).inquiryOf(line, [NOOR], 80);
      if ("fault" in inquiry) throw new Error(inquiry.fault);
      return inquiry.rounds[0](SCENE, [], inquiry.given).system;
    };
    expect(asked(under({ ...OWN, switchedOff: ["polarity"] }).settings, usual)).toBe(
      asked(DEFAULT_SETTINGS, usual),
    );
    expect(asked(DEFAULT_SETTINGS, lineOf())).toContain('a list out of "Cold fury"');
  });
});

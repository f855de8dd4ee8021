import { describe, expect, it } from "vitest";
import { ADDED, categoriesWith, variantWith } from "@/testing/variants";
import { blueprint } from "../blueprint/protocol";
import { CATEGORY_LIST, VARIABILITY } from "../blueprint/variability";
import { changesIn, lossesIn } from "./changes";
import { keyFor, withLabelAdded, withLabelMoved, withLabelRemoved, withSwitch } from "./editing";
import { faultsIn } from "./faults";
import { published, readVariantFile } from "./published";
import { variantSchema } from "./schema";
import { usesOfLabel } from "./usage";
import { NO_VARIANT, type Variant } from "./variant";

const protocol = { ...blueprint, variability: VARIABILITY };
const faults = (variant: Variant) =>
  faultsIn(protocol, variant).map(({ field, message }) => `${field}: ${message}`);
const usage = [
  { field: "coarse_category", labels: ["Anger", "Fear"], answers: 2, drafted: 1, verified: 1 },
  { field: "source_affect_state", labels: ["Anxiety"], answers: 3, drafted: 0, verified: 0 },
  { field: "gaze", labels: ["Away"], answers: 1, drafted: 0, verified: 0 },
];

describe("faults", () => {
  it("finds none in a variant that uses everything", () => {
    const categories = { Anger: { label: "愤怒" }, Anxiety: { mergedInto: "Fear" }, Guilt: null, Awe: {} };
    expect(faults(variantWith(categories, { ...ADDED, switchedOff: ["goal", "note"] }))).toEqual([]);
  });

  it.each([
    ["\u200b ", "This cannot be empty."],
    ["ＦＥＡＲ", 'There is already "Fear".'],
    ["Fear!", 'Scoring could not tell this from "Fear"'],
    ["Shock and awe", 'A category cannot hold "and"'],
    ["Joy, pride", 'A category cannot hold ","'],
    ["n/a", "for an empty field"],
    ["🙂", "needs a letter or a digit"],
    ["x".repeat(61), "longer than 60"],
  ])("refuses the category %j, and names its place", (label, message) => {
    const [fault, ...others] = faults(variantWith({ New: { label } }));
    expect(fault).toMatch(/^labels\.categories\.12: /);
    expect(fault).toContain(message);
    expect(others).toEqual([]);
  });

  it("refuses a mapping that ends nowhere, or in a ring", () => {
    expect(faults(variantWith({ Anger: { mergedInto: "Rage" } }))).toHaveLength(1);
    expect(
      faults(variantWith({ Anger: { mergedInto: "Fear" }, Fear: { mergedInto: "Anger" } })),
    ).toHaveLength(2);
    expect(faults(variantWith({ Anger: { mergedInto: "Fear" }, Fear: { mergedInto: "Guilt" } }))).toEqual([]);
  });

  it("says why a field or a label has to stay", () => {
    expect(
      faults(variantWith({ Neutral: null }, { switchedOff: ["anchor", "tactic_type", "smell"] })),
    ).toEqual([
      "labels.categories: Neutral cannot be removed. The table of tactics needs a category for no emotion.",
      expect.stringContaining("Anchor cannot be switched off. It places the chain"),
      "switchedOff: Tactic and Felt are on or off together.",
      'switchedOff: There is no field "smell".',
    ]);
  });

  it.each([
    "goal",
    "belief",
    "coarsecategory",
    "constructor",
    "categories",
    "fields",
    "__proto__",
    "Gaze",
    "",
  ])("refuses the key %j", (key) => {
    const addedFields = [{ key, kind: "text", label: "Mine", help: "" }] as const;
    expect(faults({ ...NO_VARIANT, addedFields })).toEqual([expect.stringMatching(/^addedFields\.0\.key: /)]);
  });

  it("needs two labels for a choice", () => {
    expect(faults({ ...NO_VARIANT, addedFields: ADDED.addedFields })).toEqual([
      "labels.gaze: A choice needs at least two labels.",
    ]);
  });

  it("puts a label on one line before it is judged", () => {
    const { labels } = variantSchema.parse({ labels: { gaze: [{ id: "a", label: " far\r\n\0 away " }] } });
    expect(labels.gaze).toEqual([{ id: "a", label: "far away" }]);
  });
});

describe("changes", () => {
  const before = variantWith({ Anxiety: { mergedInto: "Fear" } }, ADDED);

  it("counts a removed label's values with the label that they are read as", () => {
    expect(usesOfLabel(usage, CATEGORY_LIST, before, "Fear")).toEqual({
      answers: 5,
      drafted: 1,
      verified: 1,
    });
    expect(usesOfLabel(usage, CATEGORY_LIST, before, "Anxiety").answers).toBe(3);
  });

  it("tells each in words, with the answers that it touches", () => {
    const after = variantWith(
      { Anger: { label: "Rage" }, Guilt: null, Awe: {} },
      { ...ADDED, switchedOff: ["gaze"] },
    );
    expect(
      changesIn({ protocol, before, after, usage }).map(({ text, uses }) => [text, uses?.answers]),
    ).toEqual([
      ["Categories: “Anger” is renamed “Rage”.", 2],
      ["Categories: “Guilt” is removed.", 0],
      ["Categories: “Anxiety” is put back.", 3],
      ["Categories: “Awe” is added.", undefined],
      ["“Gaze” is switched off.", 1],
    ]);
    expect(lossesIn({ protocol, before, after, usage })).toEqual([]);
  });

  it("finds none where the usual list is only written out", () => {
    expect(changesIn({ protocol, before: NO_VARIANT, after: variantWith({}), usage })).toEqual([]);
  });

  it("refuses to strand an answer", () => {
    const after = variantWith({ Anxiety: null });
    expect(lossesIn({ protocol, before, after, usage }).map(({ message }) => message)).toEqual([
      '"Anxiety" is in use. Say which label it is to be read as.',
      expect.stringContaining('"Gaze" is in use'),
    ]);
  });
});

describe("editing", () => {
  const saved = categoriesWith({ Anger: { label: "Rage" }, Anxiety: { mergedInto: "Fear" } });

  it("gives a new label no id that answers hold, and puts a removed one back", () => {
    expect(withLabelAdded(saved, " Anger ", saved).at(-1)).toEqual({ id: "Anger 2", label: "Anger" });
    expect(withLabelAdded(saved, "anxiety", saved)).toEqual(categoriesWith({ Anger: { label: "Rage" } }));
  });

  it("leaves no mapping to a label that is gone", () => {
    expect(withLabelRemoved(saved, "Fear")).toEqual(
      categoriesWith({ Anger: { label: "Rage" }, Fear: null, Anxiety: null }),
    );
  });

  it("moves a label past a removed one", () => {
    const ids = withLabelMoved(saved, "Frustration", 1).map(({ id }) => id);
    expect(ids.slice(7, 10)).toEqual(["Embarrassment", "Anxiety", "Frustration"]);
  });

  it("switches fields that go together as one", () => {
    const off = withSwitch(NO_VARIANT, VARIABILITY, "tactic_type", false);
    expect(off.switchedOff).toEqual(["source_affect_state", "target_affect_state", "tactic_type"]);
    expect(withSwitch(off, VARIABILITY, "source_affect_state", true)).toEqual(NO_VARIANT);
  });

  it("makes a key of a name", () => {
    expect(["2nd Émotion (shown)", "视线"].map(keyFor)).toEqual(["nd_emotion_shown", ""]);
  });
});

describe("a variant's file", () => {
  const variant = variantWith({ Anxiety: { mergedInto: "Fear" } }, { ...ADDED, switchedOff: ["goal"] });
  const read = (text: string, encoding?: "utf16le") => readVariantFile(Buffer.from(text, encoding), protocol);

  it("is read as it was published, however it was saved", () => {
    const text = JSON.stringify({ name: "v1", variant: published({ ...variant, version: 2 }) }, null, 2);
    expect(read(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le")).toEqual({ variant, faults: [] });
    expect(read('{"variant": null}')).toEqual({ faults: [] });
  });

  it("is refused with the cause", () => {
    expect(read("{oops").faults).toEqual([expect.stringMatching(/^This is not JSON.*position 1/)]);
    expect(read("{}").faults).toEqual([expect.stringMatching(/^variant: .*manifest\.json/)]);
    expect(read('{"variant": {"switched_off": ["subject"]}}').faults[0]).toContain("Subject cannot be");
  });
});

import { expect, test } from "vitest";
import { DISTRIBUTIONS } from "@/lib/protocols/blueprint/distributions";
import { chainWith, FULL_CHAIN } from "@/testing/chains";
import { type Population, tally } from "./tally";

const population: Population = {
  pair: [
    { key: "T1", isApproved: true },
    { key: "T4:mental_effect", isApproved: true },
    { key: "T4:physical_effect", isApproved: false },
  ],
  episode: [
    FULL_CHAIN,
    chainWith({
      coarse_category: ["Sadness"],
      intensity: "None",
      tactic_type: undefined,
      internal_driver: undefined,
      mental_effect: undefined,
    }),
  ],
  item: [{ scene: "home " }, { scene: "Home" }, { scene: "Ship" }, { scene: ["Home"] }],
};

function counts(key: string) {
  const { note, labels, series } = tally(
    DISTRIBUTIONS.find((each) => each.key === key)!,
    population,
  );
  const rows = labels.map((label, row) => [label, series.map(({ values }) => values[row])] as const);
  return { note, ...Object.fromEntries(rows.filter(([, values]) => values.some(Boolean))) };
}

test.each([
  ["tasks", { note: "3 QA pairs", "T1 Recognition": [1, 0], "T4 Effect": [1, 1] }],
  ["categories", { note: "2 verified chains", Anger: [1, 0], Sadness: [1, 1] }],
  ["polarity", { note: "2 verified chains", Negative: [2] }],
  ["intensity", { note: "2 verified chains", None: [1], High: [1] }],
  ["tactics", { note: "Known for 1 of 2 verified chains", Substitution: [1] }],
  ["causes", { note: "2 verified chains", "External and internal": [1], "External only": [1] }],
  ["effects", { note: "2 verified chains", Mental: [0, 1], Affective: [0, 2], Physical: [2, 0] }],
  ["scenes", { note: "Known for 3 of 4 clips", Home: [2], Ship: [1] }],
  ["relationships", { note: expect.stringContaining("No clip's relationship is known") }],
])("the distribution of %s", (key, expected) => {
  expect(counts(key)).toEqual(expected);
});

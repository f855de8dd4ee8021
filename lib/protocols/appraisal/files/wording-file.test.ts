import { expect, test } from "vitest";
import { describeProblem } from "@/lib/formats/problem";
import { OTHER_TOML, OTHER_WORDING } from "@/testing/appraisal-files";
import { groupOptions } from "../wording";
import { differingKeys, readWording, writeWording } from "./wording-file";

const groupsTable = (labels: string[]) =>
  `[label_options.positive-labels]\nvalues = ${JSON.stringify(labels)}`;

test("a wording comes back from its file", () => {
  expect(differingKeys(readWording(OTHER_TOML).wording, OTHER_WORDING)).toEqual([]);
  expect(differingKeys(readWording(OTHER_TOML).wording, undefined)).toHaveLength(29);
});

test("a file with some of the tables keeps the other words, and a prompt gives its question", () => {
  const file = '[templates.negative-level]\nuser = """Story: {scenario}\nQuestion: How bad?\nAnswer:"""';
  expect(readWording(file, OTHER_WORDING).wording).toEqual({ ...OTHER_WORDING, negative_level: "How bad?" });
});

test("a known group keeps its meaning when the list is in another order", () => {
  const labels = groupOptions("positive").map(({ label }) => (label === "Gratitude" ? "Thanks" : label));
  const { wording } = readWording(groupsTable(labels.toReversed()));
  expect(differingKeys(wording, undefined)).toEqual(["positive_labels.gratitude"]);
});

test("the given file is written back only while it says the project's wording", () => {
  const given = `# Ours\n${OTHER_TOML}`;
  expect(writeWording(OTHER_WORDING, given)).toBe(given);
  expect(writeWording({ ...OTHER_WORDING, control: "Why?" }, given)).toContain('control = "Why?"');
});

test.each([
  ["[a]\nb = ", /^line 2: This is not valid TOML/],
  ["[meta]\nversion = 1", /^This has no wording/],
  [OTHER_TOML.replace("On control.select.", "on control.general"), /"on control.general" comes twice/],
  [OTHER_TOML.replace('"control.select" =', '"control.choose" ='), /"control.choose" is not one of/],
  ['[core-appraisals.questions]\nrelevance = "Why?"', /questions: There is no text for "certainty"/],
  ["[label_maps.appraisals]\na = 0\nb = 1\nc = 2\nd = 3\ne = 4", /one label for each of 1, 2, 3, 4, 5/],
  [groupsTable(["Glee"]), /positive-labels.values: This needs a list of 10 groups/],
])("a faulty file gives no wording, and its fault: %#", (file, fault) => {
  const { wording, problems } = readWording(file);
  expect(wording).toBeUndefined();
  expect(problems.map(describeProblem)).toEqual([expect.stringMatching(fault)]);
});

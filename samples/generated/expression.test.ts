import path from "node:path";
import { expect, test } from "vitest";
import { localFiles } from "@/lib/pipeline/intake/local-files";
import { heldCatalogue } from "@/lib/protocols/expression/prompts";
import { expression } from "@/lib/protocols/expression/protocol";
import { readFiles } from "@/lib/protocols/expression/read-files";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import { sum } from "@/lib/stats/statistic";
import { writePrompts } from "./prompts";

const { files } = await localFiles(path.join(import.meta.dirname, "..", "expression"));
const found = await readFiles(files, { settings: DEFAULT_SETTINGS, materials: {}, itemKeys: new Set() });

test("the sample reads cleanly, comes to under 400 kB, and leaves four videos to rate", () => {
  expect(found.problems).toEqual([]);
  expect(sum(files.sizes.values())).toBeLessThan(400_000);
  expect(found.videos).toHaveLength(24);
  expect(new Set(found.records!.map(({ item }) => item)).size).toBe(20);
});

test("the committed prompts are those of the script", async () => {
  expect([...heldCatalogue(found.materials!).values()]).toEqual(
    (await writePrompts()).map(({ prompt }) => prompt),
  );
});

test("every rating is model-labelled, and could be handed in", () => {
  for (const { values, evidence, modelLabelled } of found.records!) {
    expect(modelLabelled).toBe(true);
    expect(expression.check(values, { settings: DEFAULT_SETTINGS, duration: 3, evidence })).toEqual([]);
  }
});

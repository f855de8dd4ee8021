import fs from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { withConnection } from "../lib/platform/database/connection";
import type { Observation, Reasoning } from "../lib/protocols/reasoning";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { sampleProject } from "./sample-project";
import { acceptUntil, button, field, press, videoTime } from "./steps";

const SEEN = [
  "Marta holds a key behind the counter.",
  "Theo waves a letter and says that he got in.",
  "Theo says that he moves on Monday.",
  "Marta's mouth drops, then she smiles widely.",
  "Marta hides the key behind her back.",
  "She hands him a bun.",
  "Theo leaves by the door.",
  "Alone, Marta looks at the key. A <b>tear</b> runs.",
];
const OBSERVATIONS: Observation[] = SEEN.map((text, n) => ({
  id: `o${n + 1}`,
  start: n * 4,
  end: n * 4 + 4,
  people: [],
  text,
}));
const REASONING: Reasoning = {
  appraisals: ["relevance", "implication", "coping", "normative"].map((dimension, n) => {
    return {
      id: `a${n + 1}`,
      person: "Marta",
      dimension,
      text: "Her plan is void.",
      basis: "He is leaving.",
      premises: [`o${n + 1}`, "o3"],
    };
  }),
  conclusions: [
    {
      id: "n1",
      construct: "External",
      premises: ["o3", "a2"],
      inference: "His news ends her plan.",
      fields: ["external_reality"],
    },
    {
      id: "n2",
      construct: "Internal",
      premises: ["o1", "a1"],
      inference: "The key was for him.",
      fields: ["internal_driver"],
    },
    {
      id: "n3",
      construct: "State",
      premises: ["n1", "n2"],
      inference: "She has lost what she hoped for.",
      fields: ["coarse_category"],
    },
    {
      id: "n4",
      construct: "Manifestation",
      premises: ["o4", "o8"],
      inference: "Her face changes twice.",
      fields: ["facial_expression"],
    },
  ],
  flags: [{ field: "physical_effect", kind: "uncited", message: "The model cites nothing for this." }],
};

test("a drafted field shows what it rests on, one key plays that, and the graph lights a conclusion's premises", async ({
  page,
  server,
}) => {
  const { id, url } = await sampleProject(page, { a: "closing-time" });
  const address = JSON.parse(fs.readFileSync(path.join(server.data, "run", "address.json"), "utf8"));
  await withConnection(address.url, async (client) => {
    const episodes = `(SELECT * FROM "Episode" WHERE "projectId" = $2) episode`;
    await client.query(`UPDATE "Draft" SET reasoning = $1 FROM ${episodes} WHERE "episodeId" = episode.id`, [
      REASONING,
      id,
    ]);
    await client.query(
      `UPDATE "DraftRun" run SET observations = $1 FROM ${episodes} WHERE run.id = episode."draftRunId"`,
      [JSON.stringify(OBSERVATIONS), id],
    );
  });
  await page.goto(`${url}/annotate`);
  await expect(field(page, "Subject")).toBeFocused();
  await expect(field(page, "Physical")).toContainText("The model cites nothing for this.");

  await acceptUntil(page, "Face");
  await expect(field(page, "Face").getByRole("note")).toContainText(
    /Her face changes twice.*o4.*o8.*<b>tear<\/b>/,
  );
  await expect(page.getByTestId("observed").locator("[data-lit]")).toHaveText(["o4", "o8"]);
  await press(page, "r");
  await expect.poll(() => videoTime(page)).toBeGreaterThan(28);

  await press(page, "y");
  const graph = page.getByRole("region", { name: "Reasoning" });
  await expect(button(graph, "Manifestation")).toHaveAttribute("aria-pressed", "true");
  await button(graph, "State").click();
  await expect(graph.locator("[data-lit]")).toHaveText([
    /holds a key/,
    /waves a letter/,
    /moves on Monday/,
    /relevance/,
    /implication/,
    /External/,
    /Internal/,
    "State",
  ]);
  await expect(graph.getByRole("status")).toHaveText("State: She has lost what she hoped for.");
  await expectAccessible(page, "main");
});

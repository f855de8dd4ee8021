import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { withConnection } from "../lib/platform/database/connection";
import { questionIn } from "../testing/provider-question";
import { startProviderServer } from "../testing/provider-server";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post, sampleProject } from "./sample-project";
import type { Server } from "./server";
import { button } from "./steps";

const OTHER_VIEW = { polarity: "Mixed", event: "Something else happens." };

/** Ana accepts every draft, which is then verified. Bo, who is blind, differs on the first chain of `the-gift`. */
async function seedAnswers(server: Server, projectId: string): Promise<void> {
  const { url } = JSON.parse(fs.readFileSync(path.join(server.data, "run", "address.json"), "utf8"));
  await withConnection(url, async (client) => {
    for (const name of ["Ana", "Bo"]) {
      await client.query(
        `WITH person AS (
           INSERT INTO "User" (id, email, name, "passwordHash") VALUES ($2, $2, $3, '')
         ), turn AS (
           INSERT INTO "Assignment" (id, "itemId", "userId", state, blind)
           SELECT gen_random_uuid(), id, $2, 'submitted', $3 = 'Bo' FROM "Item" WHERE "projectId" = $1
           RETURNING id, "itemId", blind)
         INSERT INTO "Submission" (id, "assignmentId", answers)
         SELECT turn.id, turn.id, jsonb_build_object('roster', '[]'::jsonb, 'unsuitable', NULL, 'episodes', jsonb_agg(
           jsonb_build_object('id', e.id, 'rejection', NULL, 'values',
             d.values || CASE WHEN blind AND e.key LIKE 'the-gift%' AND position = 0 THEN $4::jsonb ELSE '{}' END)))
         FROM turn JOIN "Episode" e USING ("itemId") JOIN "Draft" d ON d."episodeId" = e.id GROUP BY turn.id`,
        [projectId, randomUUID(), name, OTHER_VIEW],
      );
    }
    await client.query(`UPDATE "Item" SET "isPilot" = key = 'the-gift' WHERE "projectId" = $1`, [projectId]);
    await client.query(
      `INSERT INTO "Guidelines" ("projectId", version, text) VALUES ($1, 1, '') ON CONFLICT DO NOTHING`,
      [projectId],
    );
    await client.query(
      `WITH verified AS (
         INSERT INTO "Resolution" (id, "episodeId", number, method, values, origins, "rosterId")
         SELECT e.id, e.id, 1, 'single', d.values, origins, run."rosterId"
         FROM "Episode" e JOIN "Draft" d ON d."episodeId" = e.id JOIN "DraftRun" run ON run.id = e."draftRunId",
           LATERAL (SELECT jsonb_object_agg(field, $2::jsonb) AS origins FROM jsonb_object_keys(d.values) field) o
         WHERE e."projectId" = $1)
       UPDATE "Episode" SET "resolutionId" = id WHERE "projectId" = $1`,
      [projectId, { verdict: "accepted", userIds: [] }],
    );
  });
}

/** As a judge it finds every two texts different. As a polisher it adds a word to two fields. */
function reply({ fields }: { fields?: Record<string, { text: string }> }): object {
  if (!fields) return { reason: "", rating: "different" };
  const reworded = (key: string, text: string) =>
    ["event", "environment"].includes(key) ? `Indeed, ${text}` : text;
  return Object.fromEntries(Object.entries(fields).map(([key, { text }]) => [key, reworded(key, text)]));
}

test("a lead traces a disagreement to its chain, has texts judged, and decides on a model's wording", async ({
  page,
  server,
}) => {
  const provider = await startProviderServer({ reply: (call) => ({ json: reply(questionIn(call)) }) });
  const { id, url } = await sampleProject(page, { "closing-time": "closing-time", "the-gift": "the-gift" });
  const model = { name: "Stand-in", provider: "compatible", modelId: "m", baseUrl: provider.compatibleUrl };
  const limits = { frameCount: 1, frameSize: 64, concurrency: 2 };
  const { id: modelId } = (await post(page, "/models", { ...model, ...limits })) as { id: string };
  const row = (name: RegExp) => page.getByRole("row", { name });
  async function startModel(opener: string) {
    await button(page, opener).click();
    await page.getByRole("combobox", { name: "Model" }).selectOption(modelId);
    await button(page, "Start").click();
    await expect(page.getByRole("dialog")).toBeHidden();
  }

  try {
    await page.goto(`${url}/agreement`);
    await expect(page.getByText("No clip has two people's answers yet")).toBeVisible();
    await seedAnswers(server, id);
    await page.reload();
    await expect(row(/^Kept chain/)).toContainText("undefined: only one label was used");
    await startModel("Have a model judge the texts…");
    await expect(row(/^Event/)).toContainText("0 overlapping, 1 different");
    await expectAccessible(page, "main");

    await page.getByLabel("Leave out 1 pilot clip").check();
    await expect(page.getByText("From 1 clip and 2 people")).toBeVisible();
    await page.getByRole("combobox", { name: "Guidelines" }).selectOption("1");
    await expect(page).toHaveURL(/withoutPilot=true&guidelinesFrom=1/);
    await page.getByRole("link", { name: "Show all" }).click();

    await page.getByRole("link", { name: "Event" }).click();
    await button(page, "List the answers, least alike first").click();
    await expect(row(/Bo · blind/).first()).toContainText(OTHER_VIEW.event);
    await page.goBack();
    await page.getByRole("link", { name: "Both blind" }).click();
    await expect(page.getByText("Nothing to compare")).toBeVisible();
    await page.getByRole("link", { name: "One of each" }).click();
    await page.getByRole("link", { name: "Polarity" }).click();
    await page.getByRole("link", { name: /^1 pair: (Mixed and (?!Mixed)|(?!Mixed)\w+ and Mixed)/ }).click();
    await expect(page).toHaveURL(/pairing=mixed&field=polarity&row=/);
    await expect(row(/^the-gift/)).toContainText("Bo · blindMixed");
    await expect(row(/^the-gift/).getByRole("link")).toHaveAttribute("href", /\/review\?item=.+&episode=.+/);
    await expectAccessible(page, "main");

    await page.goto(`${url}/polish`);
    await startModel("Choose a model…");
    await expect(page.getByRole("region", { name: "Polishing" })).toContainText("Finished");
    const tally = page.getByRole("banner").getByRole("status");
    const current = page.locator("li[aria-current]");
    await expect(current.locator("ins")).toHaveText("Indeed,");
    await page.keyboard.press("Enter");
    await page.keyboard.press("x");
    await expect(tally).toContainText("1 accepted · 1 declined");
    await expectAccessible(page);
    await page.keyboard.press("Control+z");
    await page.keyboard.press("Control+z");
    await expect(tally).toHaveText(/^\d+ pending$/);

    const pending = Number.parseInt(await tally.innerText());
    for (let n = 0; n < pending; n++) {
      await expect(current).toContainText("Decline");
      await page.keyboard.press("Enter");
    }
    await expect(tally).toHaveText(`${pending} accepted`);
    await expect(page.getByText("No suggestion is waiting")).toBeVisible();
    await expect(page.getByText("Clip 2 of 2")).toBeVisible();
    await button(page, "Take back").first().click();
    await expect(tally).toHaveText(`1 pending · ${pending - 1} accepted`);
  } finally {
    await page.request.delete(`/api/v1/models/${modelId}`);
    await provider.close();
  }
});

import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import type { AssignmentView } from "../lib/pipeline/annotation/assignment";
import { withConnection } from "../lib/platform/database/connection";
import type { Values } from "../lib/protocols/field";
import type { Verdict } from "../lib/protocols/verdict";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post, sampleFile, sampleProject } from "./sample-project";
import type { Server } from "./server";
import { button } from "./steps";

/** One of the sample's drafts breaks the tactic rule on purpose. */
function verdictOn(field: string, draft: Values | null): Verdict {
  const isFaulty = draft?.target_affect_state === "Neutral" && draft.source_affect_state !== "Neutral";
  return {
    kind: isFaulty && ["tactic_type", "target_affect_state"].includes(field) ? "rejected" : "accepted",
  };
}

async function acceptNextClip(page: Page, url: string): Promise<void> {
  const { assignment } = (await post(page, `${url}/claim`, {})) as { assignment: AssignmentView };
  const edits = assignment.answers.annotations.flatMap(({ id: episodeId, draft }) =>
    Object.keys(draft ?? {}).map((field) => ({
      id: randomUUID(),
      change: { type: "verdict", episodeId, field, verdict: verdictOn(field, draft), basedOn: null },
    })),
  );
  await post(page, `/assignments/${assignment.id}/edits`, { edits });
  await post(page, `/assignments/${assignment.id}/submission`, {});
}

/** Stands in for the validators, whose screen has tests of its own. */
async function changePairs(server: Server, projectId: string, change: string): Promise<void> {
  const { url } = JSON.parse(fs.readFileSync(path.join(server.data, "run", "address.json"), "utf8"));
  await withConnection(url, (client) =>
    client.query(`UPDATE "QaPair" SET ${change} AND "projectId" = $1`, [projectId]),
  );
}

async function saved(page: Page, control: Locator): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return fs.readFileSync(await download.path());
}

test("a lead reads the statistics, freezes two releases, downloads one and compares them", async ({
  page,
  server,
}) => {
  const { id, url } = await sampleProject(page);
  await page.goto(`${url}/statistics`);
  await expect(page.getByText("Nothing is verified yet")).toBeVisible();
  for (let clip = 0; clip < 3; clip++) await acceptNextClip(page, url);
  await changePairs(server, id, `state = 'approved' WHERE key <> 'T5'`);

  await page.reload();
  await expect(page.getByRole("region", { name: "Scenes" })).toContainText("No clip's scene is known");
  await button(page, "Show Polarity as a table").click();
  await expectAccessible(page, "main");
  const csv = await saved(page, button(page, "Download Tasks as CSV"));
  expect(csv.toString()).toMatch(/^\uFEFFTask,Approved,To validate\r\nT1 Recognition,6,0\r\n/);
  const svg = await saved(page, button(page, "Download Categories as SVG"));
  expect(svg.toString()).toMatch(/^<svg xmlns[^]*>Embarrassment</);

  await page.getByRole("link", { name: "Releases" }).click();
  await button(page, "New release").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(/Left out: \d+ pairs? still to be validated/);
  await dialog.getByLabel("Name", { exact: true }).fill("v1");
  await dialog.getByLabel("Licence").fill("cc-by-4.0");
  await dialog.getByLabel("Include the videos").check();
  await dialog.getByLabel("Split into").check();
  await dialog.getByLabel("Train, %").fill("70");
  await expect(dialog).toContainText("The three shares have to add up to 100.");
  await expect(button(dialog, "Freeze")).toBeDisabled();
  await dialog.getByLabel("Test, %").fill("20");
  await expect(dialog.getByRole("row", { name: /^Validation 1 2 / })).toBeVisible();
  await expectAccessible(page, "[role=dialog]");
  await button(dialog, "Freeze").click();
  const zipLink = page.getByRole("region", { name: "v1" }).getByRole("link", { name: "Download ZIP" });
  const zip = await saved(page, zipLink);
  expect(zip.includes(sampleFile("clips/the-gift.mp4"))).toBe(true);

  await changePairs(server, id, `state = 'approved' WHERE key = 'T5'`);
  await changePairs(server, id, `line = replace(line, 'Answer with', 'Reply with') WHERE key = 'T2'`);
  await button(page, "New release").click();
  await dialog.getByLabel("Name", { exact: true }).fill("V1");
  await button(dialog, "Freeze").click();
  await expect(dialog).toContainText('There is a release named "v1" already');
  await dialog.getByLabel("Name", { exact: true }).fill("v2");
  await button(dialog, "Freeze").click();
  await expect(dialog).toBeHidden();
  await expectAccessible(page, "main");
  expect((await saved(page, zipLink)).equals(zip)).toBe(true);

  await button(page.getByRole("region", { name: "v2" }), "Compare").click();
  await expect(dialog.getByRole("region", { name: "Clips" })).toContainText("0 changed, 3 the same");
  await dialog.getByText(/:T2$/).first().click();
  await expect(dialog.getByRole("insertion")).toHaveText("Reply");
  await expectAccessible(page, "[role=dialog]");
});

import { randomUUID } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import type { AssignmentView } from "../lib/pipeline/annotation/assignment";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post, sampleProject } from "./sample-project";

/** Takes the next clip, accepts what it is shown, and gives every chain this intensity. */
async function annotate(page: Page, projectUrl: string, intensity: string): Promise<void> {
  const { assignment } = (await post(page, `${projectUrl}/claim`, {})) as { assignment: AssignmentView };
  const changes = assignment.answers.annotations.flatMap(({ id: episodeId, draft }) => [
    ...Object.keys({ ...draft, intensity }).map((field) => {
      const verdict = field === "intensity" ? { kind: "corrected", value: intensity } : { kind: "accepted" };
      return { type: "verdict", episodeId, field, verdict, basedOn: null };
    }),
    { type: "activity", episodeId, activeMs: 40_000, anchorPlayed: true },
  ]);
  await post(page, `/assignments/${assignment.id}/edits`, {
    edits: changes.map((change) => ({ id: randomUUID(), change })),
  });
  await post(page, `/assignments/${assignment.id}/submission`, {});
}

test("the Quality tab, from no work to blind beside assisted", async ({ page }) => {
  const { url } = await sampleProject(page, { a: "closing-time", b: "closing-time" });
  const row = (table: string, name: string) =>
    page.getByRole("group", { name: table }).getByRole("row", { name });
  await page.goto(`${url}/quality`);
  await expect(page.getByText("Nobody has handed in a clip yet")).toBeVisible();

  await annotate(page, url, "Low");
  await page.reload();
  await expect(page.getByText("No blind work on drafted chains")).toBeVisible();

  await page.request.patch(`/api/v1${url}/workflow`, { data: { blindShare: 1 } });
  await annotate(page, url, "Low");
  await page.reload();
  await expect(row("Pace, acceptance and checks", "Admin")).toContainText("2 (1 blind)1:201:20");
  await expect(row("Labels that match the draft", "Polarity")).toContainText("100% n = 20% n = 2+100");
  await expect(row("Changes by field", "Intensity")).toContainText("100% 2/2");
  await expectAccessible(page, "main");
});

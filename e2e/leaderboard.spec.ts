import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { expect, type Page } from "@playwright/test";
import type { AssignmentView } from "../lib/pipeline/annotation/assignment";
import type { QaLine } from "../lib/pipeline/evaluation/benchmarks";
import { questionIn } from "../testing/provider-question";
import { startProviderServer } from "../testing/provider-server";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post, sampleProject } from "./sample-project";
import { button } from "./steps";

async function get(page: Page, address: string) {
  return (await page.request.get(`/api/v1${address}`)).json();
}

/** Accepts the next clip's drafts. Of its pairs, T2 and T3 are approved, which keeps the judge's work short. */
async function verifyAndValidate(page: Page, url: string): Promise<void> {
  const { assignment } = (await post(page, `${url}/claim`, {})) as { assignment: AssignmentView };
  const edits = assignment.answers.annotations.flatMap(({ id: episodeId, draft }) =>
    Object.keys(draft ?? {}).map((field) => ({
      id: randomUUID(),
      change: { type: "verdict", episodeId, field, verdict: { kind: "accepted" }, basedOn: null },
    })),
  );
  await post(page, `/assignments/${assignment.id}/edits`, { edits });
  await post(page, `/assignments/${assignment.id}/submission`, {});
  for (const { id, hash, content } of (await get(page, `${url}/validation`)).sheet.pairs) {
    const state = ["T2", "T3"].includes(content.task) ? "approved" : "rejected";
    await page.request.put(`/api/v1/pairs/${id}/decision`, { data: { hash, state, reason: "Not needed." } });
  }
}

test("a lead reads a leaderboard down to one answer, and sends a guessed pair back", async ({ page }) => {
  const { url } = await sampleProject(page, { a: "closing-time", b: "closing-time" });
  await page.goto(`${url}/leaderboard`);
  await expect(page.getByText("No model has been evaluated yet")).toBeVisible();

  for (let clip = 0; clip < 2; clip++) await verifyAndValidate(page, url);
  const release = (await post(page, `${url}/releases`, { name: "v1" })) as { id: string };
  const exported = await (await page.request.get(`/api/v1${url}/export`)).text();
  const lines: QaLine[] = exported
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  // Shown frames, the stand-in gives the reference. Without them it manages T2 alone.
  const provider = await startProviderServer({
    reply(call) {
      const line = lines.find(({ question }) => call.text.includes(question));
      if (line)
        return call.images.length > 0 || line.task === "T2" ? { json: line.answer } : "I cannot tell.";
      const adequacy = questionIn<{ field: string }>(call).field === "internal_driver" ? 0.5 : 1;
      return { json: { reason: "Set beside the reference.", adequacy, redundancy: 0 } };
    },
  });
  const model = { name: "Examinee", provider: "compatible", modelId: "m", baseUrl: provider.compatibleUrl };
  const limits = { frameCount: 1, frameSize: 64, concurrency: 4 };
  const { id: modelId } = (await post(page, "/models", { ...model, ...limits })) as { id: string };
  const row = (table: string, name: string | RegExp) =>
    page.getByRole("region", { name: table }).getByRole("row", { name });
  for (const [name, evidence] of [
    ["Seeing", "frames"],
    ["Blind", "question"],
  ]) {
    await post(page, `${url}/evaluations`, {
      releaseId: release.id,
      modelId,
      judgeId: modelId,
      name,
      evidence,
    });
    await expect
      .poll(async () => JSON.stringify(await get(page, `${url}/evaluations`)), {
        intervals: [200],
        timeout: 60_000,
      })
      .not.toMatch(/"isComplete":false|"state":"active"/);
  }
  await provider.close();
  await page.request.delete(`/api/v1/models/${modelId}`);

  await page.reload();
  // In T3, the chain with both causes scores 75, and the chain with one 100.
  await expect(row("TRACE-Score over T2, T3 only", "Seeing")).toContainText(/100\.00.*87\.50.*93\.75/);
  await expect(row("TRACE-Score over T2, T3 only", "Blind")).toContainText("0.00†");
  await expect(row("Comparisons", "Blind")).toContainText(/43\.75.*too few clips/);
  await expectAccessible(page, "main");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "LaTeX" }).click(),
  ]);
  expect(fs.readFileSync(await download.path(), "utf8")).toContain("Seeing & direct, 1 frame &");

  await page.getByRole("button", { name: /^Send \d+ pairs back/ }).click();
  await expect(page.getByText("Waiting for validation").first()).toBeVisible();

  await page.getByRole("link", { name: "Fields and evidence" }).click();
  await expect(row("Fields", "Internal driver")).toContainText("50.00");
  await expect(page.getByRole("region", { name: "Evidence ablation" })).toContainText("question only");
  await expectAccessible(page, "main");

  await page.getByRole("link", { name: /Substitution answered as Substitution/ }).click();
  await expect(page.getByText("Tactic: Substitution answered as Substitution.")).toBeVisible();
  await expectAccessible(page, "main");
  await page.getByRole("link", { name: /:T2$/ }).first().click();
  const answer = page.getByRole("article", { name: "Seeing" });
  await expect(answer).toContainText("Set beside the reference.");
  await answer.getByText("Prompts and raw replies").click();
  await expect(answer.getByRole("group", { name: "Reply 1" })).toContainText("tactic_type");
  await button(page, "Play").click();
  await expect
    .poll(() => page.locator("video").evaluate((video: HTMLVideoElement) => video.played.length))
    .toBe(1);
  await expectAccessible(page, "main");

  await page.goto(`${url}/validate`);
  await expect(page.getByText('Sent back: "Blind" scored 100 of 100')).toBeVisible();
});

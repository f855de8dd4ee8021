import { randomUUID } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import { blueprint } from "../lib/protocols/blueprint/protocol";
import { exportedPair } from "../lib/protocols/pair";
import { chainWith, NO_CONTEXT } from "../testing/chains";
import { type Play, type ProviderCall, startProviderServer } from "../testing/provider-server";
import { tracerReply } from "../testing/tracer";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post, sampleProject } from "./sample-project";
import { button, createAccount } from "./steps";

const SOURCE = { chainId: "a-1", clip: "a", video: "", subtitles: null };
const LINES = blueprint
  .pairs(chainWith({ anchor: { start: 11, end: 15 } }), NO_CONTEXT)
  .filter(({ task }) => task === "T2" || task === "T3")
  .map((pair) => exportedPair(pair, SOURCE));
const ANSWERS = [{ id: "a-1:T3", answer: { external_reality: "A door slams.", internal_driver: "Pride." } }];

function jsonLines(lines: object[]): Buffer {
  return Buffer.from(lines.map((line) => JSON.stringify(line)).join("\n"));
}

function reply(call: ProviderCall): Play {
  const asked = JSON.parse(/^\{"(?:subject|subtitles|person|field)":.*$/m.exec(call.text)?.[0] ?? "{}");
  if (asked.texts) return { json: { statements: [{ text: 1, statement: asked.texts[0].text }] } };
  if (asked.statements)
    return { json: { verdicts: [{ statement: 1, verdict: "fabricated", reason: "No door moves." }] } };
  if (asked.moments) return { json: { description: asked.appraisals ? "She is furious." : "She is glad." } };
  if (asked.felt)
    return {
      json: { verdict: asked.description.includes("glad") ? "display" : "correct", reason: "So it says." },
    };
  if (asked.field)
    return {
      json: { reason: "Compared.", adequacy: asked.candidate === "Pride." ? 0.75 : 0, redundancy: 0 },
    };
  return { json: tracerReply(call) };
}

function open(page: Page, view: string): Promise<void> {
  return page.getByRole("navigation", { name: "Diagnostics" }).getByRole("link", { name: view }).click();
}

test("a lead runs both diagnostics, and a member answers a question and rates the judge's texts", async ({
  page,
  browser,
  server,
}) => {
  const { url } = await sampleProject(page, { a: "closing-time" });
  const provider = await startProviderServer({ reply });
  const name = `Stand-in ${randomUUID().slice(0, 4)}`;
  const model = { name, provider: "compatible", modelId: "m", baseUrl: provider.compatibleUrl };
  const { id: modelId } = (await post(page, "/models", {
    ...model,
    frameCount: 1,
    frameSize: 64,
    concurrency: 2,
  })) as { id: string };
  await post(page, `${url}/benchmarks?name=qa.jsonl`, jsonLines(LINES));
  const [{ id: benchmarkId }] = await (await page.request.get(`/api/v1${url}/benchmarks`)).json();
  await post(
    page,
    `${url}/evaluations/answers?name=Examinee.jsonl&benchmarkId=${benchmarkId}`,
    jsonLines(ANSWERS),
  );
  const [{ id: evaluationId }] = await (await page.request.get(`/api/v1${url}/evaluations`)).json();
  await post(page, `${url}/evaluations/${evaluationId}/runs`, { judgeId: modelId });
  const dialog = page.getByRole("dialog");

  await page.goto(`${url}/diagnostics`);
  await button(page, "Check an evaluation…").click();
  await dialog.getByLabel("Model", { exact: true }).selectOption(modelId);
  await button(dialog, "Start").click();
  await expect(page.getByRole("row", { name: "All fields" })).toContainText("100.0%", { timeout: 60_000 });
  await expectAccessible(page, "main");
  await button(page, "1: Fabricated statements, all fields").click();
  await expect(dialog).toContainText(/A door slams\..*No door moves\./);
  await expectAccessible(page, "[role=dialog]");
  await button(dialog, "Close").click();

  await open(page, "Surface reading");
  await button(page, "Test a model…").click();
  await dialog.getByLabel("Model", { exact: true }).selectOption(modelId);
  await dialog.getByLabel("Judge").selectOption(modelId);
  await button(dialog, "Start").click();
  await expect(page.getByRole("row", { name: "Given appraisals" }).first()).toContainText("+100.0", {
    timeout: 60_000,
  });
  await expectAccessible(page, "main");
  await button(page, "100.0%: Display taken for state, masked chains, plain").click();
  await expect(dialog).toContainText(/feels Anger and shows Happiness.*She is glad\./);
  await button(dialog, "Close").click();
  await provider.close();
  await page.request.delete(`/api/v1/models/${modelId}`);

  for (const [view, verb] of [
    ["Judge calibration", "Calibrate a judge…"],
    ["People as a baseline", "Ask people…"],
  ]) {
    await open(page, view);
    await button(page, verb).click();
    await button(dialog, "Draw the sample").click();
    await expect(page.getByText(/^0 of 2 /)).toBeVisible();
  }
  await expect(page.getByText("No member is left for 2 questions")).toBeVisible();

  const { path } = (await post(page, `${url}/invitations`, { role: "annotator" })) as { path: string };
  const member = await (await browser.newContext({ storageState: undefined })).newPage();
  await createAccount(member, `${server.url}${path}`, `Member-${randomUUID().slice(0, 4)}`);
  const claimed = member.waitForResponse(/baseline-questions\/claim/);
  await member.goto(`${url}/answer`);
  expect(await (await claimed).text()).not.toMatch(/keep her place|knuckles/);
  await member.getByRole("radio", { name: "Substitution" }).check();
  await member.getByRole("textbox", { name: "Goal" }).fill("To keep the peace.");
  await member.reload();
  await expect(member.getByRole("textbox", { name: "Goal" })).toHaveValue("To keep the peace.");
  await expect(member.getByRole("radio", { name: "Substitution" })).toBeChecked();
  await expect(member.locator("video")).toHaveJSProperty("currentTime", 11);
  await expectAccessible(member, "main");
  await button(member, "Hand in").click();
  await button(member, "Hand in anyway").click();
  await expect(member.getByText("No question is waiting for you")).toBeVisible();

  await member.getByRole("link", { name: "Rate 2 texts" }).click();
  await expect(member.getByText("2 texts left")).toBeVisible();
  await expectAccessible(member, "main");
  const rate = async () => member.keyboard.press((await member.getByText("Pride.").isVisible()) ? "3" : "0");
  await member.keyboard.press("2");
  await button(member, "Change my last rating").click();
  await expect(member.locator("main [aria-current]")).toContainText("2");
  await rate();
  await expect(button(member, "Change my last rating")).toBeEnabled();
  await rate();
  await expect(member.getByText("No text is waiting for you")).toBeVisible();
  await member.context().close();

  await page.reload();
  await button(page, "Close it at 1 answer").click();
  await expect(page.getByRole("row", { name: "People" })).toContainText("50.00");
  await expectAccessible(page, "main");
  await open(page, "Judge calibration");
  await expect(page.getByRole("row", { name: "A person and the judge" })).toContainText(/1\.00.*1\.00.*2$/);
  await expectAccessible(page, "main");
});

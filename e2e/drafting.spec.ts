import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { chainWith, NOOR } from "../testing/chains";
import { startProviderServer } from "../testing/provider-server";
import { tracerCallOf, tracerReply } from "../testing/tracer";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post } from "./sample-project";
import {
  acceptUntil,
  button,
  chooseFiles,
  createProject,
  field,
  sampleFiles,
  submitUnplayed,
  takeNextStep,
} from "./steps";

const CHAIN = chainWith({
  anchor: { start: 0.8, end: 3.5, kind: "facial", speaker: NOOR },
  verbal_content: undefined,
});

test("TRACER drafts a clip, then again with a project's own prompt, and the two are compared", async ({
  page,
}) => {
  const provider = await startProviderServer({ reply: (call) => ({ json: tracerReply(call, CHAIN) }) });
  const name = randomUUID();
  const model = (await post(page, "/models", {
    ...{ name, provider: "compatible", modelId: "m", baseUrl: provider.compatibleUrl },
    ...{ frameCount: 2, frameSize: 128, concurrency: 1 },
  })) as { id: string };
  await page.goto("/");
  await createProject(page, randomUUID());
  await chooseFiles(page, sampleFiles("clips/closing-time.mp4", "clips/closing-time.vtt"));
  await page.getByRole("link", { name: "Continue" }).click();
  await takeNextStep(page, "Draft 1 clip");
  const project = page.url();
  const progress = page.getByRole("region", { name: "Drafting" });

  await page.getByLabel("Model", { exact: true }).selectOption(model.id);
  await expect(page.getByRole("region", { name: "Estimate" })).toContainText("Calls14");
  await page.getByText("A model and an effort for each stage").click();
  await page.getByLabel("Derive: reasoning effort").selectOption("high");
  await expectAccessible(page, "[role=dialog]");
  await button(page, "Start drafting").click();
  await expect(progress).toContainText(/Drafted 1 of 1 clip.*9 calls, [\d,]+ tokens in/);
  expect(provider.calls.at(-1)?.effort).toBe("high");

  await page.goto(`${project}/prompts`);
  await button(page, "Propose").click();
  const material = await page.getByLabel("Material").inputValue();
  await page.getByLabel("Material").fill(material.replace("{{observations}}", "{{notes}}"));
  await expect(page.getByText("{{observations}} is missing")).toBeVisible();
  await expect(button(page, "Save")).toBeDisabled();
  await expectAccessible(page, "main");
  await page.getByLabel("Material").fill(`${material}\n请只选最清楚的。`);
  await page.reload();
  await button(page, "Propose Not saved").click();
  await button(page, "Save").click();
  await expect(page.getByText(/^blueprint-tracer-1\+/)).toBeVisible();

  await page.goto(`${project}/compare-drafts`);
  await button(page, "Draft a second pass…").click();
  await page.getByLabel("Model", { exact: true }).selectOption(model.id);
  await button(page, "Start drafting").click();
  await expect(page.getByRole("region", { name: "Two passes over 1 clip" })).toContainText("at high effort");
  expect(provider.calls.slice(9).map(tracerCallOf)).toEqual(["propose", "derive", "derive", "derive"]);
  expect(provider.calls[9].text).toContain("请只选最清楚的。");

  await page.goto(`${project}/annotate`);
  await expect(field(page, "Subject")).toBeFocused();
  await acceptUntil(page);
  await submitUnplayed(page);
  await expect(page.getByRole("link", { name: "Back to the project" })).toBeVisible();
  await page.goto(`${project}/compare-drafts`);
  await expect(page.getByRole("group", { name: "Changes to the drafts that were shown" })).toContainText(
    "1 of 10% 0/23",
  );
  await expectAccessible(page, "main");

  await page.request.delete(`/api/v1/models/${model.id}`);
  await provider.close();
});

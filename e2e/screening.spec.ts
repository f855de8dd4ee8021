import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { startProviderServer } from "../testing/provider-server";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post, sampleProject } from "./sample-project";
import { button } from "./steps";

const USABLE = {
  summary: "Two people talk across a counter, and one gives the other a present.",
  scene: "Restaurant",
  relationship: "Friends",
  reason: "The present moves her.",
  verdict: "usable",
};
const MONOLOGUE = { ...USABLE, reason: "Nobody <answers>.", verdict: "monologue" };

test("a lead screens clips, overrules the model from the keyboard, and finds them in the list", async ({
  page,
}) => {
  const provider = await startProviderServer({
    reply: ({ text }) => ({ json: text.includes("something for you") ? MONOLOGUE : USABLE }),
  });
  const name = randomUUID();
  const settings = {
    modelId: "m",
    baseUrl: provider.compatibleUrl,
    frameCount: 1,
    frameSize: 128,
    concurrency: 3,
  };
  const model = (await post(page, "/models", { name, provider: "compatible", ...settings })) as {
    id: string;
  };
  const { url } = await sampleProject(page);
  const dialog = page.getByRole("dialog");
  const card = (key: string) => page.getByRole("listitem", { name: key });

  await page.goto(`${url}/screening`);
  await button(page, "Screen with a model…").click();
  await dialog.getByLabel("Model", { exact: true }).selectOption({ label: name });
  await expect(dialog.getByRole("region", { name: "Estimate" })).toContainText("Calls3");
  await expectAccessible(page, "[role=dialog]");
  await button(page, "Start").click();
  await expect(page.getByRole("region", { name: "Screening" })).toContainText(/Finished.*3 calls/);
  await expect(card("closing-time")).toContainText(/Screened out.*Monologue: Nobody <answers>/);
  await expectAccessible(page, "main");

  await card("closing-time").focus();
  await page.keyboard.press("k");
  await page.keyboard.press("x");
  await expect(card("closing-time")).toContainText("Keptby Admin");
  await expect(card("results-day")).toContainText("Screened outby Admin");
  await page.keyboard.press("Control+z");
  await expect(card("results-day")).toContainText(`Keptby ${name}`);
  await expect(card("results-day")).toBeFocused();
  await card("results-day").getByLabel("Scene").selectOption("School");
  await expect(card("results-day").getByLabel("Scene, set by a lead")).toHaveValue("School");

  await page.goto(`${url}/clips?metadata=scene:School`);
  await expect(page.getByRole("rowheader")).toHaveText(["results-day"]);
  await page.getByLabel("Metadata").selectOption("");
  await page.getByRole("searchbox").fill("SOMETHING for");
  await expect(page.locator("mark")).toHaveText(["something for"]);
  await expect(page).toHaveURL(/q=SOMETHING\+for/);
  await page.getByTitle("Watch from this line").click();
  await expect(dialog.locator("[aria-current]")).toBeVisible();
  await expect
    .poll(() => dialog.locator("video").evaluate((video: HTMLVideoElement) => video.readyState))
    .toBeGreaterThan(1);
  await expectAccessible(page, "[role=dialog]");
  await page.keyboard.press("Escape");

  await page.getByRole("searchbox").fill("");
  await page.getByLabel("Select the-gift").click();
  await button(page, "Select all 3 that match").click();
  await expect(page.getByText("3 selected")).toBeVisible();
  await expectAccessible(page, "main");
  await button(page, "Screen out").click();
  await expect(button(page, "Bring back")).toHaveCount(3);
  await button(page, "Undo").click();
  await expect(page.getByRole("cell", { name: "In the queue" })).toHaveCount(3);

  await page.request.delete(`/api/v1/models/${model.id}`);
  await provider.close();
});

import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { appraiserReply } from "../testing/appraiser";
import { startProviderServer } from "../testing/provider-server";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post } from "./sample-project";
import { button } from "./steps";

test("a lead tries a model on a narrative, goes on, reads it beside the observers, and removes it", async ({
  page,
}) => {
  const provider = await startProviderServer({
    reply: ({ text }) => (text.includes("How negative") ? "I would <rather> not." : appraiserReply(text)),
  });
  const name = randomUUID();
  const settings = {
    modelId: "m",
    baseUrl: provider.compatibleUrl,
    frameCount: 1,
    frameSize: 64,
    concurrency: 3,
  };
  const model = (await post(page, "/models", { name, provider: "compatible", ...settings })) as {
    id: string;
  };
  const { id } = (await post(page, "/sample", { protocol: "appraisal" })) as { id: string };
  const dialog = page.getByRole("dialog");
  const region = (label: string) => page.getByRole("region", { name: label });

  await page.goto(`/projects/${id}/inquiries`);
  await button(page, "Ask a model…").click();
  await dialog.getByLabel("Model", { exact: true }).selectOption({ label: name });
  await dialog.getByLabel("Questions").selectOption("Does reasoning help");
  await dialog.getByLabel("Given").selectOption("The author's ratings");
  await dialog.getByLabel("Try it on a few narratives first").fill("1");
  await expect(region("Estimate")).toContainText("Narratives1Calls4");
  await button(page, "Start").click();
  await expect(region("Against the authors")).toContainText(/The author's ratings11 of 4.*Observers/);
  await expect(page.getByText(/^Model-labelled.* (\d+) of \1 records/)).toBeVisible();

  await button(page, "Go on…").click();
  await expect(region("Estimate")).toContainText("Narratives3Calls12");
  await button(page, "Start").click();
  await page.getByText("4 of 16 replies cannot be read").click();
  await expect(page.getByRole("list", { name: "Examples" })).toHaveText("I would <rather> not.");
  await page.getByLabel("Step").selectOption("Positive level");
  await expect(region("Against the authors").getByRole("row", { name: /^Observers/ })).toContainText(
    /4.*\[0\.\d+, 0\.\d+\]/,
  );
  await expectAccessible(page, "main");

  await button(page, "Remove…").click();
  await button(dialog, "Remove").click();
  await expect(page.getByText("No model has been asked yet")).toBeVisible();
  await expect(region("Against the authors")).toBeHidden();

  await page.request.delete(`/api/v1/models/${model.id}`);
  await provider.close();
});

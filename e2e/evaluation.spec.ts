import { expect } from "@playwright/test";
import { startProviderServer } from "../testing/provider-server";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post, sampleProject } from "./sample-project";
import { button } from "./steps";

const LINES = ["closing-time", "the-gift"].map((clip) => ({
  id: `${clip}:T3`,
  task: "T3",
  clip,
  question: `What brought the feeling on in ${clip}?`,
  answer_template: { affective_cause: { external_reality: "<the event>" } },
  answer: { affective_cause: { external_reality: `The turn of events in ${clip}.` } },
}));
const ANSWER = { affective_cause: { external_reality: "Some news." } };
const RATING = { reason: "It is vague.", adequacy: 0.25, redundancy: 0 };

function fileOf(name: string, records: object[]) {
  const buffer = Buffer.from(records.map((record) => JSON.stringify(record)).join("\n"));
  return { name, mimeType: "application/jsonl", buffer };
}

test("a lead tries a model on one clip, goes on with a judge, and uploads other answers", async ({
  page,
}) => {
  const provider = await startProviderServer({
    reply: ({ text }) => ({ json: text.includes('"candidate"') ? RATING : ANSWER }),
  });
  const { url } = await sampleProject(page, { "closing-time": "closing-time", "the-gift": "the-gift" });
  const model = { name: "Answerer", provider: "compatible", modelId: "m", baseUrl: provider.compatibleUrl };
  const limits = { frameCount: 1, frameSize: 64, concurrency: 2 };
  const { id: modelId } = (await post(page, "/models", { ...model, ...limits })) as { id: string };
  const dialog = page.getByRole("dialog");
  async function upload(opener: string, file: ReturnType<typeof fileOf>) {
    await button(page, opener).click();
    await dialog.getByLabel("File", { exact: true }).setInputFiles(file);
    await button(dialog, "Upload").click();
  }

  try {
    await page.goto(`${url}/evaluations`);
    await expect(page.getByText("this project has neither")).toBeVisible();
    await upload("Add a QA file…", fileOf("qa.jsonl", LINES));

    await button(page, "Evaluate a model…").click();
    await dialog.getByLabel("Model", { exact: true }).selectOption(modelId);
    await dialog.getByLabel("Evidence").selectOption("video");
    await expect(dialog).toContainText("Only Gemini takes video");
    await dialog.getByLabel("Evidence").selectOption("both");
    await dialog.getByLabel("Try it on a few clips first").fill("1");
    await expect(dialog.getByRole("region", { name: "Estimate" })).toContainText("Clips1Calls1");
    await expectAccessible(page, "[role=dialog]");
    await button(dialog, "Start").click();
    const card = page.getByRole("article", { name: "Answerer" });
    await expect(card).toContainText("1 of 2 questions answered; 1 still open.");

    await button(card, "Go on…").click();
    await dialog.getByLabel("Judge").selectOption(modelId);
    await expect(dialog.getByRole("region", { name: "Estimate" })).toContainText("Calls5");
    await button(dialog, "Start").click();
    await expect(card).toContainText("4 ratings from Answerer.");
    await expect(card).toContainText("Answerer: 5 calls");

    await upload("Upload answers…", fileOf("elsewhere.jsonl", [{ id: LINES[0].id, answer: ANSWER }]));
    await expect(dialog).toContainText("the-gift:T3");
    await expectAccessible(page, "[role=dialog]");
    await button(dialog, "Done").click();
    await button(page.getByRole("article", { name: "elsewhere" }), "Rename").click();
    await dialog.getByLabel("Name", { exact: true }).fill("Other lab");
    await button(dialog, "Save").click();
    const other = page.getByRole("article", { name: "Other lab" });
    await button(other, "Remove").click();
    await button(other, "Put back").click();
    await expect(other).toContainText("1 missing and scored zero");
    await expectAccessible(page, "main");
  } finally {
    await page.request.delete(`/api/v1/models/${modelId}`);
    await provider.close();
  }
});

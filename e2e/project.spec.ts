import { randomUUID } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import { startProviderServer } from "../testing/provider-server";
import { test } from "./fixtures";
import { ONE_CLIP, post, sampleFile, sampleProject } from "./sample-project";
import {
  acceptUntil,
  approve,
  button,
  chooseFiles,
  createAccount,
  createProject,
  download,
  enter,
  expectPending,
  field,
  sampleFiles,
  signIn,
  submitUnplayed,
  takeNextStep,
} from "./steps";

async function openUndraftedProject(page: Page): Promise<void> {
  const { id } = (await post(page, "/projects", { name: randomUUID() })) as { id: string };
  await post(page, `/projects/${id}/videos?name=closing-time.mp4`, sampleFile("clips/closing-time.mp4"));
  const subtitles = `/projects/${id}/subtitles?name=closing-time.vtt&clip=closing-time`;
  await post(page, subtitles, sampleFile("clips/closing-time.vtt"));
  await page.goto(`/projects/${id}`);
}

test("with no model, a lead opens a clip and people start from nothing", async ({ page }) => {
  await openUndraftedProject(page);
  await takeNextStep(page, "Draft 1 clip");
  await button(page, "Open 1 clip without drafts").click();
  await takeNextStep(page, "Annotate 1 clip");
  await expect(page.getByText("This clip has no drafts.")).toBeVisible();
  await button(page, "Unsuitable clip").click();
  await page.getByLabel("Another reason").fill("Too <short>");
  await page.keyboard.press("Enter");
  await button(page, "Submit and next").click();
  await page.getByRole("link", { name: "Back to the project" }).click();
  await page.getByRole("link", { name: "Clips" }).click();
  await expect(page.getByRole("row", { name: /closing-time/ })).toContainText("Too <short>Unsuitable");
});

test("a model's refusal is shown on the clip, which gets no draft", async ({ page }) => {
  const provider = await startProviderServer({
    reply: () => ({ text: "I cannot help with that.", finish: "refused" }),
  });
  const model = {
    name: randomUUID(),
    provider: "openai",
    modelId: "m",
    baseUrl: provider.url,
    apiKey: "sk-test-key",
  };
  const made = await page.request.post("/api/v1/models", {
    data: { ...model, frameCount: 2, frameSize: 128, concurrency: 1 },
  });
  await openUndraftedProject(page);
  await takeNextStep(page, "Draft 1 clip");
  await page.getByRole("radio", { name: "Single call" }).check();
  await button(page, "Start drafting").click();
  await page.getByRole("link", { name: "See why" }).click();
  await expect(page.getByRole("row", { name: /closing-time/ })).toContainText(
    /Not drafted.*refused.*To draft/,
  );
  await page.request.delete(`/api/v1/models/${(await made.json()).id}`);
  await provider.close();
});

test("changing a chain reopens the pairs that it touches, and shows their rewording again", async ({
  page,
}) => {
  await page.goto("/");
  await createProject(page, randomUUID());
  await chooseFiles(page, sampleFiles("clips/closing-time.mp4", "clips/closing-time.vtt", "drafts.jsonl"));
  await page.getByRole("link", { name: "Continue" }).click();
  await expect(page.getByRole("region", { name: "Next step" })).toBeVisible();
  const project = page.url();
  await page.request.patch(`/api/v1${new URL(project).pathname}/workflow`, { data: { validateOwn: true } });
  await takeNextStep(page, "Annotate 1 clip");
  await expect(field(page, "Subject")).toBeFocused();
  await acceptUntil(page);
  await submitUnplayed(page);
  await page.getByRole("link", { name: "Validate 11 QA pairs" }).click();
  await expectPending(page, 11);
  await page.keyboard.press("e");
  await enter(page, " Look closely.");
  await approve(page, 10);
  await page.keyboard.press("Control+z");
  await approve(page, 1);

  await button(page, "Approved 11").click();
  await button(page, "Change the chain").click();
  await expect(field(page, "Subject")).toBeFocused();
  await field(page, "Event").hover();
  await button(field(page, "Event"), "Correct").click();
  await enter(page, " It is late.");
  await submitUnplayed(page);
  await expectPending(page, 1);
  await expect(page.getByRole("blockquote")).toContainText("Look closely.");

  await page.goto(project);
  const { lines } = await download(page);
  expect(lines).toHaveLength(10);
  expect(lines.map(({ id }) => id)).not.toContain("closing-time-c2:T1");
});

test("an invited annotator annotates, and sees nothing that is a lead's", async ({
  page,
  browser,
  server,
}) => {
  const project = server.url + (await sampleProject(page, ONE_CLIP)).url;
  await page.goto(`${project}/people`);
  await button(page, "Make a link for an annotator").click();
  const link = await page.getByLabel("Link for one annotator").inputValue();

  const guest = await browser.newPage({ storageState: { cookies: [], origins: [] } });
  await createAccount(guest, link, "Annotator");
  await expect(guest.getByRole("region", { name: "Next step" })).toContainText("Annotate 1 clip");
  for (const address of [
    `${project}/clips`,
    `${project}/import`,
    `${project}/people`,
    `${project}/settings`,
    `${server.url}/models`,
  ]) {
    expect((await guest.goto(address))?.status()).toBe(404);
  }

  await guest.goto(project);
  await button(guest, "Sign out").click();
  await expect(button(guest, "Sign in")).toBeVisible();
  await guest.goto(`${project}/annotate`);
  await signIn(guest, "Annotator", "not the password");
  await expect(guest.getByText("The email or the password is wrong.")).toBeVisible();
  await signIn(guest, "Annotator");
  await expect(field(guest, "Subject")).toBeFocused();
  await guest.close();
});

test("an admin archives a project, and reopens it from the list", async ({ page }) => {
  const name = `<b>${randomUUID()}</b>`;
  const { id } = (await post(page, "/projects", { name })) as { id: string };
  await page.goto("/");
  await page.getByRole("link", { name }).click();
  await page.getByRole("link", { name: "Settings" }).click();
  await button(page, "Archive this project").click();
  await page.getByRole("dialog", { name }).getByRole("button", { name: "Archive" }).click();
  await expect(page.getByRole("region", { name: "Archived" })).toContainText(name);
  await expect(page.getByRole("link", { name })).toHaveCount(0);
  await button(page, `Reopen ${name}`).click();
  await expect(page).toHaveURL(`/projects/${id}`);
  await page.goBack();
  await expect(page.getByRole("link", { name })).toBeVisible();
});

import { randomUUID } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import { startProviderServer } from "../testing/provider-server";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post } from "./sample-project";
import { button, expectSaved } from "./steps";

const PHONE = { width: 360, height: 740 };
const PROLIFIC_ID = "5f0c1a2b3c4d5e6f7a8b9c0d";
const CONSENT =
  "We study how people **make sense** of events. Write to lab@example.org to have your data erased.";
const BEGINNING = "My sister forgot to meet me at the station, and I waited for an hour in the rain.";
const NARRATIVE = `${BEGINNING} I missed <the> interview.`;
const QUESTION = "What was at stake for you?";
const REASON = "Only the author knows this reason.";

async function expectFitsPhone(page: Page): Promise<void> {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
}

async function fillInForm(page: Page): Promise<void> {
  const boxes = page.getByRole("textbox");
  await expect(boxes).toHaveCount(5);
  for (const box of await boxes.all()) await box.fill(REASON);
  await button(page, "Next").click();
  await page.getByRole("radio").first().focus();
  await page.keyboard.type("2".repeat(24));
  await expectSaved(page);
  await page.reload();
  await expect(page.getByText("24 of 24 answered")).toBeVisible();
  await button(page, "Next").click();
  await page.getByRole("radio", { name: "Not positive" }).check();
  await page.getByRole("radio", { name: "Strongly negative" }).check();
  for (const none of await page.getByRole("checkbox", { name: "None of these" }).all()) await none.check();
  await button(page, "Submit").click();
}

test("an author takes part on a phone, an observer gets their narrative, and erasing them withdraws the release", async ({
  page: lead,
  context,
}) => {
  const provider = await startProviderServer({
    reply: () => ({ text: JSON.stringify({ questions: [QUESTION] }) }),
  });
  const name = randomUUID();
  const model = (await post(lead, "/models", {
    name,
    provider: "compatible",
    modelId: "m",
    baseUrl: provider.compatibleUrl,
    frameCount: 1,
    frameSize: 64,
    concurrency: 1,
  })) as { id: string };
  const { id } = (await post(lead, "/projects", { name, protocol: "appraisal" })) as { id: string };
  const url = `/projects/${id}`;
  const dialog = lead.getByRole("dialog");

  await lead.goto(url);
  await lead.getByRole("link", { name: "Study links" }).click();
  await button(lead, "New link for authors").click();
  await dialog.getByLabel("Name").fill("Pilot");
  await dialog.getByLabel("Consent text").fill(CONSENT);
  await dialog.getByLabel("Fewest words").fill("10");
  await dialog.getByLabel("Model for follow-up questions").selectOption({ label: name });
  for (const label of ["Participants come from Prolific", "Ask for demographics", "Ask for the Big Five"])
    await dialog.getByLabel(label).check();
  await dialog.getByLabel("Completion code").fill("C0DE42");
  await button(dialog, "Make the link").click();
  const address = (await lead.getByLabel("Study URL for Prolific").inputValue())
    .replace("{{%PROLIFIC_PID%}}", PROLIFIC_ID)
    .replace(/\{\{%\w+%\}\}/g, () => randomUUID());
  const observers = { role: "observer", name: "Readers", consent: CONSENT, itemsEach: 2 };
  const { path: observersPath } = (await post(lead, `${url}/study-links`, observers)) as { path: string };
  // Without a sign-in, its polling would send this page away.
  await lead.goto("about:blank");
  const leadsCookies = await context.cookies();

  async function openOnPhone(link: string): Promise<Page> {
    const tab = await context.newPage();
    await tab.setViewportSize(PHONE);
    await tab.goto(link);
    return tab;
  }

  await context.clearCookies();
  let page = await openOnPhone(address);

  await test.step("the author consents, and a closed tab loses none of their text", async () => {
    await expect(page.getByText("sent to an AI model")).toBeVisible();
    await button(page, "I agree, and want to take part").click();
    await button(page, "Continue").click();
    await expect(page.getByText("Please write 10 more words.")).toBeVisible();
    await page.getByLabel("Your narrative").fill(BEGINNING);
    await page.close();
    page = await openOnPhone(address);
    await expect(page.getByLabel("Your narrative")).toHaveValue(BEGINNING);
    await expectSaved(page);
  });

  await test.step("they add to it after a model's question, and approve it", async () => {
    await button(page, "Continue").click();
    await expect(page.getByText(QUESTION)).toBeVisible();
    await button(page, "Change or add to it").click();
    await page.getByLabel("Your narrative").fill(NARRATIVE);
    await expectFitsPhone(page);
    await expectAccessible(page);
    await button(page, "Continue").click();
    await button(page, "Approve this text").click();
  });

  await test.step("they answer, say something of themselves, and get the code", async () => {
    await fillInForm(page);
    await page.getByLabel("Age in years").fill("34");
    await page.getByRole("radio", { name: "Very accurate" }).first().check();
    await page.reload();
    await expect(page.getByLabel("Age in years")).toHaveValue("34");
    await expect(page.getByRole("radio", { name: "Very accurate" }).first()).toBeChecked();
    await expectFitsPhone(page);
    await button(page, "Save and finish").click();
    await expect(page.getByTestId("completion-code")).toHaveText("C0DE42");
    await expect(page.getByRole("link", { name: /^Return to/ })).toHaveAttribute(
      "href",
      "https://app.prolific.com/submissions/complete?cc=C0DE42",
    );
  });

  await test.step("an observer gets the narrative, and its author does not", async () => {
    await page.goto(observersPath);
    await expect(page.getByRole("heading", { name: "There is nothing for you to rate" })).toBeVisible();
    await context.clearCookies();
    await page.reload();
    await button(page, "I agree, and want to take part").click();
    await expect(page.getByRole("region", { name: "The narrative" })).toContainText(NARRATIVE);
    await expect(page.getByRole("textbox").first()).toBeEmpty();
    await page.close();
  });

  await test.step("the lead sees them, and erases them", async () => {
    await context.addCookies(leadsCookies);
    await post(lead, `${url}/releases`, { name: "v1" });
    await lead.goto(`${url}/participants`);
    const row = lead.getByRole("row", { name: PROLIFIC_ID });
    await expect(row).toContainText("Finished");
    await expectAccessible(lead, "main");
    await button(row, `Erase ${PROLIFIC_ID}`).click();
    await expect(dialog).toContainText("their demographics and personality scores");
    await expect(dialog).toContainText(/withdrawn.*v1/);
    await button(dialog, "Erase for good").click();
    await button(dialog, "Done").click();
    await expect(row).toHaveCount(0);
    await lead.goto(`${url}/releases`);
    await expect(lead.getByRole("region", { name: "v1" })).toContainText("Withdrawn");
    await expect(lead.getByRole("link", { name: /^Download ZIP/ })).toHaveCount(0);
  });

  await lead.request.delete(`/api/v1/models/${model.id}`);
  await provider.close();
});

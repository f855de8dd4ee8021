import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { type BrowserContext, expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { post, sampleFile } from "./sample-project";
import { button, createAccount, expectSaved, previewFiles, sampleFiles, takeNextStep } from "./steps";

const PHONE = { width: 360, height: 740 };
const [AUTHORS] = sampleFiles("appraisal/first_person");
const RECORDS = fs
  .readdirSync(AUTHORS)
  .map((name) => JSON.parse(sampleFile(`appraisal/first_person/${name}`).toString()));
const SCALE = ["Fully disagree", "Partly disagree", "In between", "Partly agree", "Fully agree"];
const HALF_TYPED = "I was in the middle of a sen";

function openTab(page: Page, name: string): Promise<void> {
  return page.getByRole("navigation", { name: "Project" }).getByRole("link", { name }).click();
}

function step(page: Page, title: string): Locator {
  return page.getByRole("heading", { name: new RegExp(`^Step \\d of 3 ${title}$`) });
}

/** Returns the text of every page and every answer of the API that the context has been sent so far. */
function listenTo(context: BrowserContext): () => Promise<string> {
  const bodies: Promise<string>[] = [];
  context.on("requestfinished", (request) => {
    if (request.url().includes("/_next/static/")) return;
    bodies.push(request.response().then((response) => response!.text().catch(() => "")));
  });
  return async () => (await Promise.all(bodies)).join("\n");
}

/** The files of the ZIP are stored as they are, so their text can be searched. */
async function exportedText(page: Page): Promise<string> {
  await openTab(page, "Export");
  const started = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the export" }).click();
  return fs.readFileSync(await (await started).path(), "utf8");
}

test("a narrative goes from import, through an observer's form and the lead's flags, to the export", async ({
  page: lead,
  context,
}) => {
  await lead.goto("/");
  await lead.getByRole("radio", { name: /^Appraisal chains/ }).check();
  await lead.getByLabel("Project name").fill(randomUUID());
  await button(lead, "Create project").click();
  await previewFiles(lead, AUTHORS, "Choose a folder");
  await button(lead, "Import").click();
  await lead.getByRole("link", { name: "Continue" }).click();
  await takeNextStep(lead, "Open narratives to observers");
  await lead.getByLabel("Observers on each narrative").fill("1");
  await button(lead, "Open").click();
  await expect(lead.getByRole("dialog")).toHaveCount(0);
  const url = new URL(lead.url()).pathname;
  const { path: invitation } = (await post(lead, `${url}/invitations`, { role: "annotator" })) as {
    path: string;
  };
  const leadsCookies = await context.cookies();
  await lead.close();
  await context.clearCookies();

  const heard = listenTo(context);
  let page = await context.newPage();
  await createAccount(page, invitation, `Observer-${randomUUID().slice(0, 4)}`);
  await page.goto(`${url}/annotate`);
  const key = (await page.getByRole("heading", { level: 1 }).filter({ hasText: "-" }).textContent())!;
  const narrative = page.getByRole("region", { name: "The narrative" }).getByRole("paragraph");
  const story = (await narrative.textContent())!;

  await test.step("reasoning comes first, and what it lacks is shown", async () => {
    await expect(page.getByText("answer as they would have")).toBeVisible();
    await expect(button(page, "Ratings")).toBeDisabled();
    const boxes = page.getByRole("textbox");
    await expect(boxes).toHaveCount(5);
    await narrative.selectText();
    await page.keyboard.press("Control+c");
    await boxes.first().press("Control+v");
    await button(page, "Next").click();
    await expect(page.getByText("4 questions still to answer")).toBeVisible();
    await expect(boxes.nth(1)).toBeFocused();
    await expectAccessible(page);
    for (const index of [1, 2, 3]) await boxes.nth(index).fill(`My reason number ${index}.`);
    await boxes.last().focus();
    await expectSaved(page);
  });

  await test.step("a tab that is closed offline, in mid-word, loses nothing", async () => {
    await heard();
    await context.setOffline(true);
    await page.keyboard.insertText(HALF_TYPED);
    await page.close();
    await context.setOffline(false);
    page = await context.newPage();
    await page.goto(`${url}/annotate`);
    await expect(step(page, "Reasoning")).toBeVisible();
    await expect(page.getByRole("textbox").last()).toHaveValue(HALF_TYPED);
    await page.keyboard.press("Control+Enter");
    await expect(step(page, "Ratings")).toBeFocused();
  });

  await test.step("each rating is one key, and one of the two attention checks is missed", async () => {
    await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
    const statements = await page.getByRole("radiogroup").locator("> p").allTextContents();
    const instructed = statements.map((text) => SCALE.indexOf(/“(.+)”/.exec(text)?.[1] ?? "") + 1);
    expect(instructed.filter(Boolean)).toHaveLength(2);
    instructed[instructed.findIndex(Boolean)] = 3;
    await page.keyboard.type(instructed.map((asked, index) => asked || (index === 0 ? 5 : 2)).join(""));
    await expect(page.getByText("24 of 24 answered")).toBeVisible();
    await expect(button(page, "Next")).toBeFocused();
    await expectSaved(page);
  });

  await test.step("on a phone, the narrative is a tap away, and a set needs an answer too", async () => {
    await heard();
    await page.setViewportSize(PHONE);
    await page.reload();
    await expect(step(page, "Ratings")).toBeVisible();
    await button(page, "Next").click();
    await button(page, "Narrative").click();
    await expect(page.getByRole("dialog")).toContainText(story);
    await button(page, "Back to the questions").click();
    await page.getByRole("radio", { name: "Strongly positive" }).check();
    await page.getByRole("checkbox", { name: "Gratitude" }).check();
    await page.getByRole("radio", { name: "Not negative" }).check();
    await button(page, "Submit").click();
    await expect(page.getByText("1 question still to answer")).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
    await expectAccessible(page);
    await page.getByRole("checkbox", { name: "None of these" }).last().check();
    await button(page, "Submit").click();
    await expect(step(page, "Reasoning")).toBeVisible();
    await expect(page.getByRole("heading", { level: 1 })).not.toHaveText(key);
    await expectSaved(page);
    await button(page, "Skip").click();
    await button(page, "I know who wrote it").click();
    await expect(page.getByRole("textbox")).toHaveCount(5);
    await expectSaved(page);
  });

  await test.step("nothing that the observer was sent holds an author's answers", async () => {
    const all = await heard();
    expect(all).toContain(story.slice(0, 40));
    for (const record of RECORDS)
      for (const answer of Object.values<string>(record.cognitive_questions.summary_answers))
        expect(all).not.toContain(answer.slice(0, 30));
    expect(all).not.toMatch(/appraisal_ratings|"isAuthor"|"expected"/);
  });

  await page.close();
  await context.addCookies(leadsCookies);
  page = await context.newPage();
  await page.goto(`${url}/results`);
  await expect(page.getByText("on the 1 of 4 narratives with both")).toBeVisible();

  await test.step("the lead sets the flagged record aside, and brings it back", async () => {
    await openTab(page, "Flags");
    const flagged = page.getByRole("listitem").filter({ hasText: key });
    await expect(flagged).toContainText(/Check 1 of 2 asked for “.+”, and got “In between”\./);
    await expect(flagged).not.toContainText("Check 2");
    await expect(flagged).toContainText(`${story.length} characters were pasted`);
    await expect(flagged).toContainText("Automated browser");
    await expect(flagged).not.toContainText("hidden field");
    await expectAccessible(page, "main");
    await button(flagged, "Set aside").click();
    await expect(button(flagged, "Bring back")).toBeVisible();
    expect(await exportedText(page)).not.toContain(HALF_TYPED);
    await openTab(page, "Results");
    await expect(page.getByText("No narrative has both")).toBeVisible();
    await openTab(page, "Flags");
    await button(flagged, "Bring back").click();
    await expect(button(flagged, "Set aside")).toBeVisible();
  });

  const zip = await exportedText(page);
  const start = zip.indexOf("[\n", zip.indexOf(`third_person/${key}.json`));
  const [record] = JSON.parse(zip.slice(start, zip.indexOf("\n]", start) + 2));
  expect(record.cognitive_questions.summary_answers.accountability).toBe(HALF_TYPED);
  expect(Object.values(record.appraisal_ratings)).toEqual([
    "Fully agree",
    ...Array(21).fill("Partly disagree"),
  ]);
  expect(record.emotion_labels).toEqual({
    positive_level: "5 - Strongly positive",
    negative_level: "0 - Not negative",
    positive_emotion_labels: ["Gratitude"],
    negative_emotion_labels: [],
  });
});

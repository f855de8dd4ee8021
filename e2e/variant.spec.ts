import { expect } from "@playwright/test";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { ONE_CLIP, sampleFile, sampleProject } from "./sample-project";
import { button, expectSaved, field } from "./steps";

const [DRAFT] = sampleFile("drafts.jsonl")
  .toString()
  .split("\n")
  .filter((line) => line.includes('"closing-time"'))
  .map((line) => JSON.parse(line));
const DRAFTED: string = DRAFT["2_affect"].affective_state.coarse_category[0];

test("a lead changes the fields and labels, and an open workbench follows", async ({ page, context }) => {
  const { url } = await sampleProject(page, ONE_CLIP);
  const desk = await context.newPage();
  await desk.goto(`${url}/annotate`);
  await expect(field(desk, "Category")).toContainText(DRAFTED);

  await page.goto(`${url}/settings`);
  await page.getByRole("link", { name: "Change fields and labels" }).click();
  await expect(page.getByRole("checkbox", { name: /^Anchor Always on/ })).toBeDisabled();
  await page.getByLabel("Label Disgust").fill("neutral");
  await expect(page.getByText('There is already "neutral".')).toBeVisible();
  await expect(button(page, "Preview and save")).toBeDisabled();
  await page.getByLabel("Label Disgust").fill("<i>Distaste");
  await button(page, `Remove ${DRAFTED}`).click();
  await page.getByLabel("Read them as").selectOption("<i>Distaste");
  await button(page.getByRole("dialog"), "Remove").click();
  await page.getByRole("checkbox", { name: "Setting" }).uncheck();
  await button(page, "Add a choice field").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Gaze");
  await page.keyboard.press("Enter");
  for (const label of ["Direct", "Averted"]) {
    await page.getByLabel("New label in Gaze").fill(label);
    await page.keyboard.press("Enter");
  }
  await expectAccessible(page, "main");

  // Another lead saves first.
  await page.request.put(`/api/v1${url}/variant`, {
    data: { variant: { switchedOff: ["goal"] }, basedOn: 0 },
  });
  await button(page, "Preview and save").click();
  await expect(page.getByRole("dialog")).toContainText("Someone else has changed");
  await button(page, "Back").click();
  await button(page, "Keep mine").click();
  await button(page, "Preview and save").click();
  const changes = page.getByRole("list", { name: "Changes" });
  await expect(changes).toContainText(
    new RegExp(`“${DRAFTED}” is removed, and read as “<i>Distaste”.\\d+ drafted`),
  );
  await expect(changes).toContainText("“Goal” is switched on.");
  await button(page.getByRole("dialog"), "Save").click();
  await expect(page.getByText("Variant 2 is saved")).toBeVisible();

  await desk.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(field(desk, "Category")).toContainText("<i>Distaste");
  await expect(field(desk, "Setting")).toHaveCount(0);
  await field(desk, "Gaze").click();
  await button(desk, /Averted/).click();
  await expect(field(desk, "Gaze")).toHaveAttribute("data-status", "added");
  await expectSaved(desk);
});

import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./axe";
import { freshTest, test } from "./fixtures";
import { sampleProject } from "./sample-project";
import {
  acceptUntil,
  button,
  chooseFiles,
  createAccount,
  enter,
  expectSaved,
  field,
  press,
  sampleFiles,
  signIn,
} from "./steps";

const GUIDELINES = `# Hard cases

Rate the **feeling**, not the \`display\`. See [the paper](https://example.org).

> A calm face can hide High.

- [x] Watch the whole clip
- [ ] Play the anchor

| felt  | shown     |
| ----- | --------- |
| Anger | Happiness |
`;

const DIALOG = "[role=dialog]";
const CURRENT_FIELD = "[role=group][aria-current]";

function audit(page: Page, screen: string, part?: string): Promise<void> {
  return test.step(screen, () => expectAccessible(page, part));
}

/** Audits the dialog that is opening, and closes it. */
async function auditDialog(page: Page, opening: Promise<unknown>): Promise<void> {
  await opening;
  const dialog = page.locator(DIALOG);
  await audit(page, `dialog "${await dialog.getByRole("heading").first().textContent()}"`, DIALOG);
  await page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);
}

async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole("navigation", { name: "Project" }).getByRole("link", { name }).click();
  await expect(page).toHaveTitle(`${name} · Undertone`);
}

async function auditEntrance(page: Page, setupLink: string): Promise<void> {
  await page.goto(setupLink);
  await audit(page, "join");
  await createAccount(page, setupLink, "Admin");
  await button(page, "Sign out").click();
  await signIn(page, "Admin", "not the password");
  await expect(page.getByText("The email or the password is wrong.")).toBeVisible();
  await audit(page, "sign-in");
  await signIn(page, "Admin");
  await button(page, "Open the sample").click();
  await expect(page.getByRole("region", { name: "Next step" })).toBeVisible();
}

async function auditModels(page: Page): Promise<void> {
  await page.getByRole("link", { name: "Models" }).click();
  await button(page, "Set up a model").click();
  await audit(page, "a new model", DIALOG);
  await page.getByLabel("Model id").fill("never-called");
  await page.getByLabel("API key").fill("sk-test-key");
  await button(page, "Save").click();
  await expect(button(page, "Test")).toBeVisible();
  await audit(page, "models");
  await auditDialog(page, button(page, "Remove").click());
  await page.getByRole("link", { name: "Undertone" }).click();
  await expect(page.getByLabel("Project name")).toBeVisible();
  await audit(page, "projects");
}

async function auditSetUp(page: Page): Promise<void> {
  await audit(page, "overview");
  await auditDialog(page, button(page, "Draft…").click());
  await openTab(page, "Import");
  await chooseFiles(page, sampleFiles("clips/the-gift.mp4", "clips/the-gift.vtt", "README.md"));
  await audit(page, "import");
  await openTab(page, "Guidelines");
  await page.getByLabel("Markdown").fill(GUIDELINES);
  await audit(page, "guidelines");
  await auditDialog(page, button(page, "Discard changes…").click());
  await button(page, "Save").click();
  await expect(page.getByText("Saved as version 1")).toBeVisible();
  await openTab(page, "Settings");
  await audit(page, "settings");
  await openTab(page, "People");
  await button(page, "Make a link for an annotator").click();
  const invitation = await page.getByLabel("Link for one annotator").inputValue();
  await audit(page, "people");
  await page.goto(invitation);
  await audit(page, "join, signed in");
}

async function auditEditors(page: Page): Promise<void> {
  for (const label of ["Subject", "Anchor", "Present", "Event", "Category", "Tactic", "Mental"]) {
    await acceptUntil(page, label);
    await page.keyboard.press("e");
    await expect(field(page, label).locator("input, textarea").first()).toBeVisible();
    await audit(page, `editing ${label}`, CURRENT_FIELD);
    await page.keyboard.press("Escape");
    await expect(field(page, label)).toBeFocused();
  }
}

async function auditClipPane(page: Page): Promise<void> {
  await press(page, "Shift+ArrowDown", "c", "t");
  await expect(page.getByLabel("Text of the line")).toBeVisible();
  await audit(page, "fixing a line");
  await press(page, "Escape", "p");
  await button(page, /^Speed/).click();
  await expect(page.getByLabel("A new person")).toBeVisible();
  await audit(page, "roster and speeds");
  await page.keyboard.press("Escape");
  await button(page, "Subtitles").first().click();
}

/** Leaves one clip submitted, one skipped and one begun, so that the lists have a row of each. */
async function auditWorkbench(page: Page): Promise<void> {
  await expect(field(page, "Subject")).toBeFocused();
  await page.keyboard.press("Control+Enter");
  await expect(page.getByText("Not ready to submit.")).toBeVisible();
  await audit(page, "workbench");
  await auditEditors(page);
  await page.keyboard.press("e");
  await enter(page, " Or not.");
  await press(page, "x", "ArrowUp", "ArrowUp");
  for (const key of ["h", "g", "?", "Shift+T", "Shift+X", "Shift+U", "Shift+S"])
    await auditDialog(page, press(page, key));
  await auditClipPane(page);

  await button(page, "Skip").click();
  await page.keyboard.press("1");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("the-gift");
  await expect(field(page, "Subject")).toBeFocused();
  await acceptUntil(page);
  await page.keyboard.press("Control+Enter");
  await expect(button(page, "Submit anyway")).toBeVisible();
  await audit(page, "an unplayed anchor", DIALOG);
  await button(page, "Submit anyway").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("results-day");
  await press(page, "Shift+U", "1");
  await expect(button(page, "It is suitable after all")).toBeVisible();
  await audit(page, "an unsuitable clip");
  await expectSaved(page);
}

async function auditValidation(page: Page): Promise<void> {
  await expect(button(page, /^Pending [1-9]/)).toBeVisible();
  await audit(page, "validation");
  await auditDialog(page, press(page, "x"));
  await page.keyboard.press("e");
  await expect(page.getByRole("textbox")).toBeFocused();
  await audit(page, "rewording");
}

freshTest(
  "no page of a new installation breaks a WCAG 2.2 AA rule that axe can check",
  async ({ page, server }) => {
    await auditEntrance(page, server.setupLink);
    const project = page.url();
    await auditModels(page);
    await page.goto(project);
    await auditSetUp(page);
    await page.goto(`${server.url}/nowhere`);
    await audit(page, "not found");
  },
);

test("nor does the workbench, with its editors and dialogs, or what follows it", async ({ page }) => {
  // No video moves, so the anchors stay unplayed however slow the machine is.
  await page.addInitScript(() => (HTMLMediaElement.prototype.play = () => Promise.resolve()));
  const { url } = await sampleProject(page);
  await page.goto(`${url}/annotate`);
  await auditWorkbench(page);
  await page.goto(`${url}/validate`);
  await auditValidation(page);
  await page.goto(`${url}/work`);
  await audit(page, "my work");
  await openTab(page, "Clips");
  await audit(page, "clips");
});

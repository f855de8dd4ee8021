import { expect, type Page } from "@playwright/test";
import { test } from "./fixtures";
import { ONE_CLIP, sampleProject } from "./sample-project";
import { acceptUntil, button, enter, expectSaved, field, takeNextStep } from "./steps";

const LIGHT_PAGE = "rgb(245, 245, 243)";
const DARK_PAGE = "rgb(19, 19, 22)";

async function draftedProject(page: Page): Promise<string> {
  return (await sampleProject(page, ONE_CLIP)).url;
}

function tab(page: Page, name: string) {
  return page.getByRole("navigation", { name: "Project" }).getByRole("link", { name });
}

test("the chosen theme beats the system's, and comes with the page, before any script", async ({
  page,
  browser,
  server,
}) => {
  const body = page.locator("body");
  const themeSwitch = button(page, /^Theme/);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/");
  // Next adds it once the page is hydrated.
  await expect(page.locator("next-route-announcer")).toBeAttached();
  await expect(body).toHaveCSS("background-color", DARK_PAGE);
  await themeSwitch.click();
  await expect(body).toHaveCSS("background-color", LIGHT_PAGE);
  await expect(themeSwitch).not.toBeFocused();
  await page.emulateMedia({ colorScheme: "light" });
  await themeSwitch.click();
  await expect(body).toHaveCSS("background-color", DARK_PAGE);

  const unscripted = await browser.newPage({
    storageState: await page.context().storageState(),
    javaScriptEnabled: false,
  });
  await unscripted.goto(server.url);
  await expect(unscripted.locator("body")).toHaveCSS("background-color", DARK_PAGE);
  await unscripted.close();

  await themeSwitch.click();
  await expect(body).toHaveCSS("background-color", LIGHT_PAGE);
});

test("guidelines survive leaving and a clash, and are a key away in the workbench", async ({ page }) => {
  const project = await draftedProject(page);
  const address = `${project.replace("/projects", "/api/v1/projects")}/guidelines`;
  const mine = `# Ours\n\n![A smile](https://example.org/a.png)\n\n${"Look twice.\n\n".repeat(60)}The end.`;
  await page.goto(`${project}/import`);
  await tab(page, "Guidelines").click();
  await page.getByLabel("Markdown").fill(mine);
  await expect(page.getByRole("region", { name: "Preview" }).getByRole("heading")).toHaveText("Ours");

  const warning = page.waitForEvent("dialog").then(async (dialog) => {
    await dialog.dismiss();
    return dialog.message();
  });
  await tab(page, "Overview").click();
  expect(await warning).toContain("not saved");
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Import");
  const refetched = page.waitForResponse(`**${address}`);
  await page.goForward();

  await expect(page.getByLabel("Markdown")).toHaveValue(mine);
  await refetched;
  await page.request.put(address, { data: { text: "Theirs", basedOn: 0 } });
  await button(page, "Save").click();
  await expect(page.getByLabel("Their version 1")).toHaveValue("Theirs");
  await expect(page.getByLabel("Markdown")).toHaveValue(mine);
  await button(page, "Save mine over theirs").click();
  await expect(page.getByText("Saved as version 2")).toBeVisible();

  await page.goto(`${project}/annotate`);
  await expect(field(page, "Subject")).toBeFocused();
  await page.keyboard.press("g");
  await expect(page.getByRole("dialog").getByRole("link", { name: "Image: A smile" })).toBeVisible();
  await expect(page.getByText("The end.")).not.toBeInViewport();
  await page.keyboard.press("End");
  await expect(page.getByText("The end.")).toBeInViewport();
});

test("a number key brings an earlier value back from a field's history", async ({ page }) => {
  await page.goto(`${await draftedProject(page)}/annotate`);
  await expect(field(page, "Subject")).toBeFocused();
  await acceptUntil(page, "Event");
  for (const text of [" First.", " Second."]) {
    await page.keyboard.press("e");
    await enter(page, text);
    await page.keyboard.press("ArrowUp");
  }
  await page.keyboard.press("h");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
    /^Corrected by Admin.*Second\.Current$/,
    /^Corrected by Admin.*First\.1Bring back$/,
    /^Drafted by .*2Bring back$/,
  ]);
  await page.keyboard.press("1");
  await expect(field(page, "Event")).not.toContainText("Second.");
  await expect(field(page, "Event")).toContainText("First.");
  await expectSaved(page);
});

test("a skipped clip is taken back from My work, submitted, and reopened", async ({ page }) => {
  const project = await draftedProject(page);
  const row = page.getByRole("row", { name: /closing-time/ });
  await page.goto(`${project}/annotate`);
  await button(page, /^Skip/).click();
  await page.getByLabel("Another reason").fill("Too <loud>");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Back to the project" }).click();
  await tab(page, "Clips").click();
  await expect(row).toContainText("Skipped by Admin: Too <loud>");

  await tab(page, "Overview").click();
  await takeNextStep(page, "Take back 1 clip");
  await row.getByRole("link", { name: "Take it back" }).click();
  await button(page, /^Unsuitable/).click();
  await page.keyboard.press("1");
  await button(page, /^Submit/).click();
  await expect(page.getByText("Every clip is annotated")).toBeVisible();

  await page.goto(`${project}/work`);
  await expect(row).toContainText("Submitted");
  await row.getByRole("link", { name: "Reopen" }).click();
  await button(page, /^Submit changes/).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("My work");
});

import fs from "node:fs";
import path from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { ROOT } from "./server";

export const PASSWORD = "a long enough password";

export function sampleFiles(...names: string[]): string[] {
  return names.map((name) => path.join(ROOT, "samples", name));
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export async function createAccount(page: Page, link: string, name: string): Promise<void> {
  await page.goto(link);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Email").fill(`${name.toLowerCase()}@example.org`);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Create account").click();
  await expect(button(page, "Sign out")).toBeVisible();
}

export async function signIn(page: Page, name: string, password = PASSWORD): Promise<void> {
  await page.getByLabel("Email").fill(`${name.toLowerCase()}@example.org`);
  await page.getByLabel("Password").fill(password);
  await button(page, "Sign in").click();
}

export async function createProject(page: Page, name: string): Promise<void> {
  await page.getByRole("link", { name: "Undertone" }).click();
  await page.getByLabel("Project name").fill(name);
  await button(page, "Create project").click();
  await expect(page.getByText("Drop files or a folder here")).toBeVisible();
}

type Files = Parameters<Locator["setInputFiles"]>[0];

/** As far as the preview. */
export async function previewFiles(page: Page, files: Files, how = "Choose files"): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await button(page, how).click();
  await (await chooser).setFiles(files);
  await expect(page.getByRole("region", { name: "Preview" })).toHaveAttribute("aria-busy", "false", {
    timeout: 120_000,
  });
}

export async function chooseFiles(page: Page, files: Files): Promise<void> {
  await previewFiles(page, files);
  await button(page, "Import").click();
  await expect(page.getByText(/^Finished/)).toBeVisible();
}

/** The project page's own advice. */
export async function takeNextStep(page: Page, title: string): Promise<void> {
  const next = page.getByRole("region", { name: "Next step" });
  await expect(next).toContainText(title);
  await next.locator("a, button").click();
}

export function field(page: Page, label: string): Locator {
  return page.getByRole("group", { name: label, exact: true });
}

export async function expectSaved(page: Page): Promise<void> {
  await expect(page.getByTestId("save-status")).toHaveText("Saved");
}

/** Presses Enter on each drafted field, until the cursor is on `label` or no longer on a draft. */
export async function acceptUntil(page: Page, label?: string): Promise<void> {
  const current = page.locator("[role=group][aria-current]");
  const other = label ? `:not([aria-label=${JSON.stringify(label)}])` : "";
  const toAccept = current.and(page.locator(`[data-status=unjudged]${other}`));
  while ((await toAccept.count()) > 0) {
    await page.keyboard.press("Enter");
  }
  if (label) await expect(current).toHaveAccessibleName(label);
}

/** Tests are quicker than the video, so the anchors have not been played, unless the machine is very slow. */
export async function submitUnplayed(page: Page): Promise<void> {
  await page.keyboard.press("Control+Enter");
  if (await button(page, "Submit anyway").isVisible()) await button(page, "Submit anyway").click();
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** Types each text into whatever has the focus, and presses Enter after it. */
export async function enter(page: Page, ...texts: string[]): Promise<void> {
  for (const text of texts) {
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  }
}

export async function expectPending(page: Page, count: number): Promise<void> {
  await expect(button(page, `Pending ${count}`)).toBeVisible();
  await expect(page.locator("main[aria-busy=true]")).toHaveCount(0);
}

export async function approve(page: Page, pending: number, count = pending): Promise<void> {
  for (let done = 0; done < count; done++) {
    await expectPending(page, pending - done);
    await page.keyboard.press("Enter");
  }
  await expectPending(page, pending - count);
}

export async function download(page: Page) {
  const started = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download JSONL" }).first().click();
  const file = await started;
  const text = fs.readFileSync(await file.path(), "utf8");
  return {
    name: file.suggestedFilename(),
    text,
    lines: text
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  };
}

export function videoTime(page: Page): Promise<number> {
  return page
    .locator("video")
    .first()
    .evaluate((video: HTMLVideoElement) =>
      video.readyState >= 2 && !video.seeking ? video.currentTime : NaN,
    );
}

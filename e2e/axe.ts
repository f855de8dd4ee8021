import fs from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";
import type Axe from "axe-core";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** A theme changes colours alone, so the second needs only the rules that look at them. */
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

const AXE_SOURCE = fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

async function loadAxe(page: Page): Promise<void> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE_SOURCE);
}

/** Only the violations leave the page: the whole report is slow to send. */
function violationsIn(page: Page, part: string, runOnly: Axe.RunOnly): Promise<string[]> {
  return page.evaluate(
    async ([part, runOnly]) => {
      const { axe } = window as unknown as { axe: typeof Axe };
      const { violations } = await axe.run(part, { runOnly, resultTypes: ["violations"], selectors: false });
      return violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
      );
    },
    [part, runOnly] as const,
  );
}

/**
 * Checks the page against WCAG 2.2 AA in both themes, or just the `part` that a CSS selector names, which is quicker.
 * The test goes on after a violation, so that one run lists them all. The page is left in the light theme.
 */
export async function expectAccessible(page: Page, part = "html"): Promise<void> {
  await expect(page.getByText("Loading…")).toHaveCount(0);
  const screen = `${part} of "${await page.title()}"`;
  await loadAxe(page);
  await page.emulateMedia({ colorScheme: "dark" });
  const inDark = await violationsIn(page, part, { type: "rule", values: COLOUR_RULES });
  expect.soft(inDark, `${screen}, dark`).toEqual([]);
  await page.emulateMedia({ colorScheme: "light" });
  const inLight = await violationsIn(page, part, { type: "tag", values: WCAG_22_AA });
  expect.soft(inLight, `${screen}, light`).toEqual([]);
}

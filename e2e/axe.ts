import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** A theme changes colours alone, so the second needs only the rules that look at them. */
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

async function axeOn(page: Page, part: string): Promise<AxeBuilder> {
  // Loading axe costs more than most checks, so a page that has it is given an empty script instead.
  const axeSource = (await page.evaluate(() => "axe" in window)) ? ";" : undefined;
  // Legacy mode saves opening a page for each check. It leaves out only frames from other sites.
  return new AxeBuilder({ page, axeSource })
    .options({ resultTypes: ["violations"] })
    .include(part)
    .setLegacyMode();
}

async function violationsOf(axe: AxeBuilder): Promise<string[]> {
  const { violations } = await axe.analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
  );
}

/**
 * Checks the page against WCAG 2.2 AA in both themes, or just the `part` that a CSS selector names, which is quicker.
 * The test goes on after a violation, so that one run lists them all. The page is left in the light theme.
 */
export async function expectAccessible(page: Page, part = "html"): Promise<void> {
  await expect(page.getByText("Loading…")).toHaveCount(0);
  const screen = `${part} of "${await page.title()}"`;
  await page.emulateMedia({ colorScheme: "dark" });
  const inDark = (await axeOn(page, part)).withRules(COLOUR_RULES);
  expect.soft(await violationsOf(inDark), `${screen}, dark`).toEqual([]);
  await page.emulateMedia({ colorScheme: "light" });
  const inLight = (await axeOn(page, part)).withTags(WCAG_22_AA);
  expect.soft(await violationsOf(inLight), `${screen}, light`).toEqual([]);
}

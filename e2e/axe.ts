import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** A theme changes colours alone, so the second needs only the rules that look at them. */
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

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
  // Legacy mode saves opening a page for each check. It leaves out only frames from other sites.
  const axe = () =>
    new AxeBuilder({ page })
      .options({ resultTypes: ["violations"] })
      .include(part)
      .setLegacyMode();

  await page.emulateMedia({ colorScheme: "dark" });
  expect.soft(await violationsOf(axe().withRules(COLOUR_RULES)), `${screen}, dark`).toEqual([]);
  await page.emulateMedia({ colorScheme: "light" });
  expect.soft(await violationsOf(axe().withTags(WCAG_22_AA)), `${screen}, light`).toEqual([]);
}

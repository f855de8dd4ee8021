import { expect, type Page } from "@playwright/test";
import { test } from "./fixtures";
import { ONE_CLIP, post, sampleProject } from "./sample-project";
import { acceptUntil, button, enter, expectSaved, field, press, submitUnplayed, videoTime } from "./steps";

const MARTA = "[Green Apron-Baker(Marta)]";

async function openWorkbench(
  page: Page,
  clips: Record<string, string> = ONE_CLIP,
  before?: (url: string) => Promise<unknown>,
) {
  const project = await sampleProject(page, clips);
  await before?.(project.url);
  await page.goto(`${project.url}/annotate`);
  await expect(field(page, "Subject")).toBeFocused();
  return project;
}

async function verifiedSheet(page: Page, url: string) {
  await expectSaved(page);
  return (await (await page.request.get(`/api/v1${url}/validation`)).json()).sheet;
}

function lines(page: Page) {
  return page.getByRole("list", { name: "Subtitles" }).getByRole("listitem");
}

test("a clip with correct drafts is verified from the keyboard, with one key a field and one to submit", async ({
  page,
}) => {
  const { url } = await openWorkbench(page, { a: "closing-time", b: "the-gift" });
  await page.evaluate(() => {
    const seen = { keys: 0, pointer: 0 };
    Object.assign(window, { seen });
    addEventListener("keydown", () => seen.keys++, true);
    addEventListener("pointerdown", () => seen.pointer++, true);
  });

  // Each anchor plays by itself as the cursor comes to it, and is watched to its end.
  const chains = [
    { fields: 24, anchorEnd: 15.4 },
    { fields: 20, anchorEnd: 9.4 },
  ];
  for (const { fields, anchorEnd } of chains) {
    await press(page, "Enter");
    await expect.poll(async () => Math.abs((await videoTime(page)) - anchorEnd)).toBeLessThan(1);
    await press(page, ...Array(fields - 1).fill("Enter"));
  }
  await press(page, "Enter");

  await expect(page.getByRole("heading", { level: 1 })).toHaveText("b");
  await expect(field(page, "Subject")).toBeFocused();
  // The counter is still there, so no page was loaded in between.
  expect(await page.evaluate("seen")).toEqual({ keys: 24 + 20 + 1, pointer: 0 });
  const { episodes } = await verifiedSheet(page, url);
  expect(episodes.map(({ values }) => Object.keys(values).length).sort()).toEqual([20, 24]);
});

test("the whole chain is in view at 1440×900, and at 1280×720 only the panes scroll", async ({ page }) => {
  await openWorkbench(page);
  const video = page.getByRole("main").locator("video");
  for (const part of [
    video,
    lines(page).last(),
    field(page, "Subject"),
    field(page, "Physical"),
    page.getByText("This chain will yield"),
  ]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  await page.setViewportSize({ width: 1280, height: 720 });
  await press(page, ...Array(23).fill("ArrowDown"));
  for (const part of [video, lines(page).first(), field(page, "Physical"), button(page, "Submit and next")]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  expect(
    await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
  ).toEqual([1280, 720]);
});

test("subtitle lines become the anchor, the quoted words and a field's evidence", async ({ page }) => {
  const { url } = await openWorkbench(page);
  await press(page, "Shift+ArrowDown", "Shift+ArrowDown", "Control+Shift+ArrowDown", "a");
  await expect(field(page, "Anchor").locator("ins").first()).toBeVisible();

  await lines(page)
    .nth(3)
    .getByText("Lucky Lisbon")
    .dblclick({ position: { x: 10, y: 8 } });
  await press(page, "w");

  await acceptUntil(page, "External reality");
  await lines(page).nth(2).click();
  await press(page, "c", "ArrowRight", "i", "ArrowRight", "o");
  await expect(field(page, "External reality").getByRole("listitem")).toHaveText(["0:07", "0:09"]);
  await lines(page).last().click();
  await press(page, "r");
  await expect.poll(() => videoTime(page)).toBeLessThan(12);

  await acceptUntil(page);
  await submitUnplayed(page);
  const { episodes } = await verifiedSheet(page, url);
  const { values, evidence } = episodes.find(({ key }) => key === "closing-time-c1");
  expect(values.anchor).toEqual({
    start: 4.8,
    end: 9.043,
    kind: "utterance",
    speaker: "[Yellow Jumper-Apprentice(Theo)]",
    text: "Me first! The pastry school said yes! I move to Lisbon on Monday!",
  });
  expect(values.verbal_content).toBe('"Monday"');
  expect(evidence).toEqual({
    external_reality: [
      { start: 7.7, end: 9.043, text: "I move to Lisbon on Monday!" },
      { start: 9.7, end: 11.7 },
    ],
  });
});

test("the tactic follows from felt and shown, and undo and redo cover verdicts", async ({ page }) => {
  await openWorkbench(page);
  await acceptUntil(page, "Shown");
  await press(page, "e");
  await enter(page, "sad");
  await expect(field(page, "Tactic").locator("[aria-pressed]")).toHaveText([/weaker/, /same/, /stronger/]);
  await press(page, "1");
  await expect(field(page, "Tactic").locator("ins")).toHaveText("Suppression");

  await press(page, "ArrowUp", "ArrowUp", "e");
  await enter(page, "rel");
  await expect(field(page, "Tactic")).toContainText("Sadness → Relief:Substitution");
  await press(page, "Control+z");
  await expect(field(page, "Tactic").locator("ins")).toHaveText("Suppression");
  await press(page, "Control+z");
  await expect(field(page, "Tactic")).toHaveAttribute("data-status", "unjudged");
  await press(page, "Control+Shift+z");
  await expect(field(page, "Tactic")).toHaveAttribute("data-status", "corrected");
});

test("fixes to people and subtitles carry through the chains, and are verified with them", async ({
  page,
}) => {
  const { url } = await openWorkbench(page);
  await press(page, "p");
  await page.getByLabel(`Name of ${MARTA}`).fill("[Green Apron-Baker(Martha)]");
  await press(page, "Enter", "Escape");
  await expect(field(page, "Anchor")).toContainText("Martha:");
  await expect(field(page, "Anchor")).toHaveAttribute("data-status", "unjudged");

  await press(page, "t");
  await page.getByLabel("Text of the line").fill("Before we close, Theo.");
  await page.getByLabel("Speaker of the line").fill("Martha");
  await press(page, "Enter", "Shift+T");
  await page.getByLabel("Seconds").fill("0,5");
  await page.getByLabel("Move the 2 anchors too").check();
  await button(page, "Shift").click();
  await expect(lines(page).first()).toHaveText("0:01MarthaBefore we close, Theo.fixed");

  await acceptUntil(page);
  await submitUnplayed(page);
  const { clip, pairs } = await verifiedSheet(page, url);
  expect(clip.tracks[0].cues[0]).toEqual({
    start: 1.3,
    end: 4.871,
    speaker: "Martha",
    text: "Before we close, Theo.",
  });
  expect(pairs.at(-1).content).toMatchObject({
    start: 12.1,
    end: 15.9,
    known: { subject: "[Green Apron-Baker(Martha)]" },
  });
});

test("no key fires while typing or composing, and Chinese and Arabic read properly", async ({ page }) => {
  const arabic = Buffer.from("WEBVTT\n\n00:01.000 --> 00:02.000\nمرحبا، كيف حالك؟\n");
  await openWorkbench(page, ONE_CLIP, (url) =>
    post(page, `${url}/subtitles?name=a.ar.vtt&clip=closing-time&language=ar`, arabic),
  );
  await acceptUntil(page, "Setting");
  await press(page, "e", "Control+a");
  await page.keyboard.type("x n 1?");

  const ime = await page.context().newCDPSession(page);
  await ime.send("Input.imeSetComposition", { text: "mianbao", selectionStart: 7, selectionEnd: 7 });
  for (const key of ["Enter", "Escape"]) {
    await ime.send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      key,
      code: key,
      windowsVirtualKeyCode: 229,
    });
  }
  await ime.send("Input.insertText", { text: "面包店" });
  await expect(page.getByRole("textbox", { name: "Setting" })).toHaveValue("x n 1?面包店");
  await press(page, "Enter");
  await expect(page.getByRole("navigation", { name: "Chains" })).toHaveText(
    /3\/24.*0\/20Add a missed chain$/,
  );

  await press(page, "v");
  await expect(lines(page).getByText("مرحبا")).toHaveCSS("direction", "rtl");
});

test("submitting asks once about an unplayed anchor, and a lead may allow accepting a component at once", async ({
  page,
}) => {
  const allow = (url: string) => page.request.patch(`/api/v1${url}`, { data: { acceptTogether: true } });
  await openWorkbench(page, ONE_CLIP, allow);
  await press(page, ...Array(14).fill("Shift+Enter"));
  await expect(button(page, "Submit and next")).toBeFocused();
  await press(page, "Enter");
  await expect(page.getByRole("dialog")).toContainText("You have not played the anchor of chain 1, 2");
  await press(page, "Escape", "ArrowUp", "ArrowUp", "h");
  await expect(page.getByRole("dialog")).toContainText(/component/);
  await press(page, "Escape", "Control+Enter");
  await expect(page.getByText("Every clip is annotated")).toBeVisible();
});

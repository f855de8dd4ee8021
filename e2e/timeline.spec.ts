import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./fixtures";
import { ONE_CLIP, sampleProject } from "./sample-project";
import { button, expectSaved, field, videoTime } from "./steps";

/** Of the sample clip, whose first chain is anchored at 11.6–15.4 and whose second is Theo's. */
const DURATION = 34;
const FRAME_RATE = 15;

const track = (page: Page) => page.getByTestId("timeline");
const anchorOf = (page: Page, name: string) => track(page).getByRole("button", { name });
const boxOf = async (locator: Locator) => (await locator.boundingBox())!;
const expectTime = (page: Page, time: number, digits = 0) =>
  expect.poll(() => videoTime(page)).toBeCloseTo(time, digits);

async function openWorkbench(page: Page): Promise<void> {
  const { url } = await sampleProject(page, ONE_CLIP);
  await page.goto(`${url}/annotate`);
  await expect(field(page, "Subject")).toBeFocused();
}

/** How tall the waveform stands in a stretch, as a share of its row, and how light its ink is. */
function inkBetween(page: Page, start: number, end: number): Promise<{ height: number; red: number }> {
  const canvas = page.getByTestId("sound").locator("canvas");
  return canvas.evaluate(
    (element: HTMLCanvasElement, [from, share]) => {
      const width = Math.floor(share * element.width);
      const { data } = element.getContext("2d")!.getImageData(from * element.width, 0, width, element.height);
      const inked = [...Array(data.length / 4).keys()].filter((pixel) => data[4 * pixel + 3] === 255);
      const rows = new Set(inked.map((pixel) => Math.floor(pixel / width)));
      return { height: rows.size / element.height, red: data[4 * inked[0]] };
    },
    [start / DURATION, (end - start) / DURATION],
  );
}

/** Spoken from 12 seconds on, and silent at the end. */
async function expectWaveform(page: Page): Promise<void> {
  expect((await inkBetween(page, 12, 15)).height).toBeGreaterThan(0.5);
  expect((await inkBetween(page, 32, 34)).height).toBeLessThan(0.2);
}

/** Leaves the button held down. */
async function dragBy(page: Page, handle: Locator, seconds: number): Promise<void> {
  const { x, y, width, height } = await boxOf(handle);
  const pixels = (seconds / DURATION) * (await boxOf(track(page))).width;
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + pixels, y + height / 2, { steps: 3 });
}

test("the timeline shows the sound, seeks, steps and zooms, and leaves the focus in the form", async ({
  page,
}) => {
  await openWorkbench(page);
  await expectWaveform(page);
  const red = async () => (await inkBetween(page, 12, 15)).red;
  const inLight = await red();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(red).toBeGreaterThan(inLight);
  await page.evaluate(() => (document.documentElement.dataset.theme = "light"));
  await expect.poll(red).toBe(inLight);

  const { width } = await boxOf(track(page));
  await track(page).click({ position: { x: (20.1 / DURATION) * width, y: 40 } });
  await expectTime(page, 20.1);
  const frame = Math.floor((await videoTime(page)) * FRAME_RATE);
  await button(page, "On one frame").click();
  await expectTime(page, (frame + 1.5) / FRAME_RATE, 3);

  const playhead = page.getByTestId("playhead");
  const { x } = await boxOf(playhead);
  await page.keyboard.press("+");
  // A locator's click would first scroll the timeline, to bring the button out from under its scroll padding.
  const zoomIn = await boxOf(button(page, "Zoom in"));
  await page.mouse.click(zoomIn.x + zoomIn.width / 2, zoomIn.y + zoomIn.height / 2);
  expect((await boxOf(track(page))).width).toBeCloseTo(4 * width, 0);
  expect(Math.abs((await boxOf(playhead)).x - x)).toBeLessThan(3);
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowRight");
  await expect(playhead).toBeInViewport();
  await button(page, "Show the whole clip").click();
  expect((await boxOf(track(page))).width).toBeCloseTo(width, 0);
  await expect(field(page, "Subject")).toBeFocused();

  // The answer of a server that has no ffmpeg.
  await page.route("**/outline", async (route) => {
    const outline = await (await route.fetch()).json();
    await route.fulfill({ json: { ...outline, peaks: null, failure: "ffmpeg is not installed." } });
  });
  await page.reload();
  await expectWaveform(page);
});

test("an anchor is dragged by an edge or whole, Escape puts it back, and a click plays it", async ({
  page,
}) => {
  await openWorkbench(page);
  const anchor = anchorOf(page, "Marta");
  await button(page, "Zoom in").click();
  await anchor.scrollIntoViewIfNeeded();

  await dragBy(page, anchor.locator("[data-grip=start]"), -0.6);
  await expect(track(page).getByRole("status")).toHaveText("0:11.0–0:15.4");
  await expectTime(page, 11, 2);
  await expect(field(page, "Anchor")).toContainText("0:11.6–0:15.4");
  await page.mouse.up();
  await expect(field(page, "Anchor").locator("ins")).toHaveText(["0:11.0"]);

  await dragBy(page, anchor, -0.5);
  await page.mouse.up();
  await expect(field(page, "Anchor").locator("ins")).toHaveText(["0:10.5", "0:14.9"]);

  await dragBy(page, anchor, -3);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await expect(anchor).toHaveAccessibleName(/0:10.5–0:14.9/);
  await expectTime(page, 10.5, 2);
  await expectSaved(page);

  await anchorOf(page, "Theo").click();
  await expect(field(page, "Anchor")).toContainText("0:04.4–0:09.4");
  await expect(button(page, "Pause")).toBeVisible();
});

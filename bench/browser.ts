import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { sampleFile, sampleProject } from "@/e2e/sample-project";
import type { Server } from "@/e2e/server";
import { createAccount } from "@/e2e/steps";
import { findChromium } from "@/scripts/test-tools.mjs";
import { startBareSite } from "./bare-page";
import { percentile, rounded } from "./figures";

/** The sample scenes whose drafts break no rule, so that accepting everything can be submitted. */
const SCENES = ["closing-time", "the-gift"];
const MOVES = 15;
/** Quicker than anyone reads. */
const KEY_INTERVAL_MS = 120;

export interface BrowserFigures {
  next_clip_x: number;
  next_clip_ms: number;
  bare_video_ms: number;
  key_to_paint_p95_ms: number;
  key_to_paint_p50_ms: number;
  js_gzip_kb: number;
  moves: number;
  keys: number;
  chromium: string;
}

/** Every script that was asked for before the form could be edited, and those in the page itself. */
async function scriptKilobytes(page: Page): Promise<number> {
  const editableAt = await page.evaluate<number>("probe.editable");
  const { addresses, inline } = await page.evaluate(
    (before) => ({
      addresses: performance
        .getEntriesByType("resource")
        .filter(({ name, startTime }) => startTime < before && new URL(name).pathname.endsWith(".js"))
        .map(({ name }) => name),
      inline: Array.from(document.scripts, (script) => script.text).join(""),
    }),
    editableAt,
  );
  let bytes = gzipSync(inline).length;
  for (const address of new Set(addresses))
    bytes += gzipSync(await (await page.request.get(address)).body()).length;
  return bytes / 1000;
}

/** Accepts every field while the video plays. It loops the anchor, so that it never stops. */
async function acceptEverything(page: Page): Promise<void> {
  const onDraft = page.locator("[aria-current][data-status=unjudged]");
  await page.keyboard.press("l");
  while ((await onDraft.count()) > 0) {
    await sleep(KEY_INTERVAL_MS);
    await page.keyboard.press("Enter");
  }
}

async function submit(page: Page): Promise<number> {
  await page.keyboard.press("Control+Enter");
  // A question about an unplayed anchor is asked once; the time is taken from the key that does submit.
  if (await page.getByRole("dialog").isVisible()) {
    await page.keyboard.press("Escape");
    await sleep(KEY_INTERVAL_MS);
    await page.keyboard.press("Control+Enter");
  }
  return page.evaluate<number>("probe.nextClip");
}

export async function measureBrowser(server: Server, note: (text: string) => void): Promise<BrowserFigures> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const bareSite = await startBareSite(
    new Map(SCENES.map((scene) => [scene, sampleFile(`clips/${scene}.mp4`)])),
  );
  try {
    const context = await browser.newContext({ baseURL: server.url, viewport: { width: 1440, height: 900 } });
    await context.addInitScript({ path: path.join(import.meta.dirname, "probe.mjs") });
    const [page, bare] = [await context.newPage(), await context.newPage()];
    await createAccount(page, server.setupLink, "Admin");
    const scenes = Array.from({ length: MOVES + 1 }, (_, index) => SCENES[index % SCENES.length] ?? "");
    const { url } = await sampleProject(
      page,
      Object.fromEntries(scenes.map((scene, index) => [`clip-${index}`, scene])),
    );

    await bare.goto(bareSite.pageOf(scenes[0] ?? ""));
    await page.bringToFront();
    await page.goto(`${url}/annotate`);
    const kilobytes = await scriptKilobytes(page);

    const moves: number[] = [];
    const bareTimes: number[] = [];
    for (const scene of scenes.slice(1)) {
      await acceptEverything(page);
      moves.push(await submit(page));
      note(`Clip ${moves.length} of ${MOVES}`);
      // The yardstick gets a quiet machine: the submission and the next fetch are over by now.
      await page.getByText("Saved", { exact: true }).waitFor();
      await sleep(1000);
      await bare.bringToFront();
      await bare.goto(bareSite.pageOf(scene), { waitUntil: "commit" });
      bareTimes.push(await bare.evaluate<number>("probe.firstFrame"));
      await page.bringToFront();
    }

    const keys = await page.evaluate<number[]>("probe.keys");
    const [nextClip, bareVideo] = [percentile(moves, 0.5), percentile(bareTimes, 0.5)];
    return {
      next_clip_x: rounded(nextClip / bareVideo, 2),
      next_clip_ms: rounded(nextClip),
      bare_video_ms: rounded(bareVideo),
      key_to_paint_p95_ms: rounded(percentile(keys, 0.95)),
      key_to_paint_p50_ms: rounded(percentile(keys, 0.5)),
      js_gzip_kb: rounded(kilobytes),
      moves: moves.length,
      keys: keys.length,
      chromium: browser.version(),
    };
  } finally {
    bareSite.close();
    await browser.close();
  }
}

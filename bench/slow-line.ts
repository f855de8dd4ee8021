// `npx tsx bench/slow-line.ts VIDEO`, after a build: docs/video.md has the method.
import path from "node:path";
import { chromium, type Page } from "@playwright/test";
import { post } from "@/e2e/sample-project";
import { Server } from "@/e2e/server";
import { createAccount } from "@/e2e/steps";
import { findChromium } from "@/scripts/test-tools.mjs";
import { percentile, rounded } from "./figures";

const LINE = { offline: false, latency: 300, downloadThroughput: 250_000, uploadThroughput: 250_000 };
/** Shares of the video's length, well beyond what has arrived with the first frame. */
const SEEKS = [0.41, 0.47, 0.53, 0.59, 0.65, 0.71, 0.77, 0.83, 0.89];

/** Milliseconds to the first frame of a new video element, and then to the frame at `share` of its length. */
function timeOneVisit(page: Page, src: string, share: number): Promise<{ first: number; seek: number }> {
  return page.evaluate(
    async (visit) => {
      const video = document.body.appendChild(document.createElement("video"));
      const begun = performance.now();
      Object.assign(video, { preload: "auto", src: visit.src });
      await new Promise((resolve) => (video.onloadeddata = resolve));
      const shown = performance.now();
      video.currentTime = visit.share * video.duration;
      await new Promise((resolve) => (video.onseeked = resolve));
      return { first: shown - begun, seek: performance.now() - shown };
    },
    { src, share },
  );
}

async function measure(page: Page, src: string): Promise<Record<string, number>> {
  const visits = [];
  for (const share of SEEKS) {
    // A new page ends the last download, and a new address finds nothing in a cache.
    await page.goto("/api/health");
    visits.push(await timeOneVisit(page, `${src}&visit=${share}`, share));
  }
  const [firsts, seeks] = [visits.map(({ first }) => first), visits.map(({ seek }) => seek)];
  return {
    megabytes: rounded((await (await page.request.get(src)).body()).length / 1e6),
    first_frame_ms: rounded(percentile(firsts, 0.5), 0),
    seek_ms: rounded(percentile(seeks, 0.5), 0),
    slowest_seek_ms: rounded(percentile(seeks, 1), 0),
  };
}

/** The address of the video's clip, once it has its light copy. */
async function importWithLightCopy(page: Page, server: Server, video: string): Promise<string> {
  const { id } = (await post(page, "/projects", { name: "Slow" })) as { id: string };
  await page.request.patch(`/api/v1/projects/${id}`, { data: { lightCopies: true } });
  await server.command("import", path.resolve(video), "--project", "Slow");
  const listed = await page.request.get(`/api/v1/projects/${id}/items`);
  const { items } = (await listed.json()) as { items: [{ id: string }] };
  return `/api/v1/items/${items[0].id}/video`;
}

const [video] = process.argv.slice(2);
if (!video) throw new Error("Name a video of about a minute.");
const server = new Server("postgres");
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  await server.start();
  const page = await browser.newPage({ baseURL: server.url });
  await createAccount(page, server.setupLink, "Admin");
  const address = await importWithLightCopy(page, server, video);
  await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", LINE);
  const full = await measure(page, `${address}?copy=full`);
  console.table({ full, light: await measure(page, `${address}?copy=light`) });
} finally {
  await browser.close();
  await server.remove();
}

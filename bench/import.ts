import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "@playwright/test";
import { ONE_CLIP, post, sampleFile, sampleProject } from "@/e2e/sample-project";
import type { Server } from "@/e2e/server";
import { button, createAccount, previewFiles } from "@/e2e/steps";
import { findChromium } from "@/scripts/test-tools.mjs";
import { percentile, rounded } from "./figures";

/** As many as the paper's benchmark has. */
const CLIPS = 646;
const SAVE_INTERVAL_MS = 100;
const IDLE_SAVES = 100;
const LARGE_TRACK_CUES = 150_000;

export interface ImportFigures {
  clips: number;
  preview_s: number;
  import_s: number;
  saves: number;
  saves_failed: number;
  save_idle_p50_ms: number;
  save_idle_p95_ms: number;
  save_p50_ms: number;
  save_p95_ms: number;
  save_max_ms: number;
  chromium: string;
}

interface Save {
  ms: number;
  isApplied: boolean;
}

/** Each video ends in a box of its own, so that none is stored as another's twin. One track is near the limit. */
function writeCollection(folder: string): void {
  const [video, track] = [sampleFile("clips/closing-time.mp4"), sampleFile("clips/closing-time.vtt")];
  const rows = ["id,video,split"];
  fs.mkdirSync(folder);
  for (let n = 0; n < CLIPS; n++) {
    const box = Buffer.from(`\0\0\0\x0cfree${String(n).padStart(4, "0")}`, "latin1");
    fs.writeFileSync(path.join(folder, `${n}.mp4`), Buffer.concat([video, box]));
    fs.writeFileSync(path.join(folder, `${n}.vtt`), track);
    rows.push(`clip-${n},${n}.mp4,${n % 5 === 0 ? "test" : "train"}`);
  }
  fs.writeFileSync(path.join(folder, "manifest.csv"), rows.join("\n"));
  const time = (tenths: number): string => new Date(tenths * 100).toISOString().slice(11, 23);
  const cues = Array.from(
    { length: LARGE_TRACK_CUES },
    (_, n) =>
      `${time(n)} --> ${time(n + 1)}\nLine ${n} of a very long track, which somebody has to read to its end.\n`,
  );
  fs.writeFileSync(path.join(folder, "300.de.srt"), cues.join("\n"));
}

/** An annotator's verdict on one field, given and taken back by turns. It is sent from Node, not from the busy page. */
async function saverOf(page: Page, server: Server): Promise<() => Promise<Save>> {
  const { url } = await sampleProject(page, ONE_CLIP);
  const { assignment } = (await post(page, `${url}/claim`, {})) as {
    assignment: { id: string; answers: { annotations: { id: string }[] } };
  };
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  const at = { type: "verdict", episodeId: assignment.answers.annotations[0]?.id, field: "subject" };
  let basedOn: string | null = null;
  let count = 0;
  return async () => {
    const edit = {
      id: randomUUID(),
      change: { ...at, basedOn, verdict: count++ % 2 ? null : { kind: "accepted" } },
    };
    const began = performance.now();
    const response = await fetch(`${server.url}/api/v1/assignments/${assignment.id}/edits`, {
      method: "POST",
      headers: { cookie },
      body: JSON.stringify({ edits: [edit] }),
    });
    const { outcomes } = (await response.json()) as { outcomes?: { status: string }[] };
    const isApplied = outcomes?.[0]?.status === "applied";
    if (isApplied) basedOn = edit.id;
    return { ms: performance.now() - began, isApplied };
  };
}

async function saveUntil(save: () => Promise<Save>, isOver: (count: number) => boolean): Promise<Save[]> {
  const saves: Save[] = [];
  while (!isOver(saves.length)) {
    saves.push(await save());
    await sleep(SAVE_INTERVAL_MS);
  }
  return saves;
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return rounded((performance.now() - began) / 1000);
}

/** Needs a server that has no account yet. */
export async function measureImport(server: Server, note: (text: string) => void): Promise<ImportFigures> {
  const folder = path.join(server.home, "collection");
  writeCollection(folder);
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ baseURL: server.url });
    await createAccount(page, server.setupLink, "Admin");
    const save = await saverOf(page, server);
    const idle = await saveUntil(save, (count) => count >= IDLE_SAVES);

    note(`Importing ${CLIPS} clips ...`);
    const { id } = (await post(page, "/projects", { name: "Import" })) as { id: string };
    await page.goto(`/projects/${id}/import`);
    const previewSeconds = await secondsOf(() => previewFiles(page, folder, "Choose a folder"));
    let isOver = false;
    const importing = secondsOf(async () => {
      await button(page, "Import").click();
      await page.locator("section h2", { hasText: "Finished" }).waitFor({ timeout: 30 * 60_000 });
    }).finally(() => (isOver = true));
    const [importSeconds, busy] = await Promise.all([importing, saveUntil(save, () => isOver)]);

    const { clips } = (await (await page.request.get(`/api/v1/projects/${id}/import`)).json()) as {
      clips: unknown[];
    };
    const ms = (saves: Save[], share: number): number =>
      rounded(
        percentile(
          saves.map((each) => each.ms),
          share,
        ),
      );
    note(await page.getByText(/^Finished/).innerText());
    return {
      clips: clips.length,
      preview_s: previewSeconds,
      import_s: importSeconds,
      saves: busy.length,
      saves_failed: busy.filter(({ isApplied }) => !isApplied).length,
      save_idle_p50_ms: ms(idle, 0.5),
      save_idle_p95_ms: ms(idle, 0.95),
      save_p50_ms: ms(busy, 0.5),
      save_p95_ms: ms(busy, 0.95),
      save_max_ms: ms(busy, 1),
      chromium: browser.version(),
    };
  } finally {
    await browser.close();
  }
}

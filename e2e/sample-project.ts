import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { ROOT } from "./server";

export const SAMPLE_CLIPS = ["closing-time", "the-gift", "results-day"];

export const ONE_CLIP = { "closing-time": "closing-time" };

export function sampleFile(name: string): Buffer {
  return fs.readFileSync(path.join(ROOT, "samples", name));
}

export async function post(page: Page, address: string, data: Buffer | object): Promise<unknown> {
  const response = await page.request.post(`/api/v1${address}`, { data });
  if (!response.ok()) throw new Error(`${address}: ${await response.text()}`);
  return response.json();
}

/** A new project of sample clips with their drafts, made through the API. `clips` maps each id to its scene. */
export async function sampleProject(
  page: Page,
  clips: Record<string, string> = Object.fromEntries(SAMPLE_CLIPS.map((scene) => [scene, scene])),
): Promise<{ id: string; url: string }> {
  const { id } = (await post(page, "/projects", { name: randomUUID() })) as { id: string };
  const url = `/projects/${id}`;
  await page.request.patch(`/api/v1${url}/workflow`, { data: { validateOwn: true } });
  const drafts = sampleFile("drafts.jsonl").toString().trim().split("\n");
  const chains: string[] = [];
  for (const [clip, scene] of Object.entries(clips)) {
    await post(page, `${url}/videos?name=${clip}.mp4`, sampleFile(`clips/${scene}.mp4`));
    await post(page, `${url}/subtitles?name=${clip}.vtt&clip=${clip}`, sampleFile(`clips/${scene}.vtt`));
    chains.push(
      ...drafts
        .filter((line) => line.includes(`"${scene}"`))
        .map((line) => line.replaceAll(`"${scene}`, `"${clip}`)),
    );
  }
  await post(page, `${url}/chains?name=drafts.jsonl`, Buffer.from(chains.join("\n")));
  return { id, url };
}

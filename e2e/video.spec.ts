import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./axe";
import { test } from "./fixtures";
import { ONE_CLIP, post, sampleProject } from "./sample-project";
import { button, videoTime } from "./steps";

const CORPUS = process.env.UNDERTONE_CORPUS;
const FOLDERS = ["clips", "awkward"];
const GRID = 12;
/** Converting all of it would cost as much as the other nine together. */
const LARGEST = "clips/tos-quarrel-hevc-noaudio.mp4";

/** Each film's shape as its file says to show it, and a moment at which it shows something. */
const FILMS = [
  { file: "clips/his-girl-friday.mp4", size: [640, 480], time: 4 },
  { file: "clips/sintel-trailer.mp4", size: [480, 204], time: 30 },
  { file: "clips/tos-battle.webm", size: [800, 333], time: 40 },
  { file: "clips/tos-bridge.mp4", size: [1280, 720], time: 9 },
  { file: LARGEST, size: [1920, 800], time: 2.5 },
  { file: "awkward/bunny-rotated-90.mp4", size: [1080, 1920], time: 1 },
  { file: "awkward/made-bridge-embedded-subs.mkv", size: [640, 360], time: 9 },
  { file: "awkward/made-bridge-hevc-rotated.mov", size: [640, 360], time: 9 },
  { file: "awkward/made-bridge-xvid.avi", size: [640, 360], time: 9 },
  { file: "awkward/sintel-mpeg1.mpg", size: [854, 480], time: 14 },
];

/** Seeks, takes the picture as a small grid of greens, and plays on from there. */
function watch(page: Page, src: string, time: number) {
  return page.evaluate(
    async ([src, time, grid]) => {
      const video = Object.assign(document.createElement("video"), { src, muted: true });
      const event = (name: string) =>
        new Promise((resolve, reject) => {
          video.addEventListener(name, resolve, { once: true });
          video.onerror = () => reject(new Error(video.error?.message));
        });
      document.querySelector("body > video")?.remove();
      document.body.append(video);
      await event("loadeddata");
      video.currentTime = time;
      await event("seeked");
      const landed = video.currentTime;
      const canvas = new OffscreenCanvas(grid, grid).getContext("2d")!;
      canvas.imageSmoothingQuality = "high";
      canvas.drawImage(await createImageBitmap(video), 0, 0, grid, grid);
      const greens = [...canvas.getImageData(0, 0, grid, grid).data].filter((_, index) => index % 4 === 1);
      await video.play();
      while (video.currentTime < time + 0.1) await event("timeupdate");
      return { size: [video.videoWidth, video.videoHeight], landed, greens };
    },
    [src, time, GRID] as const,
  );
}

/** The films as they are, but the largest cut to its first seconds, without encoding it anew. */
function copyFilms(corpus: string, copy: string): void {
  for (const folder of FOLDERS) {
    fs.mkdirSync(path.join(copy, folder), { recursive: true });
    for (const file of fs.readdirSync(path.join(corpus, folder)).map((name) => `${folder}/${name}`)) {
      const [from, to] = [path.join(corpus, file), path.join(copy, file)];
      if (file === LARGEST) execFileSync("ffmpeg", ["-v", "error", "-i", from, "-t", "3", "-c", "copy", to]);
      else fs.copyFileSync(from, to);
    }
  }
}

function greensOfOriginal(file: string, time: number): number[] {
  const filter = `scale=${GRID}:${GRID}:flags=area,format=gbrp,extractplanes=g`;
  const output = ["-vf", filter, "-frames:v", "1", "-f", "rawvideo", "-"];
  return [...execFileSync("ffmpeg", ["-v", "error", "-ss", String(time), "-i", file, ...output])];
}

function correlation(a: number[], b: number[]): number {
  const centred = (values: number[]) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return values.map((value) => value - mean);
  };
  const [x, y] = [centred(a), centred(b)];
  return x.reduce((sum, value, index) => sum + value * y[index], 0) / Math.hypot(...x) / Math.hypot(...y);
}

test("films made by others all import, play upright and seek", async ({ page, server }) => {
  test.skip(!CORPUS, "UNDERTONE_CORPUS is not set.");
  test.slow(true, "ffmpeg gives way to whatever else runs.");
  const name = randomUUID();
  const { id } = (await post(page, "/projects", { name })) as { id: string };
  const films = path.join(server.home, name);
  copyFilms(CORPUS!, films);
  for (const folder of FOLDERS) await server.command("import", path.join(films, folder), "--project", name);
  const listed = await page.request.get(`/api/v1/projects/${id}/items`);
  const items: { id: string; key: string; languages: string[] }[] = (await listed.json()).items;
  const clips = Object.fromEntries(items.map((item) => [item.key, item]));
  expect(items).toHaveLength(FILMS.length);
  expect(clips["tos-bridge"].languages).toEqual(["de", "en", "ru"]);
  expect(clips["made-bridge-embedded-subs"].languages).toEqual(["de", "en"]);

  await page.goto("/");
  for (const { file, size, time } of FILMS) {
    const address = `/api/v1/items/${clips[path.parse(file).name].id}`;
    const { greens, ...seen } = await watch(page, `${address}/video`, time);
    expect.soft(seen, file).toEqual({ size, landed: expect.closeTo(time, 2) });
    const original = greensOfOriginal(path.resolve(CORPUS!, file), time);
    expect.soft(correlation(greens, original), file).toBeGreaterThan(0.9);
    expect.soft(correlation(greens, original.toReversed()), `${file}, upside down`).toBeLessThan(0.9);
    expect.soft((await page.request.get(`${address}/poster`)).headers()["content-type"]).toBe("image/jpeg");
  }
});

test("a project that asks for light copies plays them in the workbench", async ({ page }) => {
  const { url } = await sampleProject(page, ONE_CLIP);
  await page.goto(`${url}/settings`);
  await page.getByText("Play light copies").click();
  await button(page, "Save").first().click();
  await expect(page.getByText("Saved")).toBeVisible();
  await expectAccessible(page, "main");

  await expect(async () => {
    await page.goto(`${url}/annotate`);
    await expect(page.locator("video").first()).toHaveAttribute("src", /copy=light$/, { timeout: 2000 });
  }).toPass();
  await expect.poll(() => videoTime(page)).not.toBeNaN();
});

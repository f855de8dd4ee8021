import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { projectWithClips } from "@/testing/intake";
import { makeVideo, scratchFolder } from "@/testing/make-video";
import { convertItem } from "./convert";
import { importFolder, settleConversions } from "./folder";
import { scanFolder, scanVideo } from "./local-files";

const scratch = scratchFolder();
const video = makeVideo(path.join(scratch, "video.mp4"));
const mp4 = readFileSync(video);
const SRT = "1\n00:00:00,000 --> 00:00:01,000\nHello\n";

function folderOf(name: string, files: Record<string, string | Uint8Array>): string {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(scratch, name, file)), { recursive: true });
    writeFileSync(path.join(scratch, name, file), content);
  }
  return path.join(scratch, name);
}

async function importAndConvert(projectId: string, folder: string) {
  const report = await importFolder(OPERATOR, projectId, await scanFolder(folder));
  const { signal } = new AbortController();
  for (const { itemId } of report.converting) await convertItem(itemId, signal).catch(() => undefined);
  return settleConversions(OPERATOR, projectId, report);
}

test("each bad file fails alone, and a second import adds nothing", async () => {
  const folder = folderOf("mixed", {
    "video/good.mp4": mp4,
    "text/Good.en.srt": SRT,
    "text/good.de.srt": "no cues",
    "cut.mp4": mp4.subarray(0, 2000),
    "cut.srt": SRT,
    "empty.mp4": "",
    "junk.mp4": Buffer.alloc(5000, "\0\x07junk"),
    "notes.mp4": "notes",
    "chains.jsonl": "{}",
  });
  symlinkSync(folder, path.join(folder, "video", "loop"));
  symlinkSync("nowhere", path.join(folder, "dangling.mp4"));
  const projectId = await projectWithClips(video);

  const first = await importAndConvert(projectId, folder);
  expect(first).toMatchObject({ clips: { added: 1, failed: 4 }, subtitles: { added: 1 } });
  const files = [
    "cut.mp4",
    "cut.srt",
    "dangling.mp4",
    "empty.mp4",
    "junk.mp4",
    "notes.mp4",
    "text/good.de.srt",
  ];
  expect(first.problems.map(({ file }) => file).sort()).toEqual(files);
  expect(new Set(first.problems.map(({ message }) => message)).size).toBe(files.length);

  expect(await importAndConvert(projectId, folder)).toMatchObject({
    clips: { added: 0, unchanged: 1, failed: 4 },
    subtitles: { added: 0, unchanged: 1 },
  });
});

test("subtitles without a video go to a clip from an earlier import, or are listed", async () => {
  const projectId = await projectWithClips(video, "earlier");
  const report = await importAndConvert(
    projectId,
    folderOf("late", { "Earlier.fr.srt": SRT, "stray.srt": SRT }),
  );
  expect(report).toMatchObject({ subtitles: { added: 1 }, problems: [{ file: "stray.srt" }] });
  expect(await db().track.findMany({ where: { item: { projectId } } })).toMatchObject([{ language: "fr" }]);
});

test("one video brings its own subtitles and no others, and progress counts it", async () => {
  const folder = folderOf("one", { "a.mp4": mp4, "a.avi": "", "a.en.srt": SRT, "b.mp4": mp4, "b.srt": SRT });
  const steps: unknown[] = [];
  const scan = await scanVideo(path.join(folder, "a.mp4"));
  const report = await importFolder(OPERATOR, await projectWithClips(video), scan, {
    onProgress: (step) => steps.push(step),
  });
  expect(report).toMatchObject({ clips: { added: 1 }, subtitles: { added: 1 }, problems: [] });
  expect(steps).toEqual([{ done: 1, total: 1, file: "a.mp4" }]);
});

import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { mediaPath } from "@/lib/platform/media/storage";
import { eventually, launch } from "@/testing/launch";
import { makeVideo, scratchFolder } from "@/testing/make-video";

const scratch = scratchFolder();
const mp4 = readFileSync(makeVideo(path.join(scratch, "a.mp4"), { options: ["-movflags", "+faststart"] }));
const SRT = "1\n00:00:01,000 --> 00:00:01,500\nHello\n";

function write(name: string, content: string | Buffer): string {
  mkdirSync(path.dirname(path.join(scratch, name)), { recursive: true });
  writeFileSync(path.join(scratch, name), content);
  return path.join(scratch, name);
}

/** The same picture in other bytes. */
const videoNumber = (n: number) =>
  Buffer.concat([mp4, Buffer.from([0, 0, 0, 9]), Buffer.from("free"), Buffer.from([n])]);

async function imported(...args: string[]) {
  const { exitCode, output } = launch("import", ...args, "--json");
  return { code: await exitCode, ...JSON.parse(output.stdout || "{}") };
}

test("an import that is killed halfway finishes on a rerun, with nothing twice", async () => {
  const total = 40;
  for (let n = 0; n < total; n++) {
    write(`many/video/${n}.mp4`, videoNumber(n));
    write(`many/transcript/${n}.srt`, SRT);
  }
  const args = [path.join(scratch, "many"), "--project", "Many"];
  const where = { project: { name: "Many" } };
  const first = launch("import", ...args);
  await eventually(async () => expect(await db().item.count({ where })).toBeGreaterThan(3));
  await first.stop("SIGKILL");
  expect(await db().item.count({ where })).toBeLessThan(total);

  const { code, clips, problems } = await imported(...args);
  expect({ code, problems, clips: clips.added + clips.unchanged }).toEqual({
    code: 0,
    problems: [],
    clips: total,
  });
  expect(clips.unchanged).toBeGreaterThan(3);
  const items = await db().item.findMany({ where, include: { tracks: true } });
  expect(items.map(({ state, tracks }) => [state, tracks.length])).toEqual(Array(total).fill(["ready", 1]));
});

test("a manifest is tried dry, and then cuts a linked video that lies elsewhere", async () => {
  const film = write("disk/.cache/film.mp4", videoNumber(200));
  write("disk/film.srt", SRT);
  const list = write(
    "lists/scenes.txt",
    `Clip ID\tvideo\tsubtitles\tstart\tend\tscene\n007\t${film}\t../disk/film.srt\t0.8\t1.8\thome\n`,
  );
  const args = [list, "--project", "Cuts"];

  const dry = await imported(...args, "--dry-run");
  expect(dry).toMatchObject({
    code: 0,
    plan: { clips: [{ id: "007", outcome: "new", start: 0.8, subtitles: [{ cues: 1 }] }] },
  });
  expect(await db().project.count({ where: { name: "Cuts" } })).toBe(0);

  expect(await imported(...args, "--link")).toMatchObject({ code: 0, clips: { added: 1 }, problems: [] });
  const item = await db().item.findFirstOrThrow({
    where: { key: "007" },
    include: { track: true, playable: true },
  });
  expect(item).toMatchObject({
    metadata: { source: "film", scene: "home" },
    track: { cues: [{ start: 0.2, end: 0.7, text: "Hello" }] },
    playable: { duration: expect.closeTo(1, 0) },
  });
  expect(realpathSync(mediaPath(item.originalHash!))).toBe(realpathSync(film));
});

import { writeFile } from "node:fs/promises";
import path from "node:path";
import type { Cue } from "@/lib/formats/cue";
import { writeVtt } from "@/lib/formats/subtitles/write-vtt";
import { db } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { mediaStore } from "@/lib/platform/media/store/current";
import { intactVideo } from "@/lib/platform/media/stored-video";
import { type Actor, authorize } from "@/lib/team/access";
import { exportedPaths } from "../clip";
import { writeWhole } from "./write-whole";

/** Writes the videos and subtitles that the approved pairs name, at those paths. Returns how many clips. */
export async function exportMedia(actor: Actor, projectId: string, folder: string): Promise<number> {
  await authorize(actor, projectId, "export");
  const items = await db().item.findMany({
    where: { projectId, episodes: { some: { pairs: { some: { state: "approved" } } } } },
    include: { playable: true, track: true },
  });
  for (const { key, playable, track } of items) {
    if (!playable) continue;
    const { video, subtitles } = exportedPaths({ key, contentType: playable.contentType }, track !== null);
    if (!path.resolve(folder, video).startsWith(path.resolve(folder, "videos") + path.sep)) {
      throw new ExpectedError("invalid", `${video}: this clip's id cannot be a file name.`);
    }
    const stored = await intactVideo(playable.hash);
    await writeWhole(folder, video, (file) => writeFile(file, mediaStore().read(stored.key)));
    if (subtitles && track) {
      await writeWhole(folder, subtitles, (file) => writeFile(file, writeVtt(fromJson<Cue[]>(track.cues))));
    }
  }
  return items.length;
}

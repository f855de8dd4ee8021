import fs from "node:fs";
import path from "node:path";
import { createRelease } from "@/lib/pipeline/release/freeze";
import { writeRelease } from "@/lib/pipeline/release/folder";
import { newReleaseSchema } from "@/lib/pipeline/release/options";
import { openRelease } from "@/lib/pipeline/release/stored-release";
import { db } from "@/lib/platform/database/client";
import { keepBytes } from "@/lib/platform/media/storage";
import type { JsonObject } from "@/lib/protocols/protocol";
import { OPERATOR } from "@/lib/team/access";

/** Gives a study's clip bytes of its own, and this metadata. */
export async function giveVideo(itemId: string, metadata: JsonObject = {}): Promise<void> {
  const stored = await keepBytes([Buffer.from(`video of ${itemId}`)]);
  await db().media.create({ data: { ...stored, contentType: "video/mp4", duration: 90 } });
  await db().item.update({ where: { id: itemId }, data: { playableHash: stored.hash, metadata } });
}

/** Freezes a release, and writes it into a folder of its name under `parent`. */
export async function released(projectId: string, parent: string, options: object) {
  const view = await createRelease(OPERATOR, projectId, newReleaseSchema.parse(options));
  const release = await openRelease(OPERATOR, projectId, view.id);
  const folder = path.join(parent, view.summary.name);
  await writeRelease(release, folder);
  const text = (file: string) => fs.readFileSync(path.join(folder, file), "utf8");
  const lines = (file: string) =>
    text(file)
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { ...view, release, folder, text, lines };
}

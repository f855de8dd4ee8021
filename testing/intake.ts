import { importText } from "@/lib/pipeline/intake/apart/import-text";
import type { IncomingSubtitles } from "@/lib/pipeline/intake/subtitles";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { createProject } from "@/lib/pipeline/projects";
import { addVideo } from "@/lib/pipeline/intake/videos";
import { db } from "@/lib/platform/database/client";
import { type Actor, OPERATOR } from "@/lib/team/access";

/** A new project with this video under each of these ids. */
export async function projectWithClips(video: string, ...keys: string[]): Promise<string> {
  const { id } = await createProject(OPERATOR, { name: randomUUID() });
  for (const key of keys)
    await addVideo(OPERATOR, id, { fileName: `${key}.mp4`, bytes: readFileSync(video) });
  return id;
}

export async function annotatorOf(projectId: string): Promise<Actor> {
  const memberships = { create: { projectId, role: "annotator" as const } };
  return db().user.create({
    data: { email: `${randomUUID()}@example.org`, name: "A", passwordHash: "", memberships },
  });
}

export async function markBegun(projectId: string): Promise<void> {
  await db().item.updateMany({ where: { projectId }, data: { begunAt: new Date() } });
}

export function addSubtitles(
  actor: Actor,
  projectId: string,
  { fileName, bytes, ...track }: IncomingSubtitles,
) {
  return importText(actor, projectId, { fileName, bytes }, { kind: "subtitles", ...track });
}

import { randomUUID } from "node:crypto";
import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import { openWithoutDrafts } from "@/lib/pipeline/annotation/open-items";
import { createProject } from "@/lib/pipeline/projects";
import { db } from "@/lib/platform/database/client";
import type { Change } from "@/lib/protocols/edit";
import { CHANNELS } from "@/lib/protocols/expression/vocabulary";
import { OPERATOR } from "@/lib/team/access";
import { personIn, verdictOn } from "./study";

const VIDEO = { hash: "1".repeat(64), bytes: 1, contentType: "video/mp4", duration: 5 };

export async function newVideoStudy() {
  const { id: projectId } = await createProject(OPERATOR, { name: randomUUID(), protocol: "expression" });
  return {
    projectId,
    lead: await personIn(projectId, "lead"),
    rater: await personIn(projectId, "annotator"),
  };
}

/** Adds videos with these ids, and opens them. No file is stored. */
export async function openVideos(projectId: string, keys: readonly string[]): Promise<void> {
  await db().media.createMany({ data: VIDEO, skipDuplicates: true });
  const video = {
    projectId,
    state: "ready",
    playableHash: VIDEO.hash,
    metadata: { target_emotion: "awe" },
  } as const;
  await db().item.createMany({ data: keys.map((key) => ({ ...video, key, id: randomUUID() })) });
  await openWithoutDrafts(OPERATOR, projectId);
}

/** The shortest complete rating. */
export function noMatch(assignment: AssignmentView): Change[] {
  const values = {
    emotion_match: "0",
    primary_emotion_carrier: "none",
    perceived_intensity: "not_match",
    ...Object.fromEntries(CHANNELS.map((channel) => [channel, "0"])),
  };
  return Object.entries(values).map(([field, value]) =>
    verdictOn(assignment, field, { kind: "added", value }),
  );
}

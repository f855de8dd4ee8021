import { randomUUID } from "node:crypto";
import { db } from "@/lib/platform/database/client";
import type { Params, Rules } from "../route-rule";

async function verifiedClip({ projectId }: Params): Promise<Params> {
  const episode = await db().episode.findFirstOrThrow({ where: { projectId, resolutionId: { not: null } } });
  return { itemId: episode.itemId, episodeId: episode.id, n: "1", commentId: randomUUID() };
}

const onClip = { from: "lead", fresh: verifiedClip } as const;

export const rules: Rules = {
  "GET /projects/{projectId}/workflow": { from: "lead" },
  "PATCH /projects/{projectId}/workflow": { from: "lead" },
  "GET /projects/{projectId}/places": { from: "lead" },
  "POST /projects/{projectId}/places": { from: "lead", body: { itemIds: [randomUUID()] } },
  "POST /projects/{projectId}/second-opinions": { from: "lead", body: { count: 1, measureOnly: true } },
  "PUT /projects/{projectId}/pilot": { from: "lead", body: { itemIds: ["{itemId}"], isPilot: false } },
  "DELETE /items/{itemId}/places/{n}": onClip,
  "POST /items/{itemId}/places/{n}/requeue": onClip,
  "GET /projects/{projectId}/reviews": { from: "lead" },
  "GET /projects/{projectId}/review": { from: "lead" },
  "POST /items/{itemId}/review": { from: "lead", body: { part: "item" } },
  "PUT /items/{itemId}/review/ruling": { ...onClip, body: { voices: [], point: "item/suitable" } },
  "POST /items/{itemId}/review/verification": { ...onClip, body: { voices: [], part: "item", choices: {} } },
  "POST /items/{itemId}/review/return": { ...onClip, body: { submissionId: randomUUID(), note: "Again." } },
  "POST /items/{itemId}/comments": {
    ...onClip,
    body: { episodeId: "{episodeId}", field: "event", text: "Why?" },
  },
  "DELETE /items/{itemId}/comments/{commentId}": onClip,
  "GET /assignments/{assignmentId}/feedback": { from: "holder", only: true },
};

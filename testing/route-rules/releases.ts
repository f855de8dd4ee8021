import { createRelease } from "@/lib/pipeline/release/freeze";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import type { Params, Rules } from "../route-rule";

/** A release needs an approved pair, which is put back for the other routes. */
async function release({ projectId, pairId }: Params): Promise<Params> {
  const existing = await db().release.findFirst({ where: { projectId } });
  if (existing) return { releaseId: existing.id };
  const where = { id: pairId };
  const { state } = await db().qaPair.findUniqueOrThrow({ where });
  await db().qaPair.update({ where, data: { state: "approved" } });
  const { id } = await createRelease(OPERATOR, projectId, { name: "first", videos: false });
  await db().qaPair.update({ where, data: { state } });
  return { releaseId: id };
}

export const rules: Rules = {
  "GET /projects/{projectId}/export": { from: "lead" },
  "POST /projects/{projectId}/release-preview": { from: "lead" },
  "GET /projects/{projectId}/releases": { from: "lead" },
  "POST /projects/{projectId}/releases": { from: "lead", body: { name: "second" } },
  "GET /projects/{projectId}/releases/{releaseId}/archive": { from: "lead", fresh: release },
  "GET /projects/{projectId}/releases/{releaseId}/file": {
    from: "lead",
    query: "path=qa.jsonl",
    fresh: release,
  },
  "GET /projects/{projectId}/releases/{releaseId}/comparison": {
    from: "lead",
    query: "from={releaseId}",
    fresh: release,
  },
};

import { archiveProject } from "@/lib/pipeline/archive";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import type { Params, Rules } from "../route-rule";
import { newStudy } from "../study";

async function ledProject(_: Params, callerId: string | undefined): Promise<Params> {
  const { projectId } = await newStudy({});
  if (callerId) await db().membership.create({ data: { projectId, userId: callerId, role: "lead" } });
  return { projectId };
}

async function archivedProject(fixed: Params, callerId: string | undefined): Promise<Params> {
  const params = await ledProject(fixed, callerId);
  await archiveProject(OPERATOR, params.projectId);
  return params;
}

export const rules: Rules = {
  "GET /api/health": { from: "signed out" },
  "GET /openapi.json": { from: "signed out" },
  "GET /projects": { from: "outsider" },
  "POST /projects": { from: "admin", body: { name: "New" } },
  "POST /sample": { from: "admin" },
  "GET /projects/{projectId}": { from: "annotator" },
  "PATCH /projects/{projectId}": { from: "lead" },
  "GET /archive": { from: "admin" },
  "POST /projects/{projectId}/archival": { from: "admin", fresh: ledProject },
  "DELETE /projects/{projectId}/archival": { from: "admin", fresh: archivedProject },
  "GET /projects/{projectId}/overview": { from: "annotator" },
  "GET /projects/{projectId}/variant": { from: "lead" },
  "GET /projects/{projectId}/variant/file": { from: "lead" },
  "PUT /projects/{projectId}/variant": { from: "lead", body: { variant: {}, basedOn: 0 } },
  "POST /projects/{projectId}/variant/preview": { from: "lead", body: { variant: {}, basedOn: 0 } },
  "GET /projects/{projectId}/guidelines": { from: "annotator" },
  "PUT /projects/{projectId}/guidelines": { from: "lead", body: { text: "Look twice.", basedOn: 0 } },
};

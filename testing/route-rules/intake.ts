import { mkdirSync, writeFileSync } from "node:fs";
import { uploadFolder, uploadPath } from "@/lib/pipeline/intake/uploads/folder-shelf";
import { db } from "@/lib/platform/database/client";
import type { Params, Rules } from "../route-rule";

async function fresh({ projectId }: Params): Promise<Params> {
  const upload = await db().upload.create({ data: { projectId, fileName: "a.mp4", bytes: 1 } });
  mkdirSync(uploadFolder(), { recursive: true });
  writeFileSync(uploadPath(upload), "");
  return { uploadId: upload.id };
}

export const rules: Rules = {
  "GET /projects/{projectId}/items": { from: "lead" },
  "POST /projects/{projectId}/videos": { from: "lead", query: "name=a.mp4" },
  "POST /projects/{projectId}/subtitles": { from: "lead", query: "name=a.srt&clip=a" },
  "POST /projects/{projectId}/chains": { from: "lead", query: "name=a.jsonl" },
  "GET /projects/{projectId}/import": { from: "lead" },
  "POST /projects/{projectId}/uploads": { from: "lead" },
  "GET /projects/{projectId}/uploads/{uploadId}": { from: "lead", fresh },
  "PATCH /projects/{projectId}/uploads/{uploadId}": { from: "lead", fresh },
  "DELETE /projects/{projectId}/uploads/{uploadId}": { from: "lead", fresh },
  "POST /projects/{projectId}/clips": {
    from: "lead",
    fresh,
    body: { id: "a", video: { upload: "{uploadId}" } },
  },
};
